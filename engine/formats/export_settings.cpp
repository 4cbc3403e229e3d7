#include "engine/formats/export_settings.hpp"

namespace tuff {
namespace {

constexpr const char* lastName = "export";
constexpr int settingsVersion = 1;

std::string optionsName(const Format& format) {
    return "export-" + format.name;
}

const Values& valuesOf(const Document& document, const std::string& attachment) {
    static const Values none;
    const auto found = document.workingState.find(attachment);
    return found == document.workingState.end() || found->second.version != settingsVersion
               ? none
               : found->second.values;
}

Document withPath(Document document, const Path& file, Path (*change)(const Path& path, const Path& folder)) {
    if (const auto* path = findValue<std::string>(valuesOf(document, lastName), "path")) {
        document.workingState[lastName].values["path"] =
            portableUtf8Of(change(pathFromUtf8(*path), folderOf(file)));
    }
    return document;
}

} // namespace

void rememberOptions(Attachments& workingState, const SaveRequest& request) {
    workingState[optionsName(*request.format)] = {settingsVersion, request.arguments};
}

void rememberExport(Attachments& workingState, const SaveRequest& request) {
    workingState[lastName] = {settingsVersion,
                              {{"format", request.format->name}, {"path", portableUtf8Of(request.path)}}};
    rememberOptions(workingState, request);
}

Values rememberedOptions(const Document& document, const Format& format) {
    Values options = valuesOf(document, optionsName(format));
    std::erase_if(options,
                  [&](const auto& option) { return !checkArguments(format.writeParameters, {option}); });
    return options;
}

std::optional<SaveRequest> lastExport(const Document& document, const FormatRegistry& formats) {
    const Values& values = valuesOf(document, lastName);
    const auto* name = findValue<std::string>(values, "format");
    const auto* path = findValue<std::string>(values, "path");
    const Format* format = name ? formats.find(*name) : nullptr;
    if (!path || !format || !format->write || format->name == nativeFormat ||
        extensionOf(*path) != format->extension) {
        return std::nullopt;
    }
    return SaveRequest{*path, format, rememberedOptions(document, *format)};
}

std::vector<const Format*> rememberedFormats(const Document& document, const FormatRegistry& formats) {
    const std::optional<SaveRequest> last = lastExport(document, formats);
    std::vector<const Format*> remembered;
    for (const Format& format : formats) {
        if (format.write && document.workingState.contains(optionsName(format))) {
            remembered.insert(last && last->format == &format ? remembered.begin() : remembered.end(),
                              &format);
        }
    }
    return remembered;
}

Document withExportRelativeTo(Document document, const Path& file) {
    return withPath(std::move(document), file, relativePath);
}

Document withExportResolvedFrom(Document document, const Path& file) {
    return withPath(std::move(document), file, resolvePath);
}

} // namespace tuff
