#include "ui/shell/files/sprite_import.hpp"

#include "engine/image/decoder_module.hpp"
#include "engine/sprite/hint_file.hpp"
#include "engine/sprite/link.hpp"
#include "engine/sprite/options.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/dialogs/hint_dialog.hpp"
#include "ui/viewport/commands/commands.hpp"

#include <QImage>

namespace tuff {
namespace {

auto reading(SpriteFiles files) {
    return [wanted = std::move(files)](Progress& progress) {
        return loadSources(wanted, decodeWithModule, progress);
    };
}

struct Loaded {
    SpriteSources sources;
    Result<HintRules> rules;
};

} // namespace

void SpriteImport::addCommands() {
    const auto linked = [this] {
        return linkedLayerAround(bench_.document().store.current(), bench_.document().activeLayer());
    };
    const Needs isLinked{
        {[=] { return linked() != LayerId::None; }, "Choose a layer that is linked to a picture"}};
    const auto rebuild = [=, this](bool otherPicture, bool ask = true) {
        const LayerId layer = linked();
        SpriteLink link =
            SpriteLink::of(*bench_.document().store.current().find(layer)).value_or(SpriteLink());
        Path& main = link.files[PictureRole::Main];
        if (const std::optional<Path> path = otherPicture ? askForPicture("Link to Picture", main) : main) {
            main = *path;
            continueWith({.options = link.options, .layer = layer}, reading(link.files), ask);
        }
    };
    Commands& commands = bench_.commands;
    commands.add({"file.import-sprite", "Import Sprite…", {"Ctrl+Shift+I"}, [this] {
                      if (const std::optional<Path> path = askForPicture("Import Sprite")) {
                          importFiles({*path});
                      }
                  }});
    commands.add({"sprite.options", "Sprite Options…", {}, [=] { rebuild(false); }, isLinked});
    commands.add(
        {"sprite.update", "Update Sprite from Picture", {}, [=] { rebuild(false, false); }, isLinked});
    commands.add({"sprite.relink", "Link to Another Picture…", {}, [=] { rebuild(true); }, isLinked});
    commands.add(runCommand(bench_, "sprite.unlink", "Unlink Sprite", {}, "unlink-sprite", {}, isLinked));
    commands.add({"hints", "Shape Hints…", {}, [this] { editRules(); }});
}

void SpriteImport::importFiles(const std::vector<Path>& paths) {
    for (const Path& path : paths) {
        continueWith({}, reading({{PictureRole::Main, path}}), paths.size() == 1);
    }
}

void SpriteImport::importImage(const QImage& image) {
    continueWith({}, [image](Progress&) -> Result<SpriteSources> {
        TUFF_CHECK(checkPixelCount(image.width(), image.height()));
        const QImage plain = image.convertToFormat(QImage::Format_RGBA8888);
        const auto* first = reinterpret_cast<const Pixel*>(plain.constBits());
        Picture picture{{{{plain.width(), plain.height(), {first, first + plain.width() * plain.height()}}}}};
        return SpriteSources{{PictureRole::Main, Shared(PictureFile::of(std::move(picture)))}};
    });
}

void SpriteImport::continueWith(const SpriteDraft& draft, const Read& read, bool ask) {
    jobs_.add<Loaded>(
        [read, hintFile = hintFile_](Progress& progress) -> Result<Loaded> {
            TUFF_TRY(sources, read(progress));
            return Loaded{sources, loadHintRules(hintFile)};
        },
        [this, next = draft, ask, number = bench_.documentNumber()](const Result<Loaded>& loaded) mutable {
            if (!loaded) {
                bench_.complain(loaded.error());
            }
            if (!loaded || number != bench_.documentNumber()) {
                return;
            }
            if (!loaded->rules) {
                bench_.complain(loaded->rules.error());
            }
            next.ownRules = loaded->rules.value_or(HintRules());
            for (const auto& [role, file] : loaded->sources) {
                next.sources.insert_or_assign(role, file);
            }
            recogniseSlices(*next.sources.at(PictureRole::Main), next.options);
            if (!ask) {
                bench_.cancelForm();
                bench_.document().runner.afterJobs([this, next] { bench_.run(next.call(bench_)); });
                return;
            }
            const auto editRulesOf = [this](const SpriteDraft& now) {
                if (editRules()) {
                    continueWith(now, reading({}));
                }
            };
            openSpriteForm(bench_, next, {std::bind_front(&SpriteImport::choosePicture, this), editRulesOf});
        });
}

std::optional<Path> SpriteImport::askForPicture(const std::string& title, const Path& beside) const {
    return askFileToOpen(&window_, title, beside.empty() ? files_.folder() : beside.parent_path(),
                         {{"Pictures", pictureExtensions()}});
}

void SpriteImport::choosePicture(const SpriteDraft& draft, PictureRole role) {
    const char* title = std::array{"", "Side View", "Top View", "Colour Map"}[static_cast<int>(role)];
    if (const std::optional<Path> path = askForPicture(title, draft.sources.at(PictureRole::Main)->path)) {
        continueWith(draft, reading({{role, *path}}));
    }
}

bool SpriteImport::editRules() {
    // A file that cannot be read is never written over.
    const Result<HintRules> rules = loadHintRules(hintFile_);
    const std::optional<HintRules> changed = rules ? askForHintRules(window_, *rules) : std::nullopt;
    const Status status = changed ? saveHintRules(*changed, hintFile_) : rules.map([](const HintRules&) {});
    if (!status) {
        showError(&window_, "The shape hints could not be changed", status.error());
    }
    return status && changed;
}

} // namespace tuff
