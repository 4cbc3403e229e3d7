#include "engine/core/task.hpp"
#include "engine/core/text.hpp"
#include "engine/core/text_encoding.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/formats/palette/parsers.hpp"
#include "engine/image/picture.hpp"

#include <algorithm>

// Tells which kind of palette a file is.
namespace tuff {
namespace {

using namespace std::string_view_literals;

bool hasControlBytes(std::string_view text) {
    return std::ranges::any_of(text, [](char byte) {
        return static_cast<unsigned char>(byte) < ' ' && "\t\r\n\x1a"sv.find(byte) == std::string_view::npos;
    });
}

/// Text may have the size of a colour table by chance, so it is tried first.
Result<palettes::Entries> parseWithoutSignature(ByteView file, std::string_view extension) {
    const std::string_view bytes = textOf(file);
    const bool tableSized = palettes::hasColourTableSize(file);
    if (extension == ".aco" || (extension != ".act" && !tableSized &&
                                (bytes.starts_with("\0\1"sv) || bytes.starts_with("\0\2"sv)))) {
        return palettes::parsePhotoshopSwatches(file);
    }
    if (extension == ".act") {
        return palettes::parseColourTable(file, false);
    }
    Result<palettes::Entries> listed = palettes::parseText(file, extension);
    if (listed && !listed->empty()) {
        return listed;
    }
    const Result<std::string> text = Source({}, file).text();
    const bool binary = !text || hasControlBytes(*text);
    // A table of light colours has no control bytes.
    if (tableSized &&
        (binary || (extension == ".pal" && !checkUtf8(bytes) && !asciiLower(*text).starts_with("jasc")))) {
        return palettes::parseColourTable(file, true);
    }
    if (binary) {
        return fail(
            "this is not a palette that can be read; Tuff reads {}, and a raw .pal must have 768 bytes",
            joinText(readablePaletteExtensions(), ", "));
    }
    return listed;
}

Result<palettes::Entries> parseAnyPalette(ByteView file, std::string_view extension) {
    const std::string_view bytes = textOf(file);
    if (bytes.starts_with(pngMagic)) {
        return palettes::parsePng(file);
    }
    if (bytes.starts_with(swatchExchangeMagic)) {
        return palettes::parseSwatchExchange(file);
    }
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8).starts_with("PAL ")) {
        return palettes::parseRiff(file);
    }
    // A colour table can start with any bytes, and a picture's signature may be only two.
    if (!palettes::hasColourTableSize(file) || (extension != ".act" && extension != ".pal")) {
        if (isAseprite(file)) {
            return palettes::parseAseprite(file);
        }
        if (looksLikePicture(file)) {
            return fail("only a PNG or an Aseprite picture can be a palette; save it as PNG");
        }
    }
    return parseWithoutSignature(file, extension);
}

/// A PNG may be a stack of slices, but as a palette it is a picture.
bool holdsModel(const FormatRegistry& formats, const Source& source) {
    return !textOf(source.bytes()).starts_with(pngMagic) &&
           std::ranges::any_of(formats, [&](const Format& format) {
               return format.read &&
                      ((format.recognises && format.recognises(source)) ||
                       (format.extension != ".png" && format.extension == extensionOf(source.path())));
           });
}

Result<LoadedPalette> readPaletteOrModel(const FormatRegistry& formats, const Path& path,
                                         Progress& progress) {
    TUFF_TRY(bytes, readFile(path));
    const Source source(path, bytes);
    const std::string extension = extensionOf(path);
    const Result<palettes::Entries> entries = parsePalette(bytes, extension);
    // Some models are recognised by little, so a palette that its name announces comes first.
    const bool announced = std::ranges::count(readablePaletteExtensions(), extension) > 0;
    if (!(announced && entries) && holdsModel(formats, source)) {
        Result<LoadedDocument> model = parseDocument(formats, source, progress);
        if (model) {
            return LoadedPalette{model->document.palette->listed(), {}, std::move(*model)};
        }
        if (!announced) {
            return Failure(model.error());
        }
    }
    return entries.map([](const palettes::Entries& all) { return LoadedPalette{all}; });
}

} // namespace

std::vector<std::string> readablePaletteExtensions() {
    return {".gpl", ".hex", ".txt", ".pal", ".act", ".aco", ".ase", ".aseprite", ".png"};
}

bool isPaletteFile(const FormatRegistry& formats, const Path& path) {
    const std::string extension = extensionOf(path);
    const bool mayBePicture = std::ranges::count(pictureExtensions(), extension) > 0;
    const bool mayBeModel = std::ranges::count(readableExtensions(formats), extension) > 0;
    const bool mayBePalette = std::ranges::count(readablePaletteExtensions(), extension) > 0;
    if (!mayBePalette || (!mayBePicture && !mayBeModel)) {
        return mayBePalette;
    }
    // The start of the file tells swatches from a sprite, and a list of colours from one of voxels.
    const std::string start(textOf(readFileStart(path, 1024)));
    return mayBePicture ? start.starts_with(swatchExchangeMagic)
                        : parsePalette(bytesOf(start.substr(0, start.rfind('\n'))), extension).has_value();
}

Result<std::vector<PaletteEntry>> parsePalette(ByteView file, std::string_view extension) {
    TUFF_TRY(entries, parseAnyPalette(file, extension));
    if (entries.empty() || entries.size() > palettes::mostColours) {
        return fail("the file has {} colours, so it is not a palette",
                    entries.empty() ? "no" : "more than " + groupDigits(palettes::mostColours));
    }
    return std::move(entries);
}

Result<LoadedPalette> loadPalette(const FormatRegistry& formats, const Path& path, Progress& progress) {
    TUFF_TRY(loaded, inFile(utf8Of(path),
                            catchingExceptions([&] { return readPaletteOrModel(formats, path, progress); })));
    if (!loaded.model || loaded.model->format->name != nativeFormat) {
        std::vector<std::string> names(loaded.entries.size());
        std::ranges::transform(loaded.entries, names.begin(), &PaletteEntry::name);
        warnOfUnreadableNames(names, loaded.warnings);
    }
    return std::move(loaded);
}

} // namespace tuff
