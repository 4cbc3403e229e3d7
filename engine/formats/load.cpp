#include "engine/formats/load.hpp"

#include "engine/core/task.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/image/picture.hpp"
#include "engine/sprite/links/link.hpp"

namespace tuff {
namespace {

const Format* recognise(const FormatRegistry& registry, const Source& source) {
    auto found = std::ranges::find_if(
        registry, [&](const Format& format) { return format.recognises && format.recognises(source); });
    if (found == registry.end()) {
        // The reader that goes with the extension can say best what is wrong.
        found = std::ranges::find_if(registry, [&](const Format& format) {
            return format.read && !format.areaChooser && format.extension == extensionOf(source.path());
        });
    }
    return found == registry.end() ? nullptr : &*found;
}

std::vector<std::string> namesIn(const Document& document) {
    std::vector<std::string> names;
    std::ranges::transform(document.palette->entries, std::back_inserter(names), &PaletteEntry::name);
    forEachLayer(document.layers, [&](const Layer& layer) { names.push_back(layer.name); });
    return names;
}

Result<LoadedDocument> recogniseAndRead(const FormatRegistry& registry, const Source& source,
                                        Progress& progress, const Format* format,
                                        const AskForArguments& ask) {
    if (source.bytes().empty()) {
        return fail("the file is empty");
    }
    if (!format && textOf(source.bytes()).starts_with(swatchExchangeMagic)) {
        return swatchesAreNoPicture();
    }
    LoadedDocument loaded{.format = format ? format : recognise(registry, source)};
    if (!format && (!loaded.format || loaded.format->extension == ".png") &&
        !textOf(source.bytes()).starts_with(pngMagic) &&
        (looksLikePicture(source.bytes()) ||
         std::ranges::count(pictureExtensions(), extensionOf(source.path())) > 0)) {
        return notAModel();
    }
    if (std::optional<Failure> named = loaded.format ? std::nullopt : knownButUnreadable(source)) {
        return std::move(*named);
    }
    if (!loaded.format || !loaded.format->read) {
        return fail("this is {}; Tuff opens {}",
                    loaded.format ? "a " + loaded.format->title + " file, which cannot be opened"
                                  : "not a file that can be opened",
                    joinText(readableExtensions(registry), ", "));
    }
    TUFF_TRY(arguments, ask ? ask(*loaded.format) : Values());
    TUFF_TRY(document, loaded.format->read({source, progress, loaded.warnings, arguments}));
    TUFF_CHECK(progress.status());
    TUFF_CHECK(validate(document));
    if (loaded.format->name != nativeFormat) {
        warnOfUnreadableNames(namesIn(document), loaded.warnings);
    }
    loaded.companions = source.companions();
    loaded.statesVoxelSize = loaded.format->name == nativeFormat || arguments.contains("voxel_size");
    loaded.document =
        withExportResolvedFrom(withLinksResolvedFrom(std::move(document), source.path()), source.path());
    return loaded;
}

} // namespace

Result<LoadedDocument> parseDocument(const FormatRegistry& registry, const Source& source, Progress& progress,
                                     const Format* format, const AskForArguments& ask) {
    return inFile(utf8Of(source.path()), catchingExceptions([&] {
                      return recogniseAndRead(registry, source, progress, format, ask);
                  }));
}

Result<LoadedDocument> loadDocument(const FormatRegistry& registry, const Path& path, Progress& progress,
                                    const Format* format, const AskForArguments& ask) {
    if (const Path own = fileStandingFor(path); own != path) {
        return loadDocument(registry, own, progress, format, ask);
    }
    progress.start("Reading");
    TUFF_TRY(bytes, inFile(utf8Of(path), catchingExceptions([&] { return readFile(path); })));
    return parseDocument(registry, Source(path, bytes), progress, format, ask);
}

Path fileStandingFor(const Path& path) {
    return isFile(path / worldFileName) ? path / worldFileName : path;
}

void warnOfUnreadableNames(const std::vector<std::string>& names, Warnings& warnings) {
    const auto count = std::ranges::count_if(
        names, [](const std::string& name) { return name.find(replacementCharacter) != std::string::npos; });
    if (count > 0) {
        warnings.push_back(fmt::format("put {} for the letters of {} that are not in UTF-8",
                                       replacementCharacter, countOf(count, "name")));
    }
}

std::vector<std::string> readableExtensions(const FormatRegistry& registry) {
    std::vector<std::string> extensions;
    for (const Format& format : registry) {
        if (format.read && !format.areaChooser && std::ranges::count(extensions, format.extension) == 0) {
            extensions.push_back(format.extension);
        }
    }
    return extensions;
}

} // namespace tuff
