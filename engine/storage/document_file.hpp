#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

// Between a document and the bytes of a .tuff file. docs/tuff-format.md has the layout.
namespace tuff {

/// Safe on untrusted bytes, but the document still needs `validate`.
Result<Document> decodeDocument(ByteView file, Warnings& warnings, Progress& progress);

/// Hands the file to `take` piece by piece, and stops if that fails.
Status encodeDocument(const Document& document, const std::function<Status(ByteView)>& take,
                      Progress& progress);
Result<Bytes> encodeDocument(const Document& document, Progress& progress);

} // namespace tuff
