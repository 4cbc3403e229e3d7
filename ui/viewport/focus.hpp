#pragma once

#include "engine/document/placement.hpp"
#include "engine/mesh/remesher.hpp"

namespace tuff {

/// Which part of a document is on show. Tools neither pick nor change the rest.
struct Focus {
    enum class Clipping { Off, Plane, Slice };

    Clipping clipping = Clipping::Off;
    /// Of the world.
    int axis = 1;
    /// The last layer of cells that shows, in a grid of `step`.
    int position = 0;
    Length step = defaultVoxelSize;
    /// Clips what is below the plane instead of what is above.
    bool reversed = false;
    /// Shows the active layer alone.
    bool solo = false;
    /// While flipbooks play, the time in milliseconds at which the frames on show came up.
    std::optional<std::int64_t> playhead;

    bool clips() const { return clipping != Clipping::Off; }
    /// The cells of a grid whose centres are not clipped.
    Box cellsOnShow(const Placement& grid) const;
    /// The volumes on show, top first and not yet clipped.
    std::vector<PlacedVolume> volumes(const Document& document, LayerId active) const;
    /// What must be meshed besides the layers: the selection, and each of `volumes` clipped.
    std::map<LayerId, MeshSource> derivedVolumes(const Document& document, LayerId active) const;

    /// The ids of those, which count down from the highest.
    static constexpr LayerId selectionId{UINT32_MAX};
    static LayerId clippedId(std::size_t index) { return static_cast<LayerId>(UINT32_MAX - 1 - index); }

    bool operator==(const Focus&) const = default;
};

} // namespace tuff
