#include "app/cli/files.hpp"
#include "engine/parameters/arguments.hpp"

// Writes a command's output, and keeps it from replacing what the command has read.
namespace tuff::cli {

Status checkNotAmong(const std::vector<Path>& inputs, const Path& output) {
    const bool read = std::ranges::any_of(inputs, [&](const Path& input) { return sameFile(input, output); });
    return read ? wouldReplaceInput(output, "this command reads it") : Status();
}

Status checkNotInput(const Files& files, const Path& output) {
    TUFF_CHECK(checkNotAmong({files.input}, output));
    return checkNotAmong(files.alsoRead, output);
}

bool takesOptions(const Format& format, const TypedOptions& options) {
    return std::ranges::all_of(
        options, [&](const auto& option) { return namesParameter(format.writeParameters, option.first); });
}

Result<const Format*> outputFormat(const Files& files, const Toolbox& toolbox, const Document& document) {
    if (!files.to.empty()) {
        return formatNamed(toolbox.formats, files.to, Direction::Write);
    }
    TUFF_TRY(usual, formatForWriting(toolbox.formats, files.output, document));
    // Among formats that share an extension, the options can say which is meant.
    const auto suits = [&](const Format& format) {
        return format.write && format.extension == usual->extension &&
               takesOptions(format, files.formatOptions);
    };
    const auto other = std::ranges::find_if(toolbox.formats, suits);
    return suits(*usual) || other == toolbox.formats.end() ? usual : &*other;
}

Result<Writer> writerFor(const Files& files, const Toolbox& toolbox, const Document& document) {
    TUFF_TRY(format, outputFormat(files, toolbox, document));
    for (const auto& option : files.formatOptions) {
        const auto readsWith = [&](const Format& any) {
            return namesParameter(any.readParameters, option.first);
        };
        const auto writesWith = [&](const Format& any) {
            return namesParameter(any.writeParameters, option.first);
        };
        if (std::ranges::any_of(toolbox.formats, readsWith) &&
            std::ranges::none_of(toolbox.formats, writesWith)) {
            return failUsage("<{}> does not apply to this kind of input", option.first);
        }
    }
    TUFF_TRY(arguments, parseOptions(format->writeParameters, files.formatOptions, format->name));
    return Writer{format, arguments};
}

Status saveOutput(const Files& files, Terminal& terminal, const Document& document, const Writer& writer,
                  const LoadedDocument* input, Pivots pivots) {
    SaveRequest save{files.output, writer.format, writer.arguments, files.strict,
                     files.backup.value_or(false)};
    if (input && input->format) {
        save.inputs = {{files.input, input->format, input->warnings}};
    }
    if (files.backup.value_or(true) && replacesWork(save)) {
        save.keepVersion = VersionKind::Saved;
    }
    save.readBackPivots = pivots;
    const bool inPlace = !save.inputs.empty() && sameFile(files.input, files.output);
    save.mayReplace = [&](const std::vector<Path>& written) -> Status {
        for (const Path& file : written) {
            TUFF_CHECK(inPlace && file == files.output ? Status() : checkNotInput(files, file));
            TUFF_CHECK(input && !inPlace ? checkNotAmong(input->companions, file) : Status());
        }
        if (files.noteWritten) {
            files.noteWritten(written);
        }
        return {};
    };
    TUFF_TRY(losses, saveDocument(document, save, Terminal::progress()));
    terminal.warn(files.output, losses);
    return {};
}

} // namespace tuff::cli
