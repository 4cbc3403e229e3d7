#pragma once

#include "engine/formats/vxl/map.hpp"

namespace tuff::vxl {

/// The file that a document was opened from, whose columns an export copies where it can.
struct MapSource {
    Shared<Bytes> file;
    RawMap map;
    Volume volume;

    /// Nothing unless a layer keeps a sound map of that dialect and size.
    static Result<std::optional<MapSource>> of(const Document& document, const Dialect& dialect, Int3 size,
                                               Progress& progress);

    /// Finds which of the 16 by 16 columns from a corner have, in or beside them, another shape or colour in
    /// `now`. The answer is bit x of entry z.
    std::array<std::uint16_t, chunkEdge> disturbedColumns(const Volume& now, Int3 corner) const;
};

/// Frees the files that layers keep, for a document that will not be written as a map.
void dropSources(Document& document);

} // namespace tuff::vxl
