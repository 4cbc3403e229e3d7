#include "tuff/core/parallel.hpp"
#include "tuff/formats/vxl/map_layout.hpp"

namespace tuff::vxl {
namespace {

constexpr std::uint8_t neutralShade = 0x80;

/// One column, from the top down, and which of its colours the file needs.
struct Column {
    enum class Cell : std::uint8_t { Air, Hidden, Coloured };

    int height = 0;
    std::array<Cell, voxlap.height> cells{};
    std::array<Rgb, voxlap.height> colours{};

    int endOfRun(int z, Cell kind) const {
        while (z < height && cells[z] == kind) {
            ++z;
        }
        return z;
    }

    void appendColours(Bytes& out, int from, int to) const {
        for (int z = from; z < to; ++z) {
            out.insert(out.end(), {colours[z].b, colours[z].g, colours[z].r, neutralShade});
        }
    }

    /// A slab that is not the last ends two cells or more above the bottom, so its length fits its byte.
    void appendSlabs(Bytes& out) const {
        for (int air = 0; air < height;) {
            const int start = endOfRun(air, Cell::Air);
            const int topEnd = endOfRun(start, Cell::Coloured);
            const int hiddenEnd = endOfRun(topEnd, Cell::Hidden);
            int end = endOfRun(hiddenEnd, Cell::Coloured);
            // Colours with no air below them are the top of the next slab.
            if (end == height || cells[end] != Cell::Air) {
                end = hiddenEnd;
            }
            const int words = end == height ? 0 : 1 + topEnd - start + end - hiddenEnd;
            for (const int byte : {words, start, topEnd - 1, air}) {
                out.push_back(static_cast<std::uint8_t>(byte));
            }
            appendColours(out, start, topEnd);
            appendColours(out, hiddenEnd, end);
            air = end;
        }
    }
};

/// Encodes the map in strips of sixteen rows.
class StripEncoder {
public:
    explicit StripEncoder(const MapLayout& map) : map_(map), column_{map.size.y} {}

    Bytes encode(int firstRow) {
        std::array<Bytes, chunkEdge> rows;
        for (int firstX = 0; firstX < map_.size.x; firstX += chunkEdge) {
            const Int3 corner(firstX, 0, firstRow);
            const Box tile =
                Box{corner, corner + Int3(chunkEdge, 1, chunkEdge)}.clipped({Int3(0), map_.size});
            load(corner);
            forEachCell(tile, [&](Int3 foot) {
                classify(foot);
                column_.appendSlabs(rows[foot.z - firstRow]);
            });
        }
        Bytes strip;
        for (const Bytes& row : rows) {
            appendBytes(strip, row);
        }
        return strip;
    }

private:
    /// Reads a tile with a border at its sides, up to one layer of air above its highest chunk.
    void load(Int3 corner) {
        int top = map_.size.y;
        while (map_.volume.nodeAt({corner + Int3(0, top - chunkEdge, 0), 0}).isAir()) {
            top -= chunkEdge;
        }
        loaded_ = {corner - Int3(1, 0, 1), corner + Int3(chunkEdge + 1, top + 1, chunkEdge + 1)};
        voxels_.resize(static_cast<std::size_t>(loaded_.cellCount()));
        map_.volume.read(loaded_, voxels_);
    }

    void classify(Int3 foot) {
        const Int3 size = loaded_.size();
        const std::ptrdiff_t up = size.x;
        const std::ptrdiff_t forward = up * size.y;
        // A step of zero looks at the cell itself, which makes that side count as covered.
        const auto step = [&](bool onSide, std::ptrdiff_t offset) {
            return map_.imported && onSide ? 0 : offset;
        };
        const std::array sides{step(foot.x == 0, -1), step(foot.x == map_.size.x - 1, 1),
                               step(foot.z == 0, -forward), step(foot.z == map_.size.z - 1, forward)};

        column_.cells.fill(Column::Cell::Air);
        Rgb inherited = grey;
        for (int y = size.y - 2; y >= 0; --y) {
            const Voxel* cell =
                &voxels_[foot.x - loaded_.min.x + y * up + (foot.z - loaded_.min.z) * forward];
            if (!cell->solid()) {
                continue;
            }
            const bool buried =
                cell[up].solid() && (y == 0 || cell[-up].solid()) &&
                std::ranges::all_of(sides, [&](std::ptrdiff_t side) { return cell[side].solid(); });
            // A buried colour is stored too unless readers would infer it, so that no colour is lost.
            const int z = column_.height - 1 - y;
            column_.cells[z] =
                buried && cell->colour() == inherited ? Column::Cell::Hidden : Column::Cell::Coloured;
            column_.colours[z] = inherited = cell->colour();
        }
    }

    const MapLayout& map_;
    Column column_;
    Box loaded_;
    std::vector<Voxel> voxels_;
};

Bytes voxlapHeader(const MapLayout& map, const Document& document) {
    Bytes header;
    appendValue(header, std::array<std::int32_t, 3>{voxlapSignature, map.size.x, map.size.z});
    const auto opened = document.attachments.find(mapAttachment);
    const std::optional<Shared<Bytes>> camera = map.imported ? opened->second.bytes : std::nullopt;
    if (camera && (*camera)->size() == cameraBytes) {
        appendBytes(header, **camera);
        return header;
    }
    // Above the middle of the map, looking along -y: position, right, down, forward.
    const double depth = map.size.y - map.volume.bounds().max.y - 8.0;
    appendValue(header, std::array<double, 12>{map.size.x / 2.0, map.size.z / 2.0, depth, 1, 0, 0, 0, 0, 1, 0,
                                               -1, 0});
    return header;
}

} // namespace

Status writeMap(const WriteContext& context, const Dialect& dialect, const WriteOptions& options) {
    TUFF_TRY(map, layOutMap(context, dialect, options));
    std::vector<Bytes> strips((map.size.z + chunkEdge - 1) / chunkEdge);
    TUFF_CHECK(parallelFor("Writing", strips.size(), context.progress, [&](std::size_t i) {
        strips[i] = StripEncoder(map).encode(static_cast<int>(i) * chunkEdge);
    }));
    if (dialect.fixedSide == 0) {
        context.sink.main().write(voxlapHeader(map, context.document));
    }
    for (const Bytes& strip : strips) {
        context.sink.main().write(strip);
    }
    return {};
}

} // namespace tuff::vxl
