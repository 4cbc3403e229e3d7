#include "engine/core/text.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/pvox/index.hpp"
#include "engine/formats/pvox/material_ids.hpp"
#include "engine/volume/volume_writer.hpp"

// The scene data of Polyphase's Voxel3D: a box of material ids in runs, x fastest.
namespace tuff {
namespace {

constexpr int longestVoxel3dSide = 65'536;

struct Voxel3dHeader {
    Int3 size{0};
    std::uint32_t byteCount = 0;
};

Status checkSize(Int3 size) {
    if (!Box{Int3(1), Int3(longestVoxel3dSide + 1)}.contains(size) ||
        Box{Int3(0), size}.cellCount() > mostListedVoxels) {
        return fail("the box is {} by {} by {}, and must be 1 to {} a side, with at most {} cells", size.x,
                    size.y, size.z, groupDigits(longestVoxel3dSide), groupDigits(mostListedVoxels));
    }
    return {};
}

Result<Box> checkedBox(ByteView file) {
    ByteReader reader(file);
    const auto header = reader.read<Voxel3dHeader>();
    if (reader.overrun() || header.byteCount > reader.remaining()) {
        return fail("the file is cut short");
    }
    TUFF_CHECK(checkSize(header.size));
    const Box box{Int3(0), header.size};
    double cells = 0;
    for (std::size_t i = sizeof header; i < file.size(); i += 2) {
        cells += file[i];
    }
    if (header.byteCount != reader.remaining() || header.byteCount % 2 != 0 || cells != box.cellCount()) {
        return fail("the file is damaged: its runs do not fill its box exactly");
    }
    return box;
}

Result<Document> readVoxel3d(const ReadContext& context) {
    const ByteView file = context.source.bytes();
    TUFF_TRY(box, checkedBox(file));
    Document document{.palette = Shared(pvox::polyphasePalette())};
    VolumeWriter writer;
    context.progress.start("Reading", file.size() / 2);
    int index = 0;
    for (std::size_t i = sizeof(Voxel3dHeader); i < file.size() && !context.progress.cancelled(); i += 2) {
        const Voxel voxel = document.palette->voxel(file[i + 1]);
        for (int cell = index; voxel.solid() && cell < index + file[i]; ++cell) {
            writer.setSparingly(
                {cell % box.max.x, cell / box.max.x % box.max.y, cell / box.max.x / box.max.y}, voxel);
        }
        index += file[i];
        context.progress.advance();
    }
    document.layers.emplace_back(
        Layer{document.takeLayerId(), "Voxel3D", VolumeContent{writer.commit(), box}});
    return document;
}

struct Voxel3dOptions {
    pvox::IdSource ids = pvox::IdSource::Auto;
};

/// A single layer keeps its bounds, so that cells keep their coordinates.
Box boxFor(const Document& document, const FlatModel& flat) {
    const std::vector<PlacedVolume> placed = placeVisibleLayers(document);
    const std::optional<Box> bounds =
        placed.size() == 1 ? document.find(placed[0].owner)->asVolume()->bounds : std::nullopt;
    if (!bounds) {
        return flat.volume.empty() ? Box{Int3(0), Int3(1)} : flat.volume.bounds();
    }
    return placed[0].placement.boxCovering(*bounds, flat.voxelSize).joined(flat.volume.bounds());
}

Status writeVoxel3d(const WriteContext& context, const Voxel3dOptions& options) {
    TUFF_TRY(flat, flattenFor(context));
    const Box box = boxFor(context.document, flat);
    TUFF_CHECK(checkSize(box.size()));
    TUFF_TRY(volume, pvox::withStoredIds(flat.volume, *context.document.palette,
                                         {options.ids, pvox::polyphasePalette()}, context.warnings,
                                         context.progress));

    Bytes runs;
    std::vector<Voxel> slice(std::size_t(box.size().x) * box.size().y);
    context.progress.start("Writing", box.size().z);
    for (int z = box.min.z; z < box.max.z && !context.progress.cancelled(); ++z) {
        volume.read(box.slab(2, z, z + 1), slice);
        for (const Voxel voxel : slice) {
            if (runs.empty() || runs.back() != voxel.material() || runs.end()[-2] == UINT8_MAX) {
                runs.insert(runs.end(), {0, voxel.material()});
            }
            ++runs.end()[-2];
        }
        context.progress.advance();
    }
    context.sink.main().write(
        bytesOf(std::array{Voxel3dHeader{box.size(), static_cast<std::uint32_t>(runs.size())}}));
    context.sink.main().write(runs);
    return {};
}

} // namespace

void addVoxel3dFormat(FormatRegistry& registry) {
    const auto recognises = [](const Source& source) { return checkedBox(source.bytes()).has_value(); };
    registry.add(withWriter(
        {"voxel3d", "Polyphase Voxel3D", ".voxel3d", {.colours = "Polyphase's 255"}, recognises, readVoxel3d},
        ParameterTable<Voxel3dOptions>().add(&Voxel3dOptions::ids, pvox::idSourceParameter()), writeVoxel3d));
}

} // namespace tuff
