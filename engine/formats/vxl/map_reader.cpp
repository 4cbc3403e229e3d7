#include "tuff/core/parallel.hpp"
#include "tuff/core/text.hpp"
#include "tuff/formats/vxl/map.hpp"
#include "tuff/volume/volume_writer.hpp"

namespace tuff::vxl {
namespace {

/// A run of solid cells in a column. z counts down from the top.
struct Slab {
    int start = 0;
    int end = 0;
    /// The first `top` cells and the last `bottom` cells have colours.
    int top = 0;
    int bottom = 0;
    const std::uint8_t* colours = nullptr;
};

/// Visits the slabs of the column at `offset`, top first. Returns where the next column starts.
template <class Visit>
Result<std::size_t> walkColumn(ByteView bytes, std::size_t offset, int height, Visit visit) {
    for (int above = 0;;) {
        if (offset + 4 > bytes.size()) {
            return fail("the file is cut short");
        }
        const int words = bytes[offset];
        Slab slab{
            .start = bytes[offset + 1], .end = height, .top = bytes[offset + 2] - bytes[offset + 1] + 1};
        const std::size_t next = offset + 4 * std::size_t(words == 0 ? 1 + std::max(slab.top, 0) : words);
        if (next + (words == 0 ? 0 : 4) > bytes.size()) {
            return fail("the file is cut short");
        }
        if (words > 0) {
            slab.end = bytes[next + 3];
            slab.bottom = words - 1 - slab.top;
        }
        if (slab.start < above || slab.top < 0 || slab.bottom < 0 ||
            slab.start + slab.top > slab.end - slab.bottom || slab.end > height) {
            return fail("the file is damaged: a column makes no sense");
        }
        slab.colours = bytes.data() + offset + 4;
        visit(slab);
        if (words == 0) {
            return next;
        }
        above = slab.end;
        offset = next;
    }
}

/// Sixteen by sixteen columns, which make one stack of chunks.
struct Tile {
    /// Where each of its rows starts in the file.
    std::array<std::size_t, chunkEdge> rows{};
    /// From this depth down, no column changes.
    int settled = 0;
    /// Top first. The last one repeats to the bottom.
    std::vector<Node> chunks;
};

class MapReader {
public:
    MapReader(ByteView columns, Int3 size)
        : bytes_(columns), size_(size), across_((size.x + 15) / chunkEdge),
          tiles_(across_ * std::size_t((size.z + 15) / chunkEdge)) {}

    /// Checks every column and notes where the tiles are. Returns the number of bytes left over.
    Result<std::size_t> index() {
        std::size_t offset = 0;
        for (int y = 0; y < size_.z; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                Tile& tile = tiles_[y / chunkEdge * across_ + x / chunkEdge];
                if (x % chunkEdge == 0) {
                    tile.rows[y % chunkEdge] = offset;
                }
                const Result<std::size_t> next = walkColumn(bytes_, offset, size_.y, [&](const Slab& slab) {
                    tile.settled = std::max(tile.settled, slab.start + slab.top);
                });
                if (!next) {
                    return fail("{} at column {}, {} of {} by {}", next.error().cause, x, y, size_.x,
                                size_.z);
                }
                offset = *next;
            }
        }
        return bytes_.size() - offset;
    }

    Result<Volume> decode(MaterialId material, Progress& progress) {
        TUFF_CHECK(
            parallelFor("Reading", tiles_.size(), progress, [&](std::size_t i) { decodeTile(i, material); }));
        VolumeWriter writer;
        const int stack = size_.y / chunkEdge;
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            for (int depth = 0; depth < stack; ++depth) {
                const Node& chunk =
                    tiles_[i].chunks[std::min<std::size_t>(depth, tiles_[i].chunks.size() - 1)];
                if (!chunk.isAir()) {
                    writer.setNode(NodePlace::ofChunk(tileAt(i) + Int3(0, stack - 1 - depth, 0)), chunk);
                }
            }
        }
        return writer.commit();
    }

private:
    Int3 tileAt(std::size_t index) const { return {index % across_, 0, index / across_}; }

    void decodeTile(std::size_t index, MaterialId material) {
        Tile& tile = tiles_[index];
        const Int3 extent = glm::min(size_ - tileAt(index) * chunkEdge, chunkEdge);
        const int depth = std::min(size_.y, (tile.settled + 2 * chunkEdge - 1) / chunkEdge * chunkEdge);
        std::vector<Chunk<Voxel>> chunks(depth / chunkEdge);
        for (int y = 0; y < extent.z; ++y) {
            std::size_t offset = tile.rows[y];
            for (int x = 0; x < extent.x; ++x) {
                // A hidden cell takes the nearest colour above it.
                Voxel voxel(material, grey);
                offset = *walkColumn(bytes_, offset, size_.y, [&](const Slab& slab) {
                    const std::uint8_t* colour = slab.colours;
                    for (int z = slab.start; z < std::min(slab.end, depth); ++z) {
                        if (z < slab.start + slab.top || z >= slab.end - slab.bottom) {
                            voxel = Voxel(material, {colour[2], colour[1], colour[0]});
                            colour += 4;
                        }
                        chunks[z / chunkEdge][Int3(x, ~z, y)] = voxel;
                    }
                });
            }
        }
        for (const Chunk<Voxel>& chunk : chunks) {
            tile.chunks.push_back(Node::chunk(chunk));
        }
    }

    ByteView bytes_;
    Int3 size_;
    std::size_t across_;
    std::vector<Tile> tiles_;
};

} // namespace

Result<Document> readMap(const ReadContext& context, const Dialect& dialect) {
    ByteReader reader(context.source.bytes());
    Int3 size(dialect.fixedSide, dialect.height, dialect.fixedSide);
    Attachment map;
    if (dialect.fixedSide == 0) {
        if (reader.u32() != voxlapSignature) {
            return fail("this is not a Voxlap map");
        }
        size.x = reader.i32();
        size.z = reader.i32();
        const ByteView camera = reader.take(cameraBytes);
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (std::min(size.x, size.z) < 1 || std::max(size.x, size.z) > largestMap) {
            return fail("the map is {} by {} columns, and a side must be 1 to {}", size.x, size.z,
                        groupDigits(largestMap));
        }
        map.bytes = Shared(Bytes(camera.begin(), camera.end()));
    }
    map.values = {{"format", std::string(dialect.format)}, {"size", size}};

    MapReader columns(reader.rest(), size);
    const Result<std::size_t> leftOver = columns.index();
    if (dialect.fixedSide != 0 && leftOver != 0U) {
        return fail("this has no Voxlap header, and is not a whole Ace of Spades map either: {}",
                    leftOver ? "it goes on after 512 by 512 columns" : leftOver.error().cause);
    }
    TUFF_CHECK(leftOver);
    if (*leftOver > 0) {
        context.warnings.push_back(
            fmt::format("ignored {} after the last column", countOf(*leftOver, "byte")));
    }

    Document document;
    TUFF_TRY(volume, columns.decode(document.palette->defaultMaterial, context.progress));
    document.layers.emplace_back(
        Layer{document.takeLayerId(), "Map", VolumeContent{volume, Box{Int3(0), size}}});
    document.attachments.emplace(mapAttachment, std::move(map));
    return document;
}

} // namespace tuff::vxl
