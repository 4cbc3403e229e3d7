#include "engine/formats/native_format.hpp"

#include "engine/formats/builtin_formats.hpp"
#include "engine/storage/container.hpp"
#include "engine/storage/document_file.hpp"
#include "engine/storage/salvage.hpp"

namespace tuff {
namespace {

Result<Document> readTuff(const ReadContext& context) {
    return decodeDocument(context.source.bytes(), context.warnings, context.progress);
}

Result<Document> readDamagedTuff(const ReadContext& context) {
    return salvageBytes(context.source.bytes(), context.warnings, context.progress);
}

Status writeTuff(const WriteContext& context, const NoParameters&) {
    return encodeDocument(
        context.document,
        [&file = context.sink.main()](ByteView bytes) {
            file.write(bytes);
            return file.status();
        },
        context.progress);
}

} // namespace

Result<LoadedDocument> salvageDocument(const FormatRegistry& registry, const Source& source,
                                       Progress& progress) {
    const Format lenient{.read = readDamagedTuff};
    TUFF_TRY(loaded, parseDocument(registry, source, progress, &lenient));
    loaded.format = registry.find(nativeFormat);
    return std::move(loaded);
}

Result<LoadedDocument> salvageFile(const FormatRegistry& registry, const Path& path, Progress& progress) {
    progress.start("Salvaging");
    TUFF_TRY(bytes, readFile(path));
    return salvageDocument(registry, Source(path, bytes), progress);
}

void addNativeFormat(FormatRegistry& registry) {
    registry.add(withWriter({std::string(nativeFormat),
                             "Tuff document",
                             ".tuff",
                             {.layers = true,
                              .hiddenLayers = true,
                              .surfaces = true,
                              .frames = true,
                              .tree = true,
                              .clips = true},
                             startingWith(native::magic),
                             readTuff},
                            ParameterTable<NoParameters>(), writeTuff));
}

} // namespace tuff
