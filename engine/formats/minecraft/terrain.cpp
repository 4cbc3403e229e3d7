#include "engine/formats/minecraft/terrain.hpp"

#include "engine/core/parallel.hpp"

namespace tuff::minecraft {
namespace {

/// So many are unpacked at once, which bounds the memory.
constexpr std::size_t columnsInBatch = 64;

Int3 cornerOfColumn(Int2 column) {
    return {column.x * chunkEdge, 0, column.y * chunkEdge};
}

} // namespace

TerrainReader::TerrainReader(BuildReader& reader, const Box& box)
    : reader_(reader), base_(box.min & Int3(-regionBlocks, 0, -regionBlocks)), box_(box.moved(-base_)) {}

Status TerrainReader::addRegion(ByteView file, const Path& path, Int2 place) {
    const Path apart = path.parent_path() / ".." / "entities" / path.filename();
    TUFF_TRY(entities,
             path.parent_path().filename() == "region" && pathExists(apart) ? readFile(apart) : Bytes());
    for (const auto& [bytes, own] : {std::pair(file, path), std::pair(ByteView(entities), apart)}) {
        // The game leaves empty files for regions that it has only looked at.
        TUFF_TRY(columns,
                 bytes.empty() ? std::vector<StoredColumn>() : inFile(utf8Of(own), listColumns(bytes)));
        std::erase_if(columns, [&](const StoredColumn& column) {
            const Int3 corner = cornerOfColumn(place * regionColumns + column.place) - base_;
            return !Box{corner + Int3(0, lowestBlock, 0), corner + Int3(chunkEdge, highestBlock, chunkEdge)}
                        .overlaps(box_);
        });
        reader_.context.progress.start("Reading", columns.size());
        for (std::size_t first = 0; first < columns.size(); first += columnsInBatch) {
            TUFF_CHECK(addColumns(
                std::span(columns).subspan(first, std::min(columnsInBatch, columns.size() - first)), own,
                place));
        }
    }
    return {};
}

// Blocks get their voxels in the file's order, on one thread, so that the result is the same at any count.
Status TerrainReader::addColumns(std::span<const StoredColumn> stored, const Path& path, Int2 place) {
    std::vector<Result<Column>> columns(stored.size());
    parallelFor(stored.size(), [&](std::size_t i) { columns[i] = unpackColumn(stored[i], path); });
    const auto cornerOf = [&](std::size_t i) {
        return cornerOfColumn(place * regionColumns + stored[i].place) - base_;
    };

    std::vector<PendingSection> pending;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (columns[i]) {
            TUFF_CHECK(addSections(*columns[i], cornerOf(i), pending));
            ++read_;
        } else if (damaged_++ == 0) {
            firstFault_ = Failure(columns[i].error());
        }
    }
    std::vector<Node> nodes(pending.size());
    parallelFor(pending.size(), [&](std::size_t i) { nodes[i] = pack(pending[i]); });
    for (std::size_t i = 0; i < pending.size(); ++i) {
        part_.blocks.setNode({pending[i].origin, 0}, std::move(nodes[i]));
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i] ? addEntities(*columns[i], cornerOf(i)) : void();
    }
    reader_.context.progress.advance(stored.size());
    return reader_.context.progress.status();
}

Status TerrainReader::addSections(const Column& column, Int3 corner, std::vector<PendingSection>& pending) {
    for (const Section& section : column.sections) {
        PendingSection own{&section, corner + Int3(0, section.y * chunkEdge, 0)};
        if (!NodePlace{own.origin, 0}.box().overlaps(box_)) {
            continue;
        }
        for (std::size_t i = 0; i < section.entries.size() + section.numbers.size(); ++i) {
            TUFF_TRY(voxel, section.numbers.empty()
                                ? reader_.voxelOfEntry(section.entries[i])
                                : reader_.voxelOfNumber(section.numbers[i] >> 4, section.numbers[i] & 15));
            own.palette.push_back(voxel == BuildReader::voidMark ? Voxel() : voxel);
        }
        if (std::ranges::any_of(own.palette, &Voxel::solid)) {
            pending.push_back(std::move(own));
            // A world keeps each chunk in the version that last saved it.
            const bool older = !column.numbered && (dataVersion_ == 0 || column.dataVersion < dataVersion_);
            dataVersion_ = older ? column.dataVersion : dataVersion_;
            part_.edition = column.numbered ? Edition::Numbered : part_.edition;
        }
    }
    return {};
}

Node TerrainReader::pack(const PendingSection& pending) const {
    const std::vector<std::uint16_t>& indices = pending.section->indices;
    const Box kept = NodePlace{pending.origin, 0}.box().clipped(box_).moved(-pending.origin);
    if (indices.empty() && kept.cellCount() == chunkCells) {
        return Node(pending.palette.front());
    }
    Chunk<Voxel> voxels;
    forEachCell(kept.slab(0, kept.min.x, kept.min.x + 1), [&](Int3 start) {
        Voxel* row = &voxels[start];
        if (indices.empty()) {
            std::fill_n(row, kept.size().x, pending.palette.front());
        } else {
            const auto own =
                std::span(indices).subspan(cellIndex({start.x, start.z, start.y}), kept.size().x);
            std::ranges::transform(
                own, row, [palette = pending.palette.data()](std::uint16_t index) { return palette[index]; });
        }
    });
    return Node::chunk(voxels);
}

void TerrainReader::addEntities(const Column& column, Int3 corner) {
    std::ignore = column.blockEntities.forEachItem([&](const nbt::Tag& entity) {
        if (const std::optional<Int3> cell = entity.point()) {
            reader_.addBlockEntity(part_, corner + (*cell & Int3(chunkEdge - 1, -1, chunkEdge - 1)), entity);
        }
        return Status();
    });
    const Real3 shift = Real3(corner) - Real3(column.position.x, 0, column.position.y) * (1.0 * chunkEdge);
    std::ignore = column.entities.forEachItem([&](const nbt::Tag& entity) {
        const Real3 position = entity["Pos"].vector().value_or(Real3(1e9)) + shift;
        if (position == glm::clamp(position, Real3(box_.min), Real3(box_.max))) {
            reader_.addEntity(part_, entity, position);
        }
        return Status();
    });
}

Result<Document> TerrainReader::finish() {
    if (read_ == 0) {
        TUFF_CHECK(firstFault_);
    }
    if (damaged_ > 0) {
        reader_.context.warnings.push_back(
            fmt::format("left out {} that could not be read", countOf(damaged_, "chunk")));
    }
    if (part_.blocks.commit().empty()) {
        return fail("there are no blocks there");
    }
    TUFF_CHECK(reader_.finishPart(part_));
    return reader_.finish(dataVersion_, true);
}

} // namespace tuff::minecraft
