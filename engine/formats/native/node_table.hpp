#pragma once

#include "tuff/core/progress.hpp"
#include "tuff/formats/native/container.hpp"
#include "tuff/volume/volume.hpp"

#include <unordered_map>

// The voxels of a .tuff file: every distinct chunk and branch once, whichever volumes share it.
namespace tuff::native {

inline constexpr std::string_view chunkTag = "CHNK";
inline constexpr std::string_view branchTag = "TREE";

struct NodeReference {
    enum class Kind : std::uint32_t { Uniform, Chunk, Branch };

    Kind kind = Kind::Uniform;
    /// A voxel's bits, or the number of a chunk or a branch.
    std::uint32_t value = 0;
};

class NodeTableWriter {
public:
    /// Numbers a node and all below it, children first. The node must outlive the writer.
    NodeReference add(const Node& node, int level);
    Status appendSections(Bytes& file, Progress& progress) const;

private:
    std::unordered_map<std::uint64_t, NodeReference> known_;
    std::vector<const Node*> chunks_;
    Bytes branches_;
};

/// Safe on untrusted sections.
class NodeTable {
public:
    static Result<NodeTable> read(std::span<const Section> sections, Progress& progress);

    /// Fails unless the reference names a node that can stand at `level`.
    Result<Node> find(NodeReference reference, int level) const;

private:
    Status readBranches(const Section& section);

    std::vector<Node> chunks_;
    std::vector<std::pair<Node, int>> branches_;
};

} // namespace tuff::native
