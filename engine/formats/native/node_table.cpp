#include "tuff/formats/native/node_table.hpp"

#include "tuff/core/parallel.hpp"

namespace tuff::native {
namespace {

constexpr std::size_t chunksPerSection = 256;
constexpr std::size_t branchBytes = sizeof(std::uint32_t) + 8 * sizeof(NodeReference);
constexpr std::size_t branchesPerSection = 65'536;
constexpr std::size_t largestChunkSection = 8 + chunksPerSection * (2 + chunkCells * 6);

Failure damaged() {
    return fail("the file is damaged: its voxel data contradicts itself");
}

/// Numbers a chunk's values from 1 in order of first appearance; air is 0.
class ValueNumbers {
public:
    explicit ValueNumbers(std::span<const Voxel> values)
        : shift_(std::countl_zero(static_cast<std::uint32_t>(values.size())) - 1),
          slots_(std::size_t{1} << (32 - shift_)) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            slots_[slotOf(values[i])] = {values[i], static_cast<std::uint16_t>(i + 1)};
        }
    }
    std::uint16_t operator()(Voxel voxel) const { return slots_[slotOf(voxel)].second; }

private:
    std::size_t slotOf(Voxel voxel) const {
        std::size_t slot = voxel.bits() * 0x9E3779B1U >> shift_;
        while (slots_[slot].first != voxel && slots_[slot].first.solid()) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    int shift_;
    std::vector<std::pair<Voxel, std::uint16_t>> slots_;
};

template <class Index>
void appendIndices(Bytes& out, const Node& chunk) {
    Chunk<Voxel> voxels;
    chunk.unpack(voxels);
    const ValueNumbers numbers(chunk.values());
    Chunk<Index> indices;
    std::ranges::transform(voxels.values, indices.values.begin(),
                           [&](Voxel voxel) { return static_cast<Index>(numbers(voxel)); });
    appendValue(out, indices);
}

void appendChunk(Bytes& out, const Node& chunk) {
    appendValue(out, static_cast<std::uint16_t>(chunk.values().size()));
    appendBytes(out, bytesOf(chunk.values()));
    chunk.values().size() < 256 ? appendIndices<std::uint8_t>(out, chunk)
                                : appendIndices<std::uint16_t>(out, chunk);
}

template <class Index>
Result<Node> readIndices(ByteReader& reader, const std::vector<Voxel>& values) {
    const auto indices = reader.read<Chunk<Index>>();
    if (reader.overrun() || std::ranges::max(indices.values) >= values.size()) {
        return damaged();
    }
    Chunk<Voxel> voxels;
    std::ranges::transform(indices.values, voxels.values.begin(), [&](Index index) { return values[index]; });
    return Node::chunk(voxels);
}

Result<Node> readChunk(ByteReader& reader) {
    std::vector<Voxel> values(std::size_t{reader.u16()} + 1);
    for (Voxel& value : std::span(values).subspan(1)) {
        value = Voxel::fromBits(reader.u32());
    }
    return values.size() <= 256 ? readIndices<std::uint8_t>(reader, values)
                                : readIndices<std::uint16_t>(reader, values);
}

struct ChunkBatch {
    std::uint32_t first = 0;
    std::vector<Node> chunks;
};

Result<ChunkBatch> readChunks(const Section& section) {
    if (section.size > largestChunkSection) {
        return damaged();
    }
    TUFF_TRY(content, section.unpack());
    ByteReader reader(content);
    ChunkBatch batch{reader.u32()};
    while (reader.remaining() > 0) {
        TUFF_TRY(chunk, readChunk(reader));
        batch.chunks.push_back(chunk);
    }
    return batch;
}

} // namespace

NodeReference NodeTableWriter::add(const Node& node, int level) {
    if (node.isUniform()) {
        return {NodeReference::Kind::Uniform, node.value().bits()};
    }
    if (const auto found = known_.find(node.identity()); found != known_.end()) {
        return found->second;
    }
    if (node.isChunk()) {
        chunks_.push_back(&node);
        return known_[node.identity()] = {NodeReference::Kind::Chunk,
                                          static_cast<std::uint32_t>(chunks_.size() - 1)};
    }
    std::array<NodeReference, 8> children;
    for (int i = 0; i < 8; ++i) {
        children[i] = add(node.child(i), level - 1);
    }
    appendValue(branches_, static_cast<std::uint32_t>(level));
    appendValue(branches_, children);
    return known_[node.identity()] = {NodeReference::Kind::Branch,
                                      static_cast<std::uint32_t>(branches_.size() / branchBytes - 1)};
}

Status NodeTableWriter::appendSections(Bytes& file, Progress& progress) const {
    std::vector<Result<Bytes>> sections((chunks_.size() + chunksPerSection - 1) / chunksPerSection);
    TUFF_CHECK(parallelFor("Saving", sections.size(), progress, [&](std::size_t batch) {
        const std::size_t first = batch * chunksPerSection;
        Bytes content;
        appendValue(content, static_cast<std::uint32_t>(first));
        for (std::size_t i = first; i < std::min(chunks_.size(), first + chunksPerSection); ++i) {
            appendChunk(content, *chunks_[i]);
        }
        sections[batch] = packSection(chunkTag, content);
    }));
    for (std::size_t first = 0; first * branchBytes < branches_.size(); first += branchesPerSection) {
        const ByteView rest = ByteView(branches_).subspan(first * branchBytes);
        Bytes content;
        appendValue(content, static_cast<std::uint32_t>(first));
        appendBytes(content, rest.first(std::min(rest.size(), branchesPerSection * branchBytes)));
        sections.push_back(packSection(branchTag, content));
    }
    for (const Result<Bytes>& section : sections) {
        TUFF_TRY(bytes, section);
        appendBytes(file, bytes);
    }
    return {};
}

Result<NodeTable> NodeTable::read(std::span<const Section> sections, Progress& progress) {
    std::vector<Section> chunkSections;
    std::ranges::copy_if(sections, std::back_inserter(chunkSections),
                         [](const Section& section) { return section.tag == chunkTag; });
    std::vector<Result<ChunkBatch>> batches(chunkSections.size());
    TUFF_CHECK(parallelFor("Reading", batches.size(), progress,
                           [&](std::size_t i) { batches[i] = readChunks(chunkSections[i]); }));

    NodeTable table;
    for (Result<ChunkBatch>& result : batches) {
        TUFF_TRY(batch, std::move(result));
        if (batch.first != table.chunks_.size()) {
            return damaged();
        }
        std::ranges::move(batch.chunks, std::back_inserter(table.chunks_));
    }
    for (const Section& section : sections) {
        if (section.tag == branchTag) {
            TUFF_CHECK(table.readBranches(section));
        }
    }
    return table;
}

Status NodeTable::readBranches(const Section& section) {
    if (section.size > sizeof(std::uint32_t) + branchesPerSection * branchBytes) {
        return damaged();
    }
    TUFF_TRY(content, section.unpack());
    ByteReader reader(content);
    if (reader.u32() != branches_.size() || reader.remaining() % branchBytes != 0) {
        return damaged();
    }
    while (reader.remaining() > 0) {
        const int level = reader.i32();
        if (level < 1 || level > Volume::highestLevel) {
            return damaged();
        }
        Node::Children children;
        for (Node& child : children) {
            TUFF_TRY(found, find(reader.read<NodeReference>(), level - 1));
            child = found;
        }
        branches_.emplace_back(Node::branch(level, std::move(children)), level);
    }
    return {};
}

Result<Node> NodeTable::find(NodeReference reference, int level) const {
    using Kind = NodeReference::Kind;
    if (reference.kind == Kind::Uniform) {
        return Node(Voxel::fromBits(reference.value));
    }
    if (reference.kind == Kind::Chunk && level == 0 && reference.value < chunks_.size()) {
        return chunks_[reference.value];
    }
    if (reference.kind == Kind::Branch && reference.value < branches_.size() &&
        branches_[reference.value].second == level) {
        return branches_[reference.value].first;
    }
    return damaged();
}

} // namespace tuff::native
