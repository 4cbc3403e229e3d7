#pragma once

#include "engine/document/placement.hpp"
#include "engine/formats/vxl/map_source.hpp"

namespace tuff::vxl {

/// A document as a map can hold it: inside the box from zero to `size`, with its lowest layer full.
struct MapLayout {
    Volume volume;
    Int3 size{0};
    /// The document was opened as this map, so its sides are not surface.
    bool imported = false;
    std::optional<MapSource> source;
    /// Where the map's grid lies in the world.
    Placement grid;
};

/// Chooses the map's box, places the visible layers in it and adds a floor, warning of each change.
Result<MapLayout> layOutMap(const WriteContext& context, const Dialect& dialect, const WriteOptions& options);

} // namespace tuff::vxl
