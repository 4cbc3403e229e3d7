#pragma once

#include "engine/sprite/links/link.hpp"

namespace tuff {

/// Fails if a layer is made from the picture at `output`. Whatever writes an image calls this first. The
/// error names the file.
inline Status checkNotLinked(const Document& document, const Path& output) {
    if (!isLinkedPicture(document, output)) {
        return {};
    }
    return inFile<void>(
        utf8Of(output),
        fail("the model is made from this picture, so it is not written over; choose another name"));
}

} // namespace tuff
