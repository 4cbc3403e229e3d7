#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/layered.hpp"
#include "engine/image/decoders.hpp"
#include "engine/sprite/shapes/slices.hpp"
#include "engine/sprite/sheets/sheet_cutting.hpp"
#include "engine/sprite/tidying.hpp"
#include "engine/storage/json.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"

namespace tuff {
namespace {

/// What pixels cannot hold: the place, the voxel size, the palette, and each colour's material.
constexpr const char* modelNote = "Tuff model";

std::uint32_t colourBits(Voxel voxel) {
    return Voxel(1, voxel.colour()).bits();
}

Result<Document> withModelNote(const Volume& volume, const Json& note, const Progress& progress) {
    const Palette palette = jsonPalette(note.at("palette"), Palette::standard());
    std::map<std::uint32_t, MaterialId> materials;
    for (const Json& pair : jsonArray(note.at("materials"))) {
        materials[Voxel(1, jsonColour(pair.at(0))).bits()] =
            static_cast<MaterialId>(jsonInteger(pair.at(1), 1, 255));
    }
    const auto withMaterial = [&](Voxel voxel) {
        const auto found = materials.find(colourBits(voxel));
        return Voxel(found == materials.end() ? palette.defaultMaterial : found->second, voxel.colour());
    };
    TUFF_TRY(voxels, mapVoxels(volume, withMaterial, progress));
    Document document = Document::withVolume(voxels);
    document.palette = Shared(palette);
    document.changeLayer(document.layers.front()->id, [&](Layer& layer) {
        layer.transform.offset = jsonPoint(note.at("origin"));
        layer.voxelSize = {jsonInteger(note.at("voxel_size_um"), 1, largestVoxelSize.micrometres)};
    });
    return document;
}

Result<Document> readSlices(const ReadContext& context) {
    TUFF_TRY(picture, decodePngPicture(context.source.bytes()));
    if (!picture.notes.contains(sliceSizeNote)) {
        return notAModel();
    }
    const Cutout sheet = cutOut(picture.frames.front().image, {}, 1);
    const Result<glm::ivec2> size = parseCellSize(picture.notes[sliceSizeNote]);
    if (!size || sheet.width % size->x != 0 || sheet.height % size->y != 0) {
        return fail("the picture no longer fits its slice size; import it as a sprite, and give the size");
    }
    TUFF_TRY(cells, cutByGrid(sheet, {*size}));
    std::vector<Cutout> slices;
    std::ranges::transform(cells, std::back_inserter(slices),
                           [&](const SheetCell& cell) { return partOf(sheet, cell.box); });
    TUFF_TRY(volume, stackSlices(std::move(slices)).build(context.progress));
    if (!picture.notes.contains(modelNote)) {
        return Document::withVolume(volume);
    }
    return readingJson(bytesOf(picture.notes[modelNote]),
                       [&](const Json& note) { return withModelNote(volume, note, context.progress); });
}

Status writeSlices(const WriteContext& context, const NoParameters&) {
    const Palette& palette = *context.document.palette;
    TUFF_TRY(flat, flattenFor(context));
    TUFF_TRY(image, drawSlices(flat.volume, context.progress));

    std::map<std::uint32_t, MaterialId> materials;
    Json listed = Json::array();
    std::size_t clashes = 0;
    for (const Voxel voxel : distinctVoxels(flat.volume)) {
        if (!materials.emplace(colourBits(voxel), voxel.material()).second) {
            ++clashes;
        } else if (voxel.material() != palette.defaultMaterial) {
            listed.push_back({hexColour(voxel.colour()), voxel.material()});
        }
    }
    if (clashes > 0) {
        context.warnings.push_back(
            fmt::format("kept one material for each colour, which changes {}", countOf(clashes, "kind")) +
            " of voxel");
    }
    const Box box = flat.volume.bounds();
    const Json note{{"origin", toJson(box.min)},
                    {"voxel_size_um", flat.voxelSize.micrometres},
                    {"palette", toJson(palette)},
                    {"materials", listed}};
    TUFF_TRY(png, encodePngWithNotes(
                      image, {{sliceSizeNote, fmt::format("{}x{}", box.size().x, box.size().z)},
                              {modelNote, note.dump(-1, ' ', true, Json::error_handler_t::replace)}}));
    context.sink.main().write(png);
    return {};
}

} // namespace

Failure notAModel() {
    return Failure(Error{.cause = "this is a picture",
                         .kind = Error::Kind::NotAModel,
                         .remedy = "make a model of it with tuff-cli sprite, or with File > Import Sprite"});
}

void addSlicesFormat(FormatRegistry& registry) {
    registry.add(withWriter(
        {"png-slices", "Slice stack", ".png", {.surfaces = true}, startingWith(pngMagic), readSlices},
        ParameterTable<NoParameters>(), writeSlices));
}

} // namespace tuff
