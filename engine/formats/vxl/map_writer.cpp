#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/vxl/map_layout.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/generate/recipe.hpp"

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

/// Sixteen rows of the map.
struct Strip {
    Bytes bytes;
    /// The buried voxels that readers will give another colour.
    std::uint64_t coloursLost = 0;
};

class StripEncoder {
public:
    /// With `stateDepth`, the first column that is encoded colours its lowest cell, for readers that have no
    /// header.
    StripEncoder(const MapLayout& map, BuriedColours buried, bool stateDepth)
        : map_(map), buried_(buried), stateDepth_(stateDepth), column_{map.size.y} {}

    /// With a source, it copies the columns that are undisturbed.
    Strip encode(int firstRow, const MapSource* source) {
        std::array<Bytes, chunkEdge> rows;
        for (int firstX = 0; firstX < map_.size.x; firstX += chunkEdge) {
            const Int3 corner(firstX, 0, firstRow);
            const Box tile =
                Box{corner, corner + Int3(chunkEdge, 1, chunkEdge)}.clipped({Int3(0), map_.size});
            const auto disturbed = source ? source->disturbedColumns(map_.volume, corner)
                                          : std::array<std::uint16_t, chunkEdge>();
            if (source && std::ranges::max(disturbed) == 0) {
                for (int z = firstRow; z < tile.max.z; ++z) {
                    appendBytes(rows[z - firstRow], source->map.columnsFrom(firstX, z));
                }
                continue;
            }
            load(corner);
            forEachCell(tile, [&](Int3 foot) {
                Bytes& row = rows[foot.z - firstRow];
                if (source && (disturbed[foot.z - firstRow] >> (foot.x - firstX) & 1) == 0) {
                    appendBytes(row, source->map.column(foot.x, foot.z));
                } else {
                    classify(foot);
                    if (Column::Cell& lowest = column_.cells[column_.height - 1];
                        std::exchange(stateDepth_, false) && lowest == Column::Cell::Hidden) {
                        lowest = Column::Cell::Coloured;
                    }
                    column_.appendSlabs(row);
                }
            });
        }
        Strip strip{.coloursLost = coloursLost_};
        for (const Bytes& row : rows) {
            appendBytes(strip.bytes, row);
        }
        return strip;
    }

private:
    /// Reads a tile with a border at its sides, up to one layer of air above its highest chunk.
    void load(Int3 corner) {
        int top = map_.size.y;
        while (top > 0 && map_.volume.nodeAt({corner + Int3(0, top - chunkEdge, 0), 0}).isAir()) {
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
            const bool guessed = cell->colour() == inherited;
            const bool hidden =
                buried && buried_ != BuriedColours::All && (guessed || buried_ == BuriedColours::None);
            const int z = column_.height - 1 - y;
            column_.cells[z] = hidden ? Column::Cell::Hidden : Column::Cell::Coloured;
            column_.colours[z] = inherited = hidden ? inherited : cell->colour();
            coloursLost_ += hidden && !guessed ? 1 : 0;
        }
    }

    const MapLayout& map_;
    BuriedColours buried_;
    bool stateDepth_;
    std::uint64_t coloursLost_ = 0;
    Column column_;
    Box loaded_;
    std::vector<Voxel> voxels_;
};

/// From a position and a level direction in Tuff's frame.
MapCamera cameraAt(Real3 eye, Real3 facing, int height) {
    return std::bit_cast<MapCamera>(std::array<double, 12>{eye.x, eye.z, height - eye.y, 0 - facing.z,
                                                           facing.x, 0, 0, 0, 1, facing.x, facing.z, 0});
}

/// At the start point, or else as the map was opened, or else above its middle.
MapCamera cameraFor(const MapLayout& map, const Document& document) {
    if (const std::optional<WorldStart> start = WorldStart::of(document)) {
        return cameraAt(map.grid.toGrid(start->eye()), start->facing, map.size.y);
    }
    const auto opened = document.attachments.find(mapAttachment);
    const std::optional<Shared<Bytes>> camera = map.imported ? opened->second.bytes : std::nullopt;
    if (camera && (*camera)->size() == sizeof(MapCamera)) {
        return ByteReader(**camera).read<MapCamera>();
    }
    return cameraAt({map.size.x / 2.0, map.volume.bounds().max.y + 8.0, map.size.z / 2.0}, {0, 0, -1},
                    map.size.y);
}

BuriedColours usualFor(const MapLayout& map, const Document& document) {
    const std::map<LayerId, const Layer*> layers = document.index();
    const bool generated = std::ranges::any_of(placeVisibleLayers(document), [&](const PlacedVolume& placed) {
        return Recipe::of(*layers.at(placed.owner)).has_value();
    });
    return generated && !map.imported ? BuriedColours::None : BuriedColours::Needed;
}

} // namespace

Status writeMap(const WriteContext& context, const Dialect& dialect, const WriteOptions& options) {
    TUFF_TRY(map, layOutMap(context, dialect, options));
    const bool usual = options.buriedColours == BuriedColours::Auto;
    const BuriedColours buried = usual ? usualFor(map, context.document) : options.buriedColours;
    const MapSource* source = usual && map.source ? &*map.source : nullptr;
    std::vector<Strip> strips((map.size.z + chunkEdge - 1) / chunkEdge);
    TUFF_CHECK(parallelFor("Writing", strips.size(), context.progress, [&](std::size_t i) {
        strips[i] = StripEncoder(map, buried, map.size.y > dialect.height)
                        .encode(static_cast<int>(i) * chunkEdge, source);
    }));

    if (dialect.hasHeader) {
        context.sink.main().write(MapHeader{map.size, cameraFor(map, context.document)}.serialise());
    }
    std::uint64_t lost = 0;
    for (const Strip& strip : strips) {
        context.sink.main().write(strip.bytes);
        lost += strip.coloursLost;
    }
    context.sink.main().write(source ? source->map.trailer : ByteView());
    if (lost > 0 && usual) {
        context.warnings.push_back(
            phrase("left out the colours of {} (set <buried_colours> to all to keep them)",
                   countOf(lost, "buried voxel")));
    }
    return {};
}

} // namespace tuff::vxl
