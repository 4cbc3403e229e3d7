#pragma once

#include "engine/core/progress.hpp"
#include "engine/platform/files.hpp"

#include <functional>
#include <map>

namespace tuff::test {

/// Reads one input, and may write the files that go with it into a folder. Returns how much it found: voxels,
/// pixels or entries.
using Parser = std::function<Result<std::uint64_t>(ByteView input, const Path& scratch, Progress& progress)>;

/// Every parser of untrusted files, by the name of its folder of inputs.
const std::map<std::string, Parser>& parsers();

} // namespace tuff::test
