#pragma once

#include "engine/formats/format.hpp"

namespace tuff {

enum class Pivots { Compare, Skip };

/// Names what a document has and one that was read from its file lacks, such as "pivots" and "locks". Ids,
/// the grid that a layer's voxels are counted in, and the standard palette are no part of anyone's work.
Result<std::vector<std::string>> whatIsMissing(const Document& written, const Document& readBack,
                                               const Progress& progress, Pivots pivots = Pivots::Compare);

} // namespace tuff
