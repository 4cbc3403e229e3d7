#pragma once

#include "ui/viewport/picker.hpp"

#include <optional>
#include <vector>

// Which layer a click or a rectangle means. A group counts as one object until a layer inside it is chosen,
// and a locked layer cannot be picked.

namespace tuff {

class OpenDocument;

struct ObjectHit {
    /// The layer that shows there, or a reference.
    LayerId layer = LayerId::None;
    /// In metres.
    Real3 point{0};
    /// It was hit by its joint, which stands for that very layer.
    bool joint = false;
};

/// A reference is hit only where no voxel is.
std::optional<ObjectHit> hitObject(const Document& document, const Picker& picker, Real2 point);

/// The joint that is within a few pixels of a point, if any.
std::optional<ObjectHit> hitJoint(const OpenDocument& open, const View& view, Real2 point);
/// With `joints`, those come before the voxels.
std::optional<ObjectHit> hitJointOrObject(const OpenDocument& open, const Picker& picker, Real2 point,
                                          bool joints);

/// The object that a layer is part of, given what is chosen. With `enter`, a chosen group gives way to the
/// layer in it. Groups within a rig never count, nor does any while a clip is on show.
LayerId objectHolding(const OpenDocument& open, LayerId layer, const std::vector<LayerId>& chosen,
                      bool enter = false);

/// The objects that lie mostly inside a rectangle of the picture.
std::vector<LayerId> objectsWithin(const OpenDocument& open, const Picker& picker, Real2 from, Real2 to,
                                   const std::vector<LayerId>& chosen);

} // namespace tuff
