#include "tests/fuzz/parsers.hpp"

#include "engine/document/placement.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/native_format.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/generate/world/layout.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/image/decoders.hpp"
#include "engine/image/hdr/hdr_files.hpp"
#include "engine/sprite/hints/hint_rules.hpp"
#include "engine/sprite/shapes/slices.hpp"
#include "engine/sprite/sheets/atlas.hpp"
#include "engine/storage/journal/journal_file.hpp"

#include <fstream>

namespace tuff::test {
namespace {

/// What follows this in an input is the content of the file that goes with it.
constexpr std::string_view siblingMark = "\n=sibling=\n";

std::uint64_t voxelsIn(const Document& document) {
    std::uint64_t voxels = 0;
    for (const PlacedVolume& placed : placeVisibleLayers(document)) {
        voxels += placed.volume.solidCount();
    }
    return voxels;
}

/// The input has the siblings in this order, as far as it goes.
Parser modelParser(const char* name, const std::vector<const char*>& siblings = {}) {
    return [=](ByteView whole, const Path& scratch, Progress& progress) -> Result<std::uint64_t> {
        static const FormatRegistry formats = builtinFormats();
        const Format& format = *formats.find(name);
        const auto untilMark = [](std::string_view text) { return text.substr(0, text.find(siblingMark)); };
        const ByteView input = siblings.empty() ? whole : bytesOf(untilMark(textOf(whole)));
        std::string_view rest = textOf(whole.subspan(input.size()));
        for (const char* sibling : siblings) {
            std::filesystem::remove(scratch / sibling);
            if (!rest.empty()) {
                const std::string_view own = untilMark(rest.substr(siblingMark.size()));
                std::filesystem::create_directories((scratch / sibling).parent_path());
                std::ofstream(scratch / sibling, std::ios::binary) << own;
                rest.remove_prefix(siblingMark.size() + own.size());
            }
        }
        const Source source(scratch / ("a" + format.extension), input);
        for (const Format& other : formats) {
            std::ignore = other.recognises && other.recognises(source);
        }
        const auto coarse = [](const Format& own) {
            return own.assetKind ? Values{{"resolution", std::int64_t{8}}} : Values();
        };
        TUFF_TRY(loaded, parseDocument(formats, source, progress, &format, coarse));
        return voxelsIn(loaded.document);
    };
}

/// No mutation gets past a checksum, so an input may also be the sections unpacked: tag, length and content.
Result<Bytes> packed(ByteView input, std::string_view magic) {
    if (textOf(input).starts_with(magic)) {
        return Bytes(input.begin(), input.end());
    }
    Bytes file(magic.begin(), magic.end());
    appendValue(file, std::uint32_t{1});
    for (ByteReader reader(input); reader.remaining() > 0;) {
        const std::string_view tag = reader.text(4);
        const ByteView content = reader.take(reader.u32());
        if (reader.overrun()) {
            return fail("the input is cut short");
        }
        appendBytes(file, native::packSection(tag, content).value());
    }
    appendBytes(file, native::packSection(native::endTag, {}).value());
    return file;
}

/// Nor past zlib's, so what follows a mark is compressed, and put there after its length.
Parser treeParser(const char* name) {
    return [name](ByteView input, const Path& scratch, Progress& progress) {
        constexpr std::string_view packedMark = "\n=packed=\n";
        const std::size_t mark = std::min(textOf(input).find(packedMark), input.size());
        Bytes file(input.begin(), input.begin() + static_cast<std::ptrdiff_t>(mark));
        if (mark < input.size()) {
            const Bytes cells = deflated(input.subspan(mark + packedMark.size()), Wrapper::Zlib, 1);
            appendValue(file, static_cast<std::uint32_t>(cells.size()));
            appendBytes(file, cells);
        }
        return modelParser(name)(file, scratch, progress);
    };
}

Result<std::uint64_t> parseVengi(ByteView input, const Path& scratch, Progress& progress) {
    Bytes file{'V', 'E', 'N', 'G'};
    appendBytes(file, deflated(input, Wrapper::Zlib, 1));
    return modelParser("vengi")(textOf(input).starts_with("VENG") ? input : file, scratch, progress);
}

Result<std::uint64_t> parseNative(ByteView input, const Path& scratch, Progress& progress) {
    TUFF_TRY(file, packed(input, native::magic));
    return modelParser("tuff")(file, scratch, progress);
}

Result<std::uint64_t> parseDamaged(ByteView input, const Path& scratch, Progress& progress) {
    static const FormatRegistry formats = builtinFormats();
    TUFF_TRY(file, packed(input, native::magic));
    TUFF_TRY(salvaged, salvageDocument(formats, Source(scratch / "a.tuff", file), progress));
    return voxelsIn(salvaged.document);
}

/// No mutation gets past a PNG's checksums either, so an input is the slice size, the note on the model and a
/// width, each on its line, and then the pixels.
Result<std::uint64_t> parseSlices(ByteView input, const Path& scratch, Progress& progress) {
    ByteReader reader(input);
    const auto line = [&] {
        std::string text(reader.text(textOf(reader.rest()).find('\n')));
        reader.u8();
        return text;
    };
    const PictureNotes notes{{sliceSizeNote, line()}, {"Tuff model", line()}};
    Image image{parseNumber<std::uint8_t>(line()).value_or(0)};
    while (reader.remaining() >= sizeof(Pixel)) {
        image.pixels.push_back(reader.read<Pixel>());
    }
    image.height = image.width == 0 ? 0 : static_cast<int>(image.pixels.size()) / image.width;
    if (image.height == 0) {
        return fail("the input is cut short");
    }
    image.pixels.resize(std::size_t(image.width) * image.height);
    TUFF_TRY(png, encodePngWithNotes(image, notes));
    return modelParser("png-slices")(png, scratch, progress);
}

Result<std::uint64_t> parseJournal(ByteView input, const Path&, Progress& progress) {
    TUFF_TRY(file, packed(input, journalMagic));
    TUFF_TRY(state, readJournal(file, progress));
    return voxelsIn(state.document);
}

Result<std::uint64_t> parsePicture(ByteView input, const Path&, Progress& progress) {
    const auto noOthers = [](ByteView, const char*) { return fail("that is left to Qt"); };
    TUFF_TRY(picture, decodePicture(input, noOthers, progress));
    return picture.frames.size() * picture.frames.front().image.pixels.size();
}

Result<std::uint64_t> parseSettings(ByteView input, const Path&, Progress&) {
    const Result<GeneratorPreset> preset = parsePreset("a", textOf(input));
    const Status hints = parseHintRules(textOf(input)).map([](const HintRules&) {});
    return hints || parseAtlas(textOf(input))
               ? 1
               : preset.map([](const GeneratorPreset&) { return std::uint64_t{1}; });
}

/// A recipe that was read must also be read as Tuff writes it.
Result<std::uint64_t> parseWorld(ByteView input, const Path&, Progress&) {
    TUFF_TRY(recipe, parseRecipe(textOf(input)));
    TUFF_ASSERT(parseRecipe(formatRecipe(recipe, builtinGenerators())).has_value());
    TUFF_CHECK(layOut(recipe, builtinGenerators()));
    return 1;
}

} // namespace

const std::map<std::string, Parser>& parsers() {
    static const std::map<std::string, Parser> all{
        {"aos", modelParser("aos-vxl")},
        {"aseprite", parsePicture},
        {"binvox", modelParser("binvox")},
        {"bitmaps", parsePicture},
        {"gltf", modelParser("glb")},
        {"gox", modelParser("goxel-gox")},
        {"journal", parseJournal},
        {"kv6", modelParser("kv6")},
        {"kvx", modelParser("kvx")},
        {"magicavoxel", modelParser("magicavoxel-vox")},
        {"minecraft", modelParser("sponge-schem")},
        {"obj", modelParser("obj", {"a.mtl"})},
        {"palettes",
         [](ByteView input, const Path&, Progress&) {
             return parsePalette(input).map(
                 [](const std::vector<PaletteEntry>& entries) { return std::uint64_t{entries.size()}; });
         }},
        {"ply", modelParser("ply")},
        {"pvox", modelParser("pvox", {"a.pvox.json"})},
        {"qb", modelParser("qubicle-qb")},
        {"qbcl", treeParser("qubicle-qbcl")},
        {"qbt", treeParser("qubicle-qbt")},
        {"qef", modelParser("qubicle-qef")},
        {"radiance",
         [](ByteView input, const Path&, Progress& progress) {
             return decodeRadiance(input, progress).map([](const RgbeImage& image) {
                 return std::uint64_t{image.pixels.size()};
             });
         }},
        {"recipes", parseWorld},
        {"region", modelParser("minecraft-region")},
        {"salvage", parseDamaged},
        {"settings", parseSettings},
        {"slab6", modelParser("slab6-vox")},
        {"slices", parseSlices},
        {"stl", modelParser("stl")},
        {"tuff", parseNative},
        {"vengi", parseVengi},
        {"voxel3d", modelParser("voxel3d")},
        {"vxl", modelParser("voxlap-vxl")},
        {"vxm", modelParser("voxedit-vxm")},
        {"vxr", modelParser("voxedit-vxr", {"a.vxm", "a.wave.vxa"})},
        {"world", modelParser("minecraft-world", {"region/r.0.0.mca"})}};
    return all;
}

} // namespace tuff::test
