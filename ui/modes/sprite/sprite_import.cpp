#include "ui/modes/sprite/sprite_import.hpp"

#include "engine/image/decoder_module.hpp"
#include "engine/sprite/hints/hint_file.hpp"
#include "engine/sprite/links/link.hpp"
#include "ui/modes/sprite/sprite_mode.hpp"

#include <utility>

namespace tuff {
namespace {

using ReadPictures = std::function<Result<SpriteSources>(Progress&)>;

ReadPictures readingPictures(SpriteFiles files) {
    return [wanted = std::move(files)](Progress& progress) {
        return loadSources(wanted, decodeWithModule, progress);
    };
}

ReadPictures readingNewPicture(const Path& path) {
    return [path](Progress& progress) {
        return loadSources(withAtlasBeside({{PictureRole::Main, path}}), decodeWithModule, progress);
    };
}

struct SpriteFilesRead {
    SpriteSources sources;
    Result<HintRules> rules;
};

/// Reads pictures and the user's rules. `use` is called unless that fails, or the document has gone.
void readSpriteFiles(Editor& editor, Desktop& desktop, const ReadPictures& read,
                     const std::function<void(const SpriteSources&, const HintRules&)>& use) {
    Workspace& workspace = editor.workspace;
    desktop.jobs().add<SpriteFilesRead>(
        [read,
         hintFile = desktop.settingsFolder() / hintFileName](Progress& progress) -> Result<SpriteFilesRead> {
            TUFF_TRY(sources, read(progress));
            return SpriteFilesRead{sources, loadHintRules(hintFile)};
        },
        [&workspace, use, number = workspace.documentNumber()](const Result<SpriteFilesRead>& files) {
            if (!files) {
                workspace.messages.report(files.error());
            } else if (number == workspace.documentNumber()) {
                use(files->sources, files->rules.value_or(HintRules()));
                if (!files->rules) {
                    workspace.messages.report(files->rules.error());
                }
            }
        });
}

/// A new picture that is plainly a sheet starts as one, unless an atlas or a rule says what it is.
Values startingOptions(const SpriteRequest& request) {
    const PictureFile& file = *request.sources.at(PictureRole::Main);
    const Result<SettledSprite> settled = request.settled();
    const bool open = request.layer == LayerId::None && settled &&
                      settled->options.as == SpriteOptions::Kind::Sprite && !settled->options.cell &&
                      !settled->options.gaps && !settled->sources.contains(PictureRole::Atlas);
    return open && file.sheet && file.sheet->apart ? optionsForSheet(*file.sheet) : request.options;
}

enum class SpriteOptionsFrom { Form, Request };

void importSprite(Editor& editor, Desktop& desktop, const SpriteRequest& start, const ReadPictures& read,
                  SpriteOptionsFrom from) {
    readSpriteFiles(editor, desktop, read,
                    [&editor, &desktop, request = start, from](const SpriteSources& sources,
                                                               const HintRules& rules) mutable {
                        request.sources = sources;
                        request.ownRules = rules;
                        request.options = startingOptions(request);
                        if (from == SpriteOptionsFrom::Form) {
                            editor.modes.enter<SpriteMode>(std::ref(editor), std::ref(desktop), request);
                        } else {
                            editor.workspace.runAfterJobs(request.call(editor.document().activeLayer()));
                        }
                    });
}

void giveToSpriteMode(Editor& editor, Desktop& desktop, std::uint64_t generation, SpriteFiles files) {
    readSpriteFiles(editor, desktop, readingPictures(std::move(files)),
                    [&editor, generation](const SpriteSources& sources, const HintRules& rules) {
                        if (auto* mode = editor.modes.as<SpriteMode>();
                            mode && generation == editor.modes.generation()) {
                            mode->takeFiles(sources, rules);
                        }
                    });
}

std::optional<Path> askForPicture(Desktop& desktop, const std::string& title, const Path& folder = {}) {
    return desktop.askFileToOpen(title, {"Pictures", pictureExtensions()}, folder);
}

} // namespace

void importSpriteFiles(Editor& editor, Desktop& desktop, const std::vector<Path>& paths) {
    for (const Path& path : paths) {
        importSprite(editor, desktop, {}, readingNewPicture(path),
                     paths.size() == 1 ? SpriteOptionsFrom::Form : SpriteOptionsFrom::Request);
    }
}

void importSpriteImage(Editor& editor, Desktop& desktop, const std::function<Result<Image>()>& decode) {
    const auto read = [decode](Progress&) -> Result<SpriteSources> {
        TUFF_TRY(image, decode());
        return SpriteSources{{PictureRole::Main, Shared(PictureFile::of(Picture{{{std::move(image)}}}))}};
    };
    importSprite(editor, desktop, {}, read, SpriteOptionsFrom::Form);
}

void chooseSpritePicture(Editor& editor, Desktop& desktop, PictureRole role, const char* title,
                         const Path& folder) {
    const std::uint64_t generation = editor.modes.generation();
    if (const std::optional<Path> path = askForPicture(desktop, title, folder)) {
        giveToSpriteMode(editor, desktop, generation, {{role, *path}});
    }
}

void editSpriteRules(Editor& editor, Desktop& desktop) {
    const std::uint64_t generation = editor.modes.generation();
    if (const Command* edit = editor.workspace.commands.find("hints")) {
        edit->run();
        giveToSpriteMode(editor, desktop, generation, {});
    }
}

void addSpriteMode(Editor& editor, Desktop& desktop) {
    const auto linked = [&editor] {
        return linkedLayerAround(editor.document().store.current(), editor.document().activeLayer());
    };
    const Preconditions isLinked{
        {[=] { return linked() != LayerId::None; }, "Choose a layer that is linked to a picture"}};
    const auto rebuild = [=, &editor, &desktop](bool otherPicture, SpriteOptionsFrom from) {
        const LayerId layer = linked();
        SpriteLink link =
            SpriteLink::of(*editor.document().store.current().find(layer)).value_or(SpriteLink());
        Path& main = link.files[PictureRole::Main];
        if (const std::optional<Path> path =
                otherPicture ? askForPicture(desktop, "Link to Picture", main.parent_path()) : main) {
            main = *path;
            // An atlas belongs to one picture.
            const bool hadAtlas = otherPicture && link.files.erase(PictureRole::Atlas) > 0;
            const auto read = [files = link.files, hadAtlas](Progress& progress) {
                return loadSources(hadAtlas ? withAtlasBeside(files) : files, decodeWithModule, progress);
            };
            importSprite(editor, desktop, {.options = link.options, .layer = layer}, read, from);
        }
    };
    Commands& commands = editor.workspace.commands;
    commands.add({"file.import-sprite", "Import Sprite…", {"Ctrl+Shift+I"}, [&] {
                      if (const std::optional<Path> path = askForPicture(desktop, "Import Sprite")) {
                          importSpriteFiles(editor, desktop, {*path});
                      }
                  }});
    commands.add({"sprite.options",
                  "Sprite Options…",
                  {},
                  [=] { rebuild(false, SpriteOptionsFrom::Form); },
                  isLinked});
    commands.add({"sprite.update",
                  "Update Sprite from Picture",
                  {},
                  [=] { rebuild(false, SpriteOptionsFrom::Request); },
                  isLinked});
    commands.add({"sprite.relink",
                  "Link to Another Picture…",
                  {},
                  [=] { rebuild(true, SpriteOptionsFrom::Form); },
                  isLinked});
    commands.add(
        {"sprite.unlink", "Unlink Sprite", {}, [&editor] { editor.run("unlink-sprite"); }, isLinked});
}

} // namespace tuff
