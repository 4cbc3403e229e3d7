#pragma once

#include "tuff/document/document.hpp"
#include "tuff/formats/native/node_table.hpp"

// All of a document but its bulk, as JSON that refers to a node table and a list of blobs.
namespace tuff::native {

using Blobs = std::vector<Shared<Bytes>>;

/// Adds the document's volumes to `nodes` and its attachments' bytes to `blobs`.
std::string writeOutline(const Document& document, NodeTableWriter& nodes, Blobs& blobs);

/// Safe on untrusted text, but the document still needs `validate`.
Result<Document> readOutline(ByteView text, const NodeTable& nodes, const Blobs& blobs);

} // namespace tuff::native
