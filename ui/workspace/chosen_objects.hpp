#pragma once

#include "engine/document/placement.hpp"
#include "engine/operations/operation.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// The numbers that the inspector shows of a layer. Each has an X, a Y and a Z.
enum class ObjectProperty {
    /// Where its pivot lies in its parent, in voxels.
    Position,
    Rotation,
    Scale,
    /// The sides of its box, times its scale.
    Size,
    /// In voxels from the lowest corner of its box.
    Pivot,
};

/// A layer as something to place.
struct ChosenObject {
    LayerId id = LayerId::None;
    Placement grid;
    /// These are in its own grid: `objectBox`, and `pivotInUse`.
    Box box;
    Int3 pivot{0};
    /// The layer's own members.
    GridTransform transform;
    Pose pose;
    Int3 storedPivot{0};

    Real3 valueOf(ObjectProperty property) const;
    /// The point of its grid that has this value of ObjectProperty::Pivot.
    Real3 pivotAt(Real3 fromCorner) const;
};

/// What the editor shows of the chosen layers. It is worked out once for each change, not in each frame.
struct ChosenObjects {
    /// The active layer comes first. A layer that an ancestor takes along is left out.
    std::vector<ChosenObject> each;
    /// What they turn about together, in metres, and the first one's own axes.
    Real3 pivot{0};
    glm::dmat3 ownAxes{1};
    /// The moment that the numbers are from, and at which new ones are keyed.
    std::optional<ClipTime> moment;

    static ChosenObjects of(const Document& document, const std::vector<LayerId>& ids);

    /// The call that gives each of them one number, and leaves their others. There must be some.
    OperationCall callToSet(const OperationRegistry& operations, ObjectProperty property, int axis,
                            double number) const;
};

} // namespace tuff
