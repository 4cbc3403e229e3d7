#include "engine/storage/node_table.hpp"

#include "engine/core/parallel.hpp"
#include "engine/storage/chunk_coding.hpp"
#include "engine/volume/node_memory.hpp"

namespace tuff::native {
namespace {

constexpr std::size_t branchBytes = sizeof(std::uint32_t) + 8 * sizeof(NodeReference);
constexpr std::size_t branchesPerSection = 65'536;

Failure damagedNodes() {
    return fail("the file is damaged: its voxel data contradicts itself");
}

struct ChunkBatch {
    std::uint32_t first = 0;
    std::vector<NodeTable::Entry> chunks;
};

Result<ChunkBatch> readChunks(const Section& section) {
    if (section.size > largestChunkSection) {
        return damagedNodes();
    }
    TUFF_TRY(content, section.unpack());
    ByteReader reader(content);
    ChunkBatch batch{reader.u32()};
    auto chunks = readChunkPlanes(reader);
    if (!chunks) {
        return damagedNodes();
    }
    for (Node& chunk : *chunks) {
        batch.chunks.push_back({std::move(chunk)});
    }
    return batch;
}

} // namespace

NodeReference NodeTableWriter::add(const Volume& volume) {
    const std::size_t before = known_.size();
    const NodeReference root = add(volume.root(), volume.level());
    if (known_.size() > before) {
        roots_.push_back(volume.root());
        volumeEnds_.push_back({chunks_.size(), branches_.size()});
    }
    return root;
}

NodeReference NodeTableWriter::add(const Node& node, int level) {
    if (node.isUniform()) {
        return {NodeReference::Kind::Uniform, node.value().bits()};
    }
    if (const auto found = known_.find(node.identity()); found != known_.end()) {
        return found->second;
    }
    nodeBytes_ += ownBytes(node);
    if (node.isChunk()) {
        chunks_.push_back(&node);
        return known_[node.identity()] = {NodeReference::Kind::Chunk,
                                          static_cast<std::uint32_t>(written_.chunks + chunks_.size() - 1)};
    }
    Branch branch{level};
    for (int i = 0; i < 8; ++i) {
        branch.children[i] = add(node.child(i), level - 1);
    }
    branches_.push_back(branch);
    return known_[node.identity()] = {NodeReference::Kind::Branch,
                                      static_cast<std::uint32_t>(written_.branches + branches_.size() - 1)};
}

std::vector<std::size_t> NodeTableWriter::cuts(std::size_t Counts::* kind, std::size_t mostPerSection) const {
    // Thousands of small volumes would pack badly if each had its own sections.
    const std::size_t stride = volumeEnds_.size() / 64 + 1;
    std::vector<std::size_t> cuts{0};
    for (std::size_t next = 0; next < volumeEnds_.size(); next += stride) {
        const std::size_t end = volumeEnds_[std::min(next + stride, volumeEnds_.size()) - 1].*kind;
        while (cuts.back() < end) {
            cuts.push_back(std::min(end, cuts.back() + mostPerSection));
        }
    }
    return cuts;
}

Status NodeTableWriter::writeSections(const Output& out, Progress& progress) {
    static_assert(sizeof(Branch) == branchBytes);
    const std::vector<std::size_t> branchCuts = cuts(&Counts::branches, branchesPerSection);
    for (std::size_t i = 0; i + 1 < branchCuts.size(); ++i) {
        Bytes content;
        appendValue(content, static_cast<std::uint32_t>(written_.branches + branchCuts[i]));
        appendBytes(content, bytesOf(std::span(branches_).first(branchCuts[i + 1]).subspan(branchCuts[i])));
        TUFF_CHECK(writeSection(out, branchTag, content));
    }

    // In rounds, so that a file is never in memory as a whole.
    constexpr std::size_t sectionsPerRound = 64;
    const std::vector<std::size_t> chunkCuts = cuts(&Counts::chunks, chunksPerSection);
    progress.start("Saving", chunkCuts.size() - 1);
    for (std::size_t first = 0; first + 1 < chunkCuts.size(); first += sectionsPerRound) {
        std::vector<Result<Bytes>> sections(std::min(sectionsPerRound, chunkCuts.size() - 1 - first));
        parallelFor(sections.size(), [&](std::size_t i) {
            if (progress.cancelled()) {
                return;
            }
            Bytes content;
            appendValue(content, static_cast<std::uint32_t>(written_.chunks + chunkCuts[first + i]));
            appendChunkPlanes(
                content, std::span(chunks_).first(chunkCuts[first + i + 1]).subspan(chunkCuts[first + i]));
            sections[i] = packSection(chunkTag, content);
            progress.advance();
        });
        TUFF_CHECK(progress.status());
        for (const Result<Bytes>& section : sections) {
            TUFF_CHECK(section.and_then(out));
        }
    }
    written_ = {written_.chunks + std::exchange(chunks_, {}).size(),
                written_.branches + std::exchange(branches_, {}).size()};
    volumeEnds_.clear();
    return {};
}

Result<NodeTable> NodeTable::read(std::span<const Section> sections, Damage damage, Progress& progress) {
    std::vector<Section> chunkSections;
    std::ranges::copy_if(sections, std::back_inserter(chunkSections),
                         [](const Section& section) { return section.tag == chunkTag; });
    std::vector<Result<ChunkBatch>> batches(chunkSections.size());
    TUFF_CHECK(parallelFor("Reading", batches.size(), progress,
                           [&](std::size_t i) { batches[i] = readChunks(chunkSections[i]); }));

    NodeTable table;
    for (Result<ChunkBatch>& batch : batches) {
        if (batch && (damage == Damage::Tolerate || batch->first == countOf(table.chunks_))) {
            table.chunks_[batch->first] = std::move(batch->chunks);
        } else if (damage == Damage::Refuse) {
            return damagedNodes();
        }
    }
    for (const Section& section : sections) {
        if (section.tag == branchTag && !table.readBranches(section, damage) && damage == Damage::Refuse) {
            return damagedNodes();
        }
    }
    return table;
}

std::size_t NodeTable::countOf(const Runs& runs) {
    return runs.empty() ? 0 : runs.rbegin()->first + runs.rbegin()->second.size();
}

bool NodeTable::readBranches(const Section& section, Damage damage) {
    const Result<Bytes> content = section.size <= sizeof(std::uint32_t) + branchesPerSection * branchBytes
                                      ? section.unpack()
                                      : damagedNodes();
    if (!content) {
        return false;
    }
    ByteReader reader(*content);
    const std::uint32_t first = reader.u32();
    if (reader.remaining() % branchBytes != 0 || (damage == Damage::Refuse && first != countOf(branches_))) {
        return false;
    }
    std::vector<Entry>& run = branches_[first] = {};
    bool allWhole = true;
    while (reader.remaining() > 0) {
        Entry entry{.level = reader.i32()};
        if (entry.level < 1 || entry.level > Volume::highestLevel) {
            return false;
        }
        entry.node = buildBranch(entry.level, [&](int) {
            const Entry child = find(reader.read<NodeReference>(), entry.level - 1);
            entry.whole = entry.whole && child.whole;
            return child.node;
        });
        allWhole = allWhole && entry.whole;
        run.push_back(std::move(entry));
    }
    return allWhole;
}

NodeTable::Entry NodeTable::find(NodeReference reference, int level) const {
    using Kind = NodeReference::Kind;
    if (reference.kind == Kind::Uniform) {
        return {Node(Voxel::fromBits(reference.value)), level};
    }
    const Runs& runs = reference.kind == Kind::Chunk ? chunks_ : branches_;
    if (const auto after = runs.upper_bound(reference.value);
        after != runs.begin() && reference.kind <= Kind::Branch) {
        const auto& [first, run] = *std::prev(after);
        if (reference.value - first < run.size() && run[reference.value - first].level == level) {
            return run[reference.value - first];
        }
    }
    return {Node(), level, false};
}

} // namespace tuff::native
