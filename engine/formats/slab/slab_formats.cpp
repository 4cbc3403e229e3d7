#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/slab/slab.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff::slab {
namespace {

constexpr std::size_t paletteBytes = sizeof(SlabPalette);

/// A cell that a file stores. The gap down to the next of its column is solid unless there is air below it.
struct StoredCell {
    int x;
    int y;
    int z;
    Rgb colour;
    bool hasAirBelow;
    /// In the file's palette, if it has one.
    std::uint8_t index = 0;
};

using TakeCell = std::function<Status(const StoredCell&)>;

struct Model {
    Int3 size{0};
    Real3 pivot{0};
    /// Gives the cells column by column.
    std::function<Status(const TakeCell&)> list;
    ByteView trailer;
    ByteView palette;
    bool hasCoarserLevels = false;
};

/// Calls `fill(cell, end)` for each stored cell, with the z at which the hidden ones under it end.
template <class Fill>
Status forEachSpan(const Model& model, const Progress& progress, Fill fill) {
    std::vector<StoredCell> column;
    const auto endColumn = [&] {
        // Many files list a column's cells in the order in which they were drawn.
        if (!std::ranges::is_sorted(column, {}, &StoredCell::z)) {
            std::ranges::stable_sort(column, {}, &StoredCell::z);
        }
        for (std::size_t i = 0; i < column.size(); ++i) {
            fill(column[i],
                 i + 1 < column.size() && !column[i].hasAirBelow ? column[i + 1].z : column[i].z + 1);
        }
        column.clear();
    };
    TUFF_CHECK(model.list([&](const StoredCell& cell) {
        if (!column.empty() && (column.back().x != cell.x || column.back().y != cell.y)) {
            endColumn();
        }
        column.push_back(cell);
        return progress.status();
    }));
    endColumn();
    return {};
}

Result<SlabFile> build(const Model& model, MaterialId material, Progress& progress) {
    double voxels = 0;
    TUFF_CHECK(
        forEachSpan(model, progress, [&](const StoredCell& cell, int end) { voxels += end - cell.z; }));
    TUFF_CHECK(checkListedVoxels(voxels));

    const Real3 pivot(model.pivot.x, model.size.z - model.pivot.z, model.pivot.y);
    SlabFile file{.box = {Int3(0), {model.size.x, model.size.z, model.size.y}},
                  .pivot =
                      glm::all(glm::lessThan(glm::abs(pivot), Real3(coordinateLimit))) ? pivot : Real3(0),
                  .trailer = model.trailer};
    file.palette = model.palette.size() == paletteBytes
                       ? std::optional(ByteReader(model.palette).read<SlabPalette>())
                       : std::nullopt;
    file.hasCoarserLevels = model.hasCoarserLevels;
    VolumeWriter writer;
    progress.start("Reading", static_cast<std::size_t>(voxels));
    TUFF_CHECK(forEachSpan(model, progress, [&](const StoredCell& cell, int end) {
        for (int z = cell.z; z < end; ++z) {
            writer.setSparingly({cell.x, model.size.z - 1 - z, cell.y}, {material, cell.colour});
        }
        file.used.set(cell.index);
        progress.advance(end - cell.z);
    }));
    file.volume = writer.commit();
    return file;
}

Result<Document> documentOf(const Model& model, const ReadContext& context) {
    Document document;
    TUFF_TRY(file, build(model, document.palette->defaultMaterial, context.progress));
    if (file.volume.bounds().min.y < 0) {
        context.warnings.emplace_back("found voxels outside the size that the file states, and kept them");
    }
    if (file.palette) {
        Palette palette = *document.palette;
        for (int i = 0; i < Palette::size; ++i) {
            palette.entries[palette.order[i]] = {.colour = fromSixBits((*file.palette)[i])};
        }
        document.palette = Shared(palette);
    }
    Layer layer{.id = document.takeLayerId(),
                .name = "Model",
                .content = VolumeContent{file.volume},
                .pivot = glm::round(2.0 * file.pivot)};
    carry(layer.attachments, slabAttachment, context.source.bytes());
    document.layers.emplace_back(std::move(layer));
    return document;
}

Rgb paletteColour(ByteView file, std::uint8_t index) {
    return fromSixBits(ByteReader(file.last(paletteBytes).subspan(3 * index)).read<Rgb>());
}

Result<Model> parseKv6(ByteView file) {
    ByteReader reader(file);
    const auto header = reader.read<Kv6Header>();
    if (!textOf(file).starts_with(kv6Magic)) {
        return fail("this is not a KV6 file");
    }
    TUFF_CHECK(checkSize(header.size));
    const Int3 size = header.size;
    const ByteView records = reader.take(sizeof(Kv6Record) * header.recordCount);
    reader.take(4 * size.x);
    const ByteView lengths = reader.take(2 * size.x * size.y);
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    return Model{
        size, header.pivot,
        [=](const TakeCell& take) -> Status {
            ByteReader cells(records);
            ByteReader columns(lengths);
            for (int column = 0; columns.remaining() > 0 && !cells.overrun(); ++column) {
                for (ByteReader own(cells.take(sizeof(Kv6Record) * columns.u16())); own.remaining() > 0;) {
                    const auto cell = own.read<Kv6Record>();
                    TUFF_CHECK(take({column / size.y,
                                     column % size.y,
                                     cell.z,
                                     {cell.red, cell.green, cell.blue},
                                     (cell.faces & airBelow) != 0}));
                }
            }
            return cells.overrun() || cells.remaining() > 0
                       ? fail("the file is damaged: its columns do not add up to its voxel count")
                       : Status();
        },
        reader.rest(), textOf(reader.rest()).starts_with("SPal") ? reader.rest().subspan(4) : ByteView()};
}

Status listKvxColumn(ByteView file, ByteView slabs, int x, int y, const TakeCell& take) {
    for (ByteReader reader(slabs); reader.remaining() > 0;) {
        const auto [top, length, faces] = reader.read<std::array<std::uint8_t, 3>>();
        const ByteView indices = reader.take(length);
        if (reader.overrun()) {
            return fail("the file is damaged: column {}, {} is cut short", x, y);
        }
        for (int i = 0; i < length; ++i) {
            TUFF_CHECK(take({x, y, top + i, paletteColour(file, indices[i]),
                             i + 1 == length && (faces & airBelow) != 0, indices[i]}));
        }
    }
    return {};
}

/// The finest level of detail. The others must be whole, or else the file's end is not its palette.
Result<ByteView> firstKvxLevel(ByteView file) {
    ByteReader levels(file.first(file.size() - std::min(file.size(), paletteBytes)));
    const ByteView first = levels.take(levels.u32());
    while (levels.remaining() > 0) {
        levels.take(levels.u32());
    }
    return levels.overrun() ? fail("the file is cut short, or is not a KVX file") : Result<ByteView>(first);
}

Result<Model> parseKvx(ByteView file) {
    TUFF_TRY(level, firstKvxLevel(file));
    ByteReader reader(level);
    const auto size = reader.read<Int3>();
    const auto pivot = reader.read<Int3>();
    TUFF_CHECK(checkSize(size));
    const ByteView body = reader.rest();
    const ByteView planeTable = reader.take(4 * (size.x + 1));
    const ByteView columnTable = reader.take(2 * size.x * (size.y + 1));
    const std::size_t tables = planeTable.size() + columnTable.size();
    if (reader.overrun() || ByteReader(planeTable).u32() != tables) {
        return fail("the file is damaged, or is not a KVX file");
    }
    return Model{size,
                 Real3(pivot) / 256.0,
                 [=](const TakeCell& take) -> Status {
                     ByteReader planes(planeTable);
                     ByteReader columns(columnTable);
                     std::size_t reached = tables;
                     for (int x = 0; x < size.x; ++x) {
                         const std::size_t plane = planes.u32();
                         std::size_t start = plane + columns.u16();
                         for (int y = 0; y < size.y; ++y) {
                             const std::size_t end = plane + columns.u16();
                             if (start < reached || end < start || end > body.size()) {
                                 return fail("the file is damaged: column {}, {} is out of place", x, y);
                             }
                             TUFF_CHECK(listKvxColumn(file, body.subspan(start, end - start), x, y, take));
                             reached = start = end;
                         }
                     }
                     return {};
                 },
                 {},
                 file.last(paletteBytes),
                 file.size() > 4 + level.size() + paletteBytes};
}

Result<Model> parseSlab6(ByteView file) {
    constexpr std::uint8_t air = 255;
    ByteReader reader(file);
    const auto size = reader.read<Int3>();
    if (!checkSize(size) || Box{Int3(0), size}.empty() ||
        Box{Int3(0), size}.cellCount() + paletteBytes != static_cast<double>(reader.remaining())) {
        return fail("the file is cut short, or is not a Slab6 model");
    }
    return Model{size,
                 Real3(size) / 2.0,
                 [=](const TakeCell& take) -> Status {
                     ByteReader columns = reader;
                     for (int column = 0; column < size.x * size.y; ++column) {
                         const ByteView cells = columns.take(size.z);
                         for (int z = 0; z < size.z; ++z) {
                             if (cells[z] != air) {
                                 TUFF_CHECK(take({column / size.y, column % size.y, z,
                                                  paletteColour(file, cells[z]), true, cells[z]}));
                             }
                         }
                     }
                     return {};
                 },
                 {},
                 file.last(paletteBytes)};
}

Format slabFormat(Format format, Result<Model> (*parse)(ByteView)) {
    if (!format.recognises) {
        format.recognises = [parse](const Source& source) { return parse(source.bytes()).has_value(); };
    }
    format.read = [parse](const ReadContext& context) {
        return parse(context.source.bytes()).and_then([&](const Model& model) {
            return documentOf(model, context);
        });
    };
    return format;
}

} // namespace

Result<SlabFile> parseSlabFile(ByteView file, Progress& progress) {
    for (const auto& [format, parse] :
         {std::pair("kv6", &parseKv6), std::pair("kvx", &parseKvx), std::pair("slab6-vox", &parseSlab6)}) {
        if (const Result<Model> model = parse(file)) {
            TUFF_TRY(read, build(*model, Palette::standard().defaultMaterial, progress));
            read.format = format;
            return read;
        }
    }
    return fail("this is no model of Slab6's");
}

Status checkSize(Int3 size) {
    if (!Box{Int3(0), Int3(longestSide + 1)}.contains(size) || std::int64_t{size.x} * size.y > mostColumns) {
        return fail("the model is {} by {} and {} tall, and may have at most {} voxels a side and {} columns",
                    size.x, size.y, size.z, groupDigits(longestSide), groupDigits(mostColumns));
    }
    return {};
}

} // namespace tuff::slab

void tuff::addSlabFormats(FormatRegistry& registry) {
    using namespace slab;
    registry.add(
        withWriter(slabFormat({"kv6", "Voxlap sprite", ".kv6", {}, startingWith(kv6Magic)}, parseKv6),
                   ParameterTable<NoParameters>(), writeKv6));
    registry.add(withWriter(
        slabFormat({"kvx", "Build engine model", ".kvx", {.colours = "256, of 6 bits a channel"}}, parseKvx),
        ParameterTable<NoParameters>(), writeKvx));
    registry.add(slabFormat({"slab6-vox", "Slab6 model", ".vox"}, parseSlab6));
}
