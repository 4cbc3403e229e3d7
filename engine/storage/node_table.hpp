#pragma once

#include "engine/core/progress.hpp"
#include "engine/storage/container.hpp"
#include "engine/volume/volume.hpp"

#include <map>
#include <unordered_map>

// The voxels of a .tuff file or a journal: every distinct chunk and branch once, whichever volumes share it.
namespace tuff::native {

struct NodeReference {
    enum class Kind : std::uint32_t { Uniform, Chunk, Branch };

    Kind kind = Kind::Uniform;
    /// A voxel's bits, or the number of a chunk or a branch.
    std::uint32_t value = 0;
};

class NodeTableWriter {
public:
    /// Numbers the nodes that are new to it, children first, and keeps them alive.
    NodeReference add(const Volume& volume);
    /// Writes the nodes that were added since the last call. Sections end where volumes do, so that damage
    /// to one spares the other layers.
    Status writeSections(const Output& out, Progress& progress);

    /// The memory of all its nodes.
    std::uint64_t nodeBytes() const { return nodeBytes_; }

private:
    struct Counts {
        std::size_t chunks = 0;
        std::size_t branches = 0;
    };
    struct Branch {
        std::int32_t level = 0;
        std::array<NodeReference, 8> children;
    };

    NodeReference add(const Node& node, int level);
    /// Where the sections of one kind begin among the unwritten nodes, and where the last ends.
    std::vector<std::size_t> cuts(std::size_t Counts::* kind, std::size_t mostPerSection) const;

    std::unordered_map<std::uint64_t, NodeReference> known_;
    std::vector<Node> roots_;
    std::uint64_t nodeBytes_ = 0;
    Counts written_;
    // These are not written yet.
    std::vector<const Node*> chunks_;
    std::vector<Branch> branches_;
    std::vector<Counts> volumeEnds_;
};

/// Safe on untrusted sections.
class NodeTable {
public:
    struct Entry {
        Node node;
        int level = 0;
        /// False if air stands in for some or all of it.
        bool whole = true;
    };
    enum class Damage { Refuse, Tolerate };

    static Result<NodeTable> read(std::span<const Section> sections, Damage damage, Progress& progress);

    /// Air that is not whole, unless the reference names a node that can stand at `level`.
    Entry find(NodeReference reference, int level) const;

private:
    /// The nodes of each section, by the number of the first.
    using Runs = std::map<std::uint32_t, std::vector<Entry>>;

    static std::size_t countOf(const Runs& runs);
    /// Returns whether the section and all its branches were whole.
    bool readBranches(const Section& section, Damage damage);

    Runs chunks_;
    Runs branches_;
};

} // namespace tuff::native
