#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/document/placement.hpp"

#include <set>

namespace tuff {

class SmoothWorld;

/// What clips do to a part. It points into the document, which must outlast it.
struct PartMotion {
    /// The layer whose keys count. Null for a part that stands for no one layer.
    const Layer* source = nullptr;
    Placement parent;
    /// The flipbook that the part is a frame of.
    const Layer* flipbook = nullptr;
    /// A clip has keys for its pose, or turns it by inverse kinematics.
    bool moves = false;
    /// A clip has keys for its visibility.
    bool toggles = false;
    /// It is hidden while no clip plays.
    bool hidden = false;
    /// It is the root of a rig.
    bool rig = false;
    /// Its name in the rig's template, if it has one.
    std::string bone;

    bool canHide() const { return toggles || flipbook; }
    bool animated() const { return moves || canHide(); }
};

/// A layer that is exported, with links followed and its place in the world worked out.
struct Part {
    std::string name;
    Placement grid;
    /// The pivot, in half voxels of `grid`.
    Int3 pivot{0};
    /// The layer that holds the voxels.
    LayerId owner = LayerId::None;
    Volume volume;
    std::vector<Part> children;
    PartMotion motion;
    /// If this is set, the part's smooth mesh comes from the world's fields and not from the voxels.
    std::shared_ptr<const SmoothWorld> world;
    /// The layer that puts it there: `owner`, or a linked copy.
    LayerId layer = LayerId::None;
    /// Its children, which have none of their own, become one mesh. Such a part is the only one of its file.
    bool joinsChildren = false;
    /// It is the root joint of a skin, and all below it are that skin's joints, up to the next such part.
    bool startsSkin = false;
    /// The user's properties for a game. A marker's have "marker".
    Values extras;
    /// It is only there for its collider.
    bool onlyCollides = false;
    /// Another part's collider stands for it, so it needs only its liquids' triggers.
    bool sharesCollider = false;
    bool holdsStart = false;

    bool isMarker() const { return extras.contains("marker"); }
    bool isFlipbook() const;

    /// A point of the grid, given in half voxels, in the world's micrometres.
    Real3 inWorld(Int3 halves) const {
        if (grid.residual) {
            return grid.toWorld(Real3(halves) / 2.0) * 1e6;
        }
        return grid.axes(Real3(halves) * (0.5 * static_cast<double>(grid.voxelSize.micrometres))) +
               Real3(grid.origin);
    }
};

/// The document's visible layers as parts, or none if they have no voxels. If `animated`, there are also all
/// frames, the layers that a key shows, and bones without voxels.
std::vector<Part> partsOf(const Document& document, bool animated);

std::set<LayerId> layersShownByKeys(const Document& document);

/// Visits the parts that hold voxels.
template <class Parts, class Visit>
void forEachVolumePart(Parts& parts, Visit&& visit) {
    for (auto& part : parts) {
        if (!part.volume.empty()) {
            visit(part);
        }
        forEachVolumePart(part.children, visit);
    }
}

/// The lowest and the highest corner of the voxels, in micrometres. Hidden ones count only if none show.
std::optional<std::array<Real3, 2>> extentOf(const std::vector<Part>& parts);

/// The point that becomes an asset's origin, in the world's micrometres.
Real3 originOf(const std::vector<Part>& parts, Pivot pivot);

/// The materials that the parts use, or more. Finding them takes a walk over every chunk, so it is done only
/// if they differ.
MaterialSet materialsIn(const std::vector<Part>& parts, const Palette& palette);

} // namespace tuff
