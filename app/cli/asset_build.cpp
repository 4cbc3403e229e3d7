#include "app/cli/build_record.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/folders.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/remembered_states.hpp"
#include "engine/operations/picture_input.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <thread>

// `convert` for a folder, and for whatever it watches.

namespace tuff::cli {
namespace {

class AssetBuild {
public:
    struct Tally {
        std::size_t converted = 0;
        std::size_t upToDate = 0;
        std::size_t failed = 0;
    };

    /// `format` is null if the input is one file.
    AssetBuild(const BuildCommand& command, const Format* format, const Toolbox& toolbox, Terminal& terminal)
        : command_(command), format_(format), toolbox_(toolbox), terminal_(terminal),
          record_(format ? Path(command.files.output) : Path(command.files.output).parent_path() / "."),
          failures_(record_), settings_(describeSettings()) {
        if (format && !command.force) {
            record_.load();
        }
    }

    /// Converts what is not up to date. A file that has failed is tried again once it has changed.
    Result<Tally> run() {
        TUFF_TRY(pairs, listFiles());
        Tally tally;
        for (const FilePair& pair : pairs) {
            TUFF_CHECK(Terminal::progress().status());
            const std::uint64_t recipe = recipeOf(pair.input);
            if (record_.isUpToDate(pair.output, recipe)) {
                ++tally.upToDate;
            } else if (!failures_.isUpToDate(pair.output, recipe)) {
                TUFF_TRY(converted, convert(pair, recipe));
                ++(converted ? tally.converted : tally.failed);
            }
        }
        return tally;
    }

private:
    Result<std::vector<FilePair>> listFiles() const {
        const Files& files = command_.files;
        if (!format_) {
            return std::vector<FilePair>{{files.input, files.output}};
        }
        // Meshes, pictures and text beside models are mostly their exports, textures and licences.
        TUFF_TRY(asked, formatNamed(toolbox_.formats, files.from, Direction::Read));
        return pairFiles(files.input, files.output, format_->extension, [&, only = asked](const Path& file) {
            return std::ranges::any_of(toolbox_.formats, [&](const Format& format) {
                return format.extension == extensionOf(file) &&
                       (only ? &format == only
                             : format.read && !format.assetKind && !isPictureFile(file) &&
                                   format.extension != ".txt" && !format.areaChooser);
            });
        });
    }

    std::string describeSettings() const {
        const Files& files = command_.files;
        std::string text = fmt::format("{} {} {} {} {} {}\n", version(), files.from, files.to, files.strict,
                                       files.salvage, command_.stored);
        for (const auto& [name, value] : files.formatOptions) {
            text += fmt::format("{}={}\n", name, value);
        }
        for (const Plugin& plugin : toolbox_.plugins) {
            text += fmt::format("{}\n", versionOf(plugin.path).value_or(FileVersion()).contentHash);
        }
        return text;
    }

    /// The editor may remember newer options for a file than the file itself holds.
    std::uint64_t recipeOf(const Path& input) {
        std::string text = settings_ + utf8Of(input.filename());
        std::optional<FileVersion>& known = versions_[input];
        known = command_.stored ? versionOf(input, known) : std::nullopt;
        const Document remembered{
            .workingState =
                known ? recallState(input, known->contentHash, toolbox_.formats).value_or(Attachments())
                      : Attachments()};
        for (const Format* format : rememberedFormats(remembered, toolbox_.formats)) {
            text += "\n" + format->name;
            for (const auto& [name, value] : rememberedOptions(remembered, *format)) {
                text += fmt::format(" {}={}", name, formatValue(value));
            }
        }
        return hashBytes(bytesOf(text));
    }

    /// A document that the user has worked on since is no mere output.
    Status checkNotEdited(const Path& output) {
        return extensionOf(output) == ".tuff" && record_.hasChanged(output)
                   ? inFile<void>(
                         utf8Of(output),
                         fail("it has been edited since it was converted, and so stays; <force> replaces it"))
                   : Status();
    }

    Result<bool> convert(const FilePair& pair, std::uint64_t recipe) {
        ConvertCommand one{command_.files, command_.stored};
        one.files.input = utf8Of(pair.input);
        one.files.output = utf8Of(pair.output);
        // Taken first, so that a save during the export counts as a change.
        BuildRecord::Fingerprints files = record_.fingerprintsOf({pair.input});
        one.files.noteRead = [&](const std::vector<Path>& read) {
            files.merge(record_.fingerprintsOf(read));
        };
        std::vector<Path> written;
        one.files.noteWritten = [&](const std::vector<Path>& paths) { written = paths; };
        TUFF_TRY(converted, goOnAfter(checkNotEdited(pair.output).and_then([&] {
                     return runConvert(one, toolbox_, terminal_);
                 }),
                                      terminal_));
        if (!converted) {
            failures_.note(pair.output, recipe, files);
            return false;
        }
        if (format_ && pair.output.stem() != pair.input.stem()) {
            terminal_.warn(one.files.input,
                           {"its output keeps its extension, as another file has the same name"});
        }
        BuildRecord::Fingerprints all = record_.fingerprintsOf(written);
        all.merge(files);
        record_.note(pair.output, recipe, all);
        TUFF_CHECK(format_ ? record_.save() : Status());
        TUFF_CHECK(terminal_.quiet()
                       ? Status()
                       : terminal_.printLine(fmt::format("{} -> {}\n", cleanText(one.files.input),
                                                         cleanText(one.files.output))));
        return true;
    }

    const BuildCommand& command_;
    const Format* format_;
    const Toolbox& toolbox_;
    Terminal& terminal_;
    BuildRecord record_;
    BuildRecord failures_;
    std::string settings_;
    std::map<Path, std::optional<FileVersion>> versions_;
};

/// Ends, with no error, at Ctrl+C.
Status watch(AssetBuild& build, Terminal& terminal) {
    constexpr std::chrono::milliseconds interval(300);
    for (std::string lastProblem; !Terminal::progress().cancelled(); std::this_thread::sleep_for(interval)) {
        Terminal::progress().start("Watching");
        // A folder may be away for a moment, as during a checkout.
        const Result<AssetBuild::Tally> tally = build.run();
        const std::string problem = tally || Terminal::progress().cancelled() ? "" : tally.error().message();
        if (std::exchange(lastProblem, problem) != problem && !problem.empty()) {
            terminal.complain(tally.error());
        }
    }
    return {};
}

Result<const Format*> checkFolders(Files files, const Toolbox& toolbox) {
    files.to = files.to.empty() ? "glb" : files.to;
    TUFF_TRY(format, formatForFolder(files, toolbox));
    TUFF_TRY(asked, formatNamed(toolbox.formats, files.from, Direction::Read));
    if (sameFile(files.input, files.output) &&
        (asked ? asked->extension == format->extension : isEditable(*format))) {
        return inFile<const Format*>(
            files.output, failUsage("the outputs would be taken for inputs; choose another folder for them"));
    }
    return format;
}

} // namespace

Status runBuild(const BuildCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const bool folder = isFolder(fileStandingFor(command.files.input));
    if (!folder && !command.watch) {
        return runConvert(command, toolbox, terminal);
    }
    TUFF_TRY(format, folder ? checkFolders(command.files, toolbox) : nullptr);
    AssetBuild build(command, format, toolbox, terminal);
    TUFF_TRY(tally, build.run());
    const std::size_t all = tally.converted + tally.upToDate + tally.failed;
    if (all == 0 && !command.watch) {
        return inFile<void>(command.files.input,
                            fail("the folder has no voxel files; for meshes, name their format with --from"));
    }
    TUFF_CHECK(terminal.quiet() ? Status()
                                : terminal.printLine(fmt::format(
                                      "{} converted, {} up to date{}\n", tally.converted, tally.upToDate,
                                      command.watch ? "; watching until Ctrl+C" : "")));
    if (command.watch) {
        return watch(build, terminal);
    }
    return tally.failed == 0 ? Status()
                             : inFile<void>(command.files.input, fail("{} of {} could not be converted",
                                                                      tally.failed, countOf(all, "file")));
}

} // namespace tuff::cli
