#include "ui/shell/files/sprite_watcher.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/image/decoder_module.hpp"
#include "engine/operations/changed_pictures.hpp"
#include "ui/shell/window/qt_text.hpp"

namespace tuff {

SpriteWatcher::SpriteWatcher(Editor& editor, BackgroundJobs& jobs) : editor_(editor), jobs_(jobs) {
    // A save is several events, and may take the file away for a moment.
    constexpr std::chrono::milliseconds quietTime(150);
    timer_.setSingleShot(true);
    timer_.setInterval(quietTime);
    QObject::connect(&timer_, &QTimer::timeout, [this] { check(); });
    QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, [this] { timer_.start(); });
    // Other files of a busy folder must not put the check off for ever.
    QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged,
                     [this] { busy() ? void() : timer_.start(); });
}

void SpriteWatcher::follow(const Path& file) {
    file_ = file;
    const Document& document = editor_.document().store.current();
    if (const int number = editor_.workspace.documentNumber();
        std::exchange(documentNumber_, number) != number) {
        seen_.clear();
        links_.clear();
        trusted_.clear();
    } else if (followed_ == document.layers) {
        return;
    }
    followed_ = document.layers;
    std::map<LayerId, SpriteFiles> links;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const std::optional<SpriteLink> link = SpriteLink::of(layer)) {
            links[layer.id] = link->files;
            if (seen_.contains(layer.id) && seen_[layer.id].locked && checkUnlocked(layer)) {
                seen_.erase(layer.id);
                timer_.start();
            }
        }
    });
    if (links != links_) {
        std::erase_if(seen_, [&](const auto& seen) {
            return !links.contains(seen.first) || links[seen.first] != links_[seen.first];
        });
        std::erase_if(editor_.document().pictureProblems,
                      [&](const auto& problem) { return !seen_.contains(problem.first); });
        links_ = std::move(links);
        timer_.start();
    }
}

/// A file that is replaced by a rename drops out of the watch, so its folder is watched too.
void SpriteWatcher::watch() {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty()) {
        watcher_.removePaths(old);
    }
    for (const auto& [layer, files] : links_) {
        for (const auto& [role, path] : files) {
            int levels = 0;
            for (Path place = path; levels < 2 && place.has_relative_path(); place = place.parent_path()) {
                if (pathExists(place)) {
                    watcher_.addPath(pathToQt(place));
                    levels += place == path ? 1 : 2;
                }
            }
        }
    }
}

void SpriteWatcher::check() {
    if (editing()) {
        timer_.start();
        return;
    }
    watch();
    for (const auto& link : links_) {
        const auto read = [files = link.second, known = seen_[link.first].stamps](Progress& progress) {
            Reading reading;
            for (const auto& [role, path] : files) {
                reading.stamps.push_back(statusOf(path));
            }
            if (reading.stamps != known) {
                reading.sources = loadSources(files, decodeWithModule, progress);
            }
            return reading;
        };
        jobs_.add<Reading>(read, [this, link, number = documentNumber_](const Result<Reading>& reading) {
            if (reading && number == editor_.workspace.documentNumber()) {
                take(link.first, link.second, *reading);
            }
        });
    }
}

void SpriteWatcher::take(LayerId layer, const SpriteFiles& files, const Reading& reading) {
    const Layer* found = editor_.document().store.current().find(layer);
    const std::optional<SpriteLink> link = found ? SpriteLink::of(*found) : std::nullopt;
    if (!link || link->files != files || !reading.sources) {
        return;
    }
    if (editing()) {
        timer_.start();
        return;
    }
    Seen& seen = seen_[layer];
    seen.stamps = reading.stamps;
    const Result<SpriteSources>& sources = *reading.sources;
    const std::string problem = sources ? ""
                                        : fmt::format("{}: {}", utf8Of(Path(sources.error().file).filename()),
                                                      sources.error().text());
    std::map<LayerId, std::string>& problems = editor_.document().pictureProblems;
    sources ? void(problems.erase(layer)) : void(problems[layer] = cleanText(problem));
    editor_.workspace.wake();
    if (std::exchange(seen.problem, problem) != problem && !sources) {
        editor_.workspace.messages.inform(
            cleanText(fmt::format("\"{}\" stays as it is. {}", found->name, problem)), Notice::Kind::Problem);
    }
    if (!sources) {
        return;
    }
    const std::uint64_t fingerprint = fingerprintOf(*sources);
    const std::optional<std::uint64_t> last = std::exchange(seen.fingerprint, fingerprint);
    if (fingerprint == link->fingerprint || last == link->fingerprint) {
        trusted_.insert(files);
    }
    if (fingerprint == last || fingerprint == link->fingerprint) {
        return;
    }
    seen.locked = !checkUnlocked(*found);
    if (seen.locked) {
        editor_.workspace.messages.inform(fmt::format(
            "The picture of \"{}\" has changed. It will follow once it is unlocked", found->name));
    } else if (!last && editor_.document().store.history().nextRedo()) {
        // Undo has brought the link back, and an update now would end what can be redone.
        editor_.workspace.messages.inform(
            fmt::format("The picture of \"{}\" has changed. The Layer menu updates it", found->name));
    } else if (!trusted_.contains(files) && !mayFollowUnasked(file_, files)) {
        editor_.workspace.messages.inform(
            cleanText(fmt::format("\"{}\" is linked to {}, which has changed and is outside this "
                                  "project. The Layer menu updates it",
                                  found->name, utf8Of(files.at(PictureRole::Main)))),
            Notice::Kind::Problem);
    } else {
        // An error, or a warning, takes this notice's place.
        editor_.workspace.messages.inform(fmt::format("Updated \"{}\" from its picture", found->name));
        editor_.workspace.run(
            {"rebuild-sprite", {layer}, link->options, Shared(OperationInput{.pictures = *sources})});
    }
}

/// An update must not pull the document from under the user's hands.
bool SpriteWatcher::editing() const {
    const OperationRunner& runner = editor_.document().runner;
    return runner.editing() || runner.hasJobs() || editor_.modes.modal();
}

} // namespace tuff
