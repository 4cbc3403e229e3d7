#pragma once

#include "engine/document/document.hpp"
#include "engine/storage/node_table.hpp"

// All of a document but its bulk, as JSON that refers to a node table and a list of blobs.
namespace tuff::native {

/// Adds the document's volumes to `nodes` and its attachments' bytes to `blobs`. Given the document of the
/// outline before, it leaves out what has not changed.
std::string writeOutline(const Document& document, NodeTableWriter& nodes, Blobs& blobs,
                         const Document* previous = nullptr);

/// What an outline refers to, and is not there.
struct Missing {
    /// Layers with air in place of some or all of their voxels.
    std::vector<LayerId> voxels;
    /// Whose attachments were left out. None stands for the document.
    std::vector<LayerId> attachments;
    bool selection = false;
    /// How many blobs there were, going by the highest number.
    std::size_t blobsWritten = 0;
};

struct OutlineSources {
    const NodeTable& nodes;
    const Blobs& blobs;
    /// What it was written with.
    const Document* previous = nullptr;
    /// Without it, anything missing is an error.
    Missing* missing = nullptr;
};

/// Safe on untrusted text, but the document still needs `validate`.
Result<Document> readOutline(ByteView text, const OutlineSources& sources);

} // namespace tuff::native
