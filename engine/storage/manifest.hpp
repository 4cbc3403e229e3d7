#pragma once

#include "engine/document/document.hpp"
#include "engine/storage/node_table.hpp"

// The manifest: all of a document but its bulk, as JSON that refers to a node table and a list of blobs.
namespace tuff::native {

/// Writes a manifest, and adds the document's volumes to `nodes` and its attachments' bytes to `blobs`. Given
/// the document of the previous manifest, it leaves out what has not changed.
std::string writeManifest(const Document& document, NodeTableWriter& nodes, Blobs& blobs,
                          const Document* previous = nullptr);

/// What a manifest refers to, and is not there.
struct Missing {
    /// Layers with air in place of some or all of their voxels.
    std::vector<LayerId> voxels;
    /// Whose attachments were left out. None stands for the document.
    std::vector<LayerId> attachments;
    bool selection = false;
    /// How many blobs there were, going by the highest number.
    std::size_t blobsWritten = 0;
};

struct ManifestSources {
    const NodeTable& nodes;
    const Blobs& blobs;
    /// The `previous` document that the manifest was written with.
    const Document* previous = nullptr;
    /// Receives what is missing. If this is null, anything missing is an error.
    Missing* missing = nullptr;
};

/// Parses a manifest. Safe on untrusted text, but the document still needs `validate`.
Result<Document> readManifest(ByteView text, const ManifestSources& sources);

} // namespace tuff::native
