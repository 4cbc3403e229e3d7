#include "engine/document/pivot.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/magica/materials.hpp"
#include "engine/formats/voxedit/voxedit.hpp"
#include "engine/platform/buffered_file.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/volume_writer.hpp"

// A model holds a baked mesh, which Tuff passes over, and then runs of voxels: z fastest, then y, with x
// mirrored.
namespace tuff {
namespace voxedit {
namespace {

constexpr int oldestModel = 3;
constexpr int newestModel = 13;
constexpr int longestModelSide = 2048;
/// VoxEdit makes no larger model, although other programs read them.
constexpr int longestEditableSide = 256;
constexpr std::uint8_t noMaterial = 255;
constexpr std::size_t longestModelLayerName = 255;

/// The picture on one side of a block's template.
void skipSurface(ByteReader& reader, int version) {
    if (reader.u8() == 0) {
        return;
    }
    const auto [low, high] = reader.read<std::array<glm::uvec3, 2>>();
    const std::uint32_t axis = reader.u32() / 2 % 3;
    const glm::uvec2 size = version >= 10 ? reader.read<glm::uvec2>()
                                          : glm::uvec2((high - low)[(static_cast<int>(axis) + 1) % 3],
                                                       (high - low)[(static_cast<int>(axis) + 2) % 3]);
    reader.take(std::uint64_t{size.x} * size.y);
}

void skipTextures(ByteReader& reader, int version) {
    reader.u64();
    for (std::uint32_t left = version >= 11 || version == 3 ? 1 : reader.u32(); left > 0 && !reader.overrun();
         --left) {
        version >= 11 || version == 3 ? void() : void(readText(reader));
        if (version >= 6) {
            reader.take(reader.u32());
        }
        while (version < 6 && reader.u8() != 0) {
            reader.take(3);
        }
    }
}

void skipMeshes(ByteReader& reader, int version) {
    constexpr std::uint64_t quadBytes = 80;
    reader.take(version >= 8 && version <= 12 ? 16 : 0);
    for (std::uint32_t left = version >= 7 && version <= 12 ? reader.u32() : 1; left > 0 && !reader.overrun();
         --left) {
        skipTextures(reader, version);
        for (int side = 0; side < 6; ++side) {
            reader.take(quadBytes * reader.u32());
        }
    }
}

std::vector<PaletteEntry> readMaterials(ByteReader& reader, int version) {
    if (version >= 11) {
        reader.take(2048);
        for (int left = reader.u8(); left > 0; --left) {
            readText(reader);
            reader.u16();
        }
    }
    std::vector<PaletteEntry> materials(reader.u8());
    for (PaletteEntry& entry : materials) {
        const auto [blue, green, red, alpha] = reader.read<std::array<std::uint8_t, 4>>();
        const bool glows = version > 3 && reader.u8() != 0;
        entry = {glows ? "Glow" : "", {red, green, blue}, {.emission = glows ? 1.0F : 0.0F}};
    }
    return materials;
}

Result<Volume> readRuns(ByteReader& reader, Int3 size, const std::vector<PaletteEntry>& materials,
                        SurfaceEntries& surfaces, double& voxels) {
    VolumeWriter writer;
    std::int64_t at = 0;
    for (int length = reader.u8(); length > 0; at += length, length = reader.u8()) {
        const std::size_t index = reader.u8();
        if (index >= materials.size() || reader.overrun()) {
            continue;
        }
        if (static_cast<double>(at + length) > Box{Int3(0), size}.cellCount()) {
            return fail("the file is damaged: a run passes the end of the model");
        }
        TUFF_CHECK(checkListedVoxels(voxels += length));
        const Voxel voxel(surfaces.materialFor(materials[index]), materials[index].colour);
        for (std::int64_t i = at; i < at + length; ++i) {
            writer.setSparingly(Long3(size.x - 1 - i / size.z / size.y, i / size.z % size.y, i % size.z),
                                voxel);
        }
    }
    return writer.commit();
}

void writeRunsOfModel(BufferedFile& out, const Volume& volume, const Box& box,
                      const magica::IndexedColours& colours) {
    std::vector<Voxel> slice(std::size_t(box.size().y) * box.size().z);
    std::array<std::uint8_t, 2> run{};
    for (int x = box.max.x - 1; x >= box.min.x && !out.stopped(); --x) {
        volume.read(box.slab(0, x, x + 1), slice);
        forEachCell({Int3(0), Int3(box.size().z, box.size().y, 1)}, [&](Int3 cell) {
            const Voxel voxel = slice[cell.y + std::size_t(box.size().y) * cell.x];
            const auto index =
                static_cast<std::uint8_t>(voxel.solid() ? colours.indexOf(voxel) - 1 : noMaterial);
            if (run[0] == UINT8_MAX || (run[0] > 0 && run[1] != index)) {
                out.writeValue(std::exchange(run, {}));
            }
            run = {static_cast<std::uint8_t>(run[0] + 1), index};
        });
    }
    out.writeValue(run);
    out.writeValue(std::uint8_t{0});
}

void writeMaterials(BufferedFile& out, const Palette& palette) {
    const auto glows = [&](int id) { return palette.entries[id].surface.emission > 0; };
    for (const bool onlyGlow : {false, true}) {
        for (int id = 1; id <= Palette::size; ++id) {
            out.writeValue(Pixel{onlyGlow && !glows(id) ? Rgb() : palette.entries[id].colour});
        }
        out.writeValue(Pixel());
    }
    out.writeValue(std::array<std::uint8_t, 2>{0, Palette::size});
    for (int id = 1; id <= Palette::size; ++id) {
        const Rgb colour = palette.entries[id].colour;
        out.writeValue(std::array<std::uint8_t, 5>{colour.b, colour.g, colour.r, 255,
                                                   static_cast<std::uint8_t>(glows(id))});
    }
}

Result<Document> readModel(const ReadContext& context) {
    SurfaceEntries surfaces;
    double voxels = 0;
    TUFF_TRY(model, parseModel(context.source.bytes(), surfaces, voxels, context.progress));
    Document document{.palette = surfaces.finish(context.warnings)};
    const Int3 pivot = pivotNear(model.pivot);
    for (const Model::Part& part : model.layers) {
        document.layers.emplace(document.layers.begin(),
                                Layer{.id = document.takeLayerId(),
                                      .name = part.name.empty() ? "Model" : part.name,
                                      .content = VolumeContent{part.voxels},
                                      .visible = part.visible,
                                      .transform = {.offset = -(pivot >> 1)},
                                      .pivot = pivot,
                                      .pivotOnOrigin = pivot == Int3(0)});
    }
    return document;
}

} // namespace

Result<Model> parseModel(ByteView file, SurfaceEntries& surfaces, double& voxels, Progress& progress) {
    ByteReader reader(file);
    const int version = readVersion(reader, "VXM");
    if (version < oldestModel || version > newestModel) {
        return fail("this is not a VoxEdit model of version {} to {}", oldestModel, newestModel);
    }
    Int3 size = version >= 6 ? reader.read<Int3>() : Int3(0);
    Real3 pivot = version >= 5 ? reader.read<glm::vec3>() : glm::vec3(0.5, 0, 0.5);
    pivot.x = version <= 10 ? 1 - pivot.x : pivot.x;
    version >= 9 ? skipSurface(reader, version) : void();
    skipMeshes(reader, version);
    size = version >= 6 ? size : reader.read<Int3>();
    const std::vector<PaletteEntry> materials = readMaterials(reader, version);
    Model model{size, pivot * Real3(size), std::vector<Model::Part>(version >= 12 ? reader.u8() : 1)};
    if (!reader.overrun() &&
        (!Box{Int3(1), Int3(longestModelSide + 1)}.contains(size) || model.layers.empty() ||
         !glm::all(glm::lessThan(glm::abs(pivot), Real3(1000))))) {
        return fail("the model is over {} voxels a side, or the file is damaged",
                    groupDigits(longestModelSide));
    }
    for (Model::Part& layer : model.layers) {
        if (version >= 12) {
            layer.name = cleanText(readText(reader));
            layer.visible = reader.u8() != 0;
        }
        TUFF_TRY(volume, readRuns(reader, size, materials, surfaces, voxels));
        layer.voxels = volume;
        TUFF_CHECK(progress.status());
    }
    return reader.overrun() ? Result<Model>(fail("the file is cut short")) : model;
}

Status writeModel(const WriteContext& context) {
    TUFF_TRY(layers, flatLayersOf(context, UnseenLayers::Keep, longestModelLayerName));
    Box box;
    std::map<std::uint32_t, double> counts;
    for (const FlatLayer& layer : layers) {
        box = box.joined(layer.volume.bounds());
        countVoxels(layer.volume, counts);
    }
    box = box.empty() ? Box{Int3(0), Int3(1)} : box;
    const int longest = std::max({box.size().x, box.size().y, box.size().z});
    if (longest > longestModelSide || layers.size() > UINT8_MAX) {
        return fail(
            "a VoxEdit model has at most {} voxels a side, and {} layers; scale it down, or use <merge>",
            groupDigits(longestModelSide), UINT8_MAX);
    }
    TUFF_CHECK(checkListedVoxels(box.cellCount()));
    if (longest > longestEditableSide) {
        context.warnings.push_back(fmt::format(
            "made a model of over {} voxels a side, which VoxEdit itself may refuse", longestEditableSide));
    }
    TUFF_TRY(colours,
             magica::indexColours(counts, *context.document.palette, context.warnings, context.progress));
    if (std::ranges::any_of(counts, [&](const auto& counted) {
            const Surface& own =
                context.document.palette->entries[Voxel::fromBits(counted.first).material()].surface;
            return own != Surface{.emission = own.emission > 0 ? 1.0F : 0.0F};
        })) {
        context.warnings.emplace_back("left out roughness, metal, glass and the strength of a glow");
    }

    BufferedFile out(context.sink.main(), context.progress);
    out.write("VXMC");
    out.writeValue(box.size());
    const std::optional<Real3>& pivot = layers.back().pivot;
    out.writeValue(glm::vec3(pivot ? (*pivot - Real3(box.min)) / Real3(box.size()) : Real3(0.5, 0, 0.5)));
    // No template, and one level of detail with no texture and no quads. VoxEdit bakes them anew.
    out.writeValue(std::uint8_t{0});
    out.writeValue(std::array<std::uint32_t, 14>{0, 0, 0, 0, 1});
    writeMaterials(out, colours.palette);
    out.writeValue(static_cast<std::uint8_t>(layers.size()));
    for (const FlatLayer& layer : layers) {
        out.write(cleanText(layer.name) + '\0' + (layer.shown ? '\1' : '\0'));
        writeRunsOfModel(out, layer.volume, box, colours);
    }
    out.writeValue(std::uint8_t{0});
    return out.finish();
}

} // namespace voxedit

void addVoxEditFormats(FormatRegistry& registry) {
    const Keeps keeps{.layers = true, .hiddenLayers = true, .surfaces = true, .colours = "255"};
    registry.add(withLayerWriter(
        {"voxedit-vxm", "VoxEdit model", ".vxm", keeps, startingWith("VXM"), voxedit::readModel},
        voxedit::writeModel));
    registry.add({"voxedit-vxr", "VoxEdit rig", ".vxr", {}, startingWith("VXR"), voxedit::readRig});
}

} // namespace tuff
