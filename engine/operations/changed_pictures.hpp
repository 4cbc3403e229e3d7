#pragma once

#include "engine/operations/operation.hpp"
#include "engine/sprite/links/link.hpp"

namespace tuff {

/// Whether a document's file may have these pictures read into it unasked. One that came from a stranger
/// must not reach into the user's other folders.
bool mayFollowUnasked(const Path& document, const SpriteFiles& pictures);

struct PictureUpdates {
    /// What was done, or could not be looked at.
    std::vector<std::string> remarks;
    /// A loss for each layer that keeps its old art although its picture has changed, and what each update
    /// lost.
    Warnings losses;
};

/// Rebuilds the layers whose pictures have changed, as the editor does when it opens `file`.
Result<PictureUpdates> followChangedPictures(Document& document, const Path& file,
                                             const OperationRegistry& operations, Progress& progress);

} // namespace tuff
