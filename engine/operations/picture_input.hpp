#pragma once

#include "engine/operations/operation.hpp"

#include <any>
#include <utility>

// What the front ends share in handing pictures to an operation.

namespace tuff {

/// Whether an operation takes the files and the hints of a sprite, and not one picture as it is.
bool takesSpriteFiles(const Operation& operation);
/// Whether a user must name the file that an operation takes its input from.
bool needsSourceFile(const Operation& operation);

/// Reads one picture. An empty path gives an input without any. Errors name the file.
Result<OperationInput> readPictureInput(const Path& path, Progress& progress);
Result<OperationInput> readSkyInput(const Path& path, Progress& progress);

/// Keeps what `make` derives from a picture in an operation's memory, so that previews make it only once.
template <class Made, class Source, class Make>
Result<Shared<Made>> madeOnceFrom(std::any& memory, const Shared<Source>& source, Make make) {
    using Kept = std::pair<Shared<Source>, Shared<Made>>;
    if (const auto* kept = std::any_cast<Kept>(&memory); kept && kept->first.get() == source.get()) {
        return kept->second;
    }
    TUFF_TRY(made, make(*source));
    return memory.emplace<Kept>(source, Shared(std::move(made))).second;
}

} // namespace tuff
