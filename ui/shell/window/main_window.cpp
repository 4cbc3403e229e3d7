#include "ui/shell/window/main_window.hpp"

#include "engine/formats/palette/palette_file.hpp"
#include "engine/generate/preset_files.hpp"
#include "engine/platform/memory.hpp"
#include "engine/sprite/hint_file.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/dialogs/recovery_dialog.hpp"
#include "ui/shell/files/recipe_commands.hpp"
#include "ui/shell/files/side_files.hpp"
#include "ui/shell/manual/manual_window.hpp"
#include "ui/shell/window/application.hpp"
#include "ui/shell/window/command_list.hpp"
#include "ui/shell/window/generating.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/viewport/commands/commands.hpp"

#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QMimeData>

namespace tuff {
namespace {

std::vector<Path> filesIn(const QMimeData& data) {
    std::vector<Path> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.push_back(toPath(url.toLocalFile()));
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(Application& application)
    : application_(application), bench_(
                                     application.operations, [this] { wake(); }, application.generators),
      jobs_([this] { wake(); }),
      files_(*this, bench_, viewport_, application.formats, application.settings, jobs_,
             [this]() -> DocumentFiles& { return application_.newWindow().files(); }),
      export_({*this, bench_, jobs_, files_}, application.formats, application.settings),
      clipboard_(bench_, viewport_, application.formats, jobs_, files_),
      sprites_(*this, bench_, jobs_, files_, application.settings.folder() / hintFileName),
      scripting_({*this, bench_, jobs_, files_}, *this, application, application.settings,
                 [this] { wake(); }),
      plugins_({*this, bench_, jobs_, files_}, application.plugins, export_, scripting_.console(),
               [this](const Generator& generator) { return generatorCommand(generateHost(), generator); }),
      menus_(*this, addCommands(), files_, application.settings, [this] { refresh(); }),
      status_(*statusBar()),
      view_(bench_, viewport_, guiHost(),
            {[this] { refresh(); }, [this] { status_.refresh(viewport_, bench_.document()); }}) {
    setCentralWidget(&view_);
    setAcceptDrops(true);
    files_.importPicture = [this](const Path& path) { sprites_.importFiles({path}); };
    files_.openRecipe = [this](const Path& path) { openRecipe({*this, bench_, jobs_, files_}, path); };
    view_.setFocus();
    view_.panelSizes = application.settings.panelSizes();
    bench_.appearance = application.settings.appearance();
    bench_.keymap = application.settings.keymap();
    bench_.undoBytes = application.settings.undoBytes();
    bench_.tools.options = application.settings.toolOptions(application.operations);
    bench_.scrolling = application.settings.scrolling();
    if (!restoreGeometry(application.settings.windowGeometry())) {
        const QSize wanted(1440, 900);
        resize(wanted.boundedTo(screen()->availableSize()));
        // Only the window manager knows how much room its frame needs.
        if (size() != wanted) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    // A file that is opened at the start may be of a plugin's format.
    jobs_.add<void>(
        [&library = application.plugins](Progress& progress) {
            progress.start("Loading plugins");
            while (!library.ready() && !progress.cancelled()) {
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
            return Status();
        },
        [](const Status&) {});
    takePlugins({});
}

bool MainWindow::settled() const {
    return !refreshPosted_ && !jobs_.busy() && !files_.busy() && !spriteWatcher_.busy() &&
           !application_.plugins.busy() && bench_.settled() && view_.settled();
}

void MainWindow::takePlugins(const std::vector<Path>& reloaded) {
    plugins_.follow(application_, reloaded);
    menus_.rebuild();
    refresh();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(closeAgreed_);
    if (closeAgreed_) {
        files_.rememberWorkingState();
        journal_.close();
        application_.settings.setWindowGeometry(saveGeometry());
        application_.settings.setPanelSizes(view_.panelSizes);
        application_.settings.setAppearance(bench_.appearance);
        application_.settings.setToolOptions(bench_.tools.options);
        application_.settings.setScrolling(bench_.scrolling);
    } else {
        closeSafely();
    }
}

void MainWindow::bringForward() {
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
}

void MainWindow::offerRecovery(bool sayIfNone) {
    jobs_.add<std::vector<RecoveryOffer>>(
        prepareRecovery, [=, this](const Result<std::vector<RecoveryOffer>>& offers) {
            if (!offers) {
                bench_.complain(offers.error());
            } else if (offers->empty() && sayIfNone) {
                bench_.inform("There is no unsaved work to recover");
            }
            if (!offers || offers->empty()) {
                return;
            }
            viewport_.finishGesture();
            const RecoveryChoice choice = askWhatToRecover(*this, *offers);
            jobs_.add<void>(
                [slots = choice.discard](Progress&) {
                    std::ranges::for_each(slots, &JournalSlot::discard);
                    return Status();
                },
                [](const Status&) {});
            for (const Recoverable& work : choice.recover) {
                const bool unused = files_.origin() == Origin() && !bench_.document().runner.hasJobs();
                (unused ? *this : application_.newWindow()).recover(work);
            }
        });
}

void MainWindow::recover(const Recoverable& work) {
    files_.restore(*work.state);
    journal_.continueIn(work.slot);
    if (work.state->beforeDamage) {
        bench_.inform(fmt::format("Recovered “{}”, but {}", work.title(), damagedJournalRemark),
                      Notice::Kind::Problem);
    } else {
        bench_.inform(fmt::format("Recovered “{}”. It is not saved yet", work.title()));
    }
}

void MainWindow::askForUndoMemory() {
    const auto megabytesOf = [](std::uint64_t bytes) {
        return static_cast<std::int64_t>((bytes + (1 << 19)) >> 20);
    };
    const Parameter limit{.name = "limit",
                          .help = "For each document. Beyond it, the oldest steps are forgotten",
                          .minimum = Settings::fewestUndoMegabytes,
                          .maximum = Settings::mostUndoMegabytes,
                          .sliderMaximum = megabytesOf(usableMemory()),
                          .unit = "MB",
                          .type = ParameterType::Integer,
                          .defaultValue = megabytesOf(defaultUndoBytes())};
    bench_.openForm({.title = "Undo memory",
                     .help = fmt::format(
                         "Undo keeps any number of steps, within this much memory. It now holds {} MB in {}.",
                         groupDigits(megabytesOf(bench_.document().undoBudget.heldBytes())),
                         countOf(bench_.document().store.history().steps().size(), "step")),
                     .parameters = {limit},
                     .values = {{limit.name, megabytesOf(bench_.undoBytes)}},
                     .accept = [this, limit](const Values& values) {
                         const auto* chosen = findValue<std::int64_t>(values, limit.name);
                         application_.settings.setUndoMegabytes(chosen ? *chosen : 0);
                         for (MainWindow* window : Application::windows()) {
                             window->bench_.undoBytes = application_.settings.undoBytes();
                             window->wake();
                         }
                     }});
}

void MainWindow::closeSafely(const std::function<void()>& closed) {
    jobs_.afterAll([this, closed] {
        files_.onceSafeToDrop([this, closed] {
            closeAgreed_ = true;
            close();
            if (closed) {
                closed();
            }
        });
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!filesIn(*event->mimeData()).empty() || event->mimeData()->hasImage());
}

void MainWindow::dropEvent(QDropEvent* event) {
    MainWindow* window = importPictures(event->mimeData()) ? nullptr : this;
    for (const Path& path : filesIn(*event->mimeData())) {
        if (isPaletteFile(application_.formats, path)) {
            loadPaletteFile({*this, bench_, jobs_, files_}, application_.formats, path);
        } else if (!isPictureFile(path)) {
            (window ? *std::exchange(window, nullptr) : application_.newWindow()).files().open(path);
        }
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

bool MainWindow::importPictures(const QMimeData* offered) {
    std::vector<Path> paths = offered ? filesIn(*offered) : std::vector<Path>();
    std::erase_if(paths, [this](const Path& path) {
        return !isPictureFile(path) || isPaletteFile(application_.formats, path);
    });
    sprites_.importFiles(paths);
    const bool bare = paths.empty() && offered && offered->hasImage();
    if (bare) {
        sprites_.importImage(offered->imageData().value<QImage>());
    }
    return bare || !paths.empty();
}

void MainWindow::wake() {
    if (refreshPosted_.exchange(true)) {
        return;
    }
    QMetaObject::invokeMethod(
        this,
        [this] {
            refreshPosted_ = false;
            jobs_.poll();
            refresh();
        },
        Qt::QueuedConnection);
}

void MainWindow::refresh() {
    OpenDocument& document = bench_.document();
    bench_.poll();
    journal_.follow(files_.origin());
    spriteWatcher_.follow(files_.origin().path);
    scripting_.showPrinted();
    plugins_.keepBanner();
    menus_.refresh(document.store.history(), bench_.keymap);
    // Qt reads "[*]" as the place of the modified mark, and two of them as plain text.
    setWindowTitle(toQt(files_.name()).replace("[*]", "[*][*]") + "[*] – Tuff");
    setWindowModified(document.modified());
    view_.requestFrame();
}

const Commands& MainWindow::addCommands() {
    files_.addCommands();
    export_.addCommands();
    addEditingCommands(bench_, viewport_);
    clipboard_.addCommands([this] { return importPictures(QApplication::clipboard()->mimeData()); });
    sprites_.addCommands();
    const SideFileHost host{*this, bench_, jobs_, files_};
    addPaletteFileCommands(host, application_.formats);
    addGenerateCommands(generateHost());
    addRecipeCommands(host);
    scripting_.addCommands();
    plugins_.addCommands();
    addScreenshotCommand(
        host, [this](int scale, bool transparent) { return view_.photograph(scale, transparent); });
    addWindowCommands();
    addManualCommands(bench_.commands);
    return bench_.commands;
}

void MainWindow::addWindowCommands() {
    Commands& commands = bench_.commands;
    commands.add({"commands", "Find Command…", {"Ctrl+Shift+P"}, [this] {
                      if (const Command* command = askForCommand(*this, bench_.commands, bench_.keymap)) {
                          command->canRun() ? command->run()
                                            : bench_.inform(std::string(command->obstacle()));
                      }
                  }});
    commands.add({"shortcuts", "Shortcuts…", {}, [this] {
                      if (const std::optional<Keymap> keymap =
                              askForKeymap(*this, bench_.commands, bench_.keymap)) {
                          application_.settings.setKeymap(*keymap);
                          for (MainWindow* window : Application::windows()) {
                              window->bench_.keymap = *keymap;
                              window->refresh();
                          }
                      }
                  }});
    commands.add({"file.recover", "Recover Unsaved Work…", {}, [this] { offerRecovery(true); }});
    commands.add({"undo-memory", "Undo Memory…", {}, [this] { askForUndoMemory(); }});
    commands.add({"start", "Start Screen", {}, [this] { files_.showStartScreen(); }});
    commands.add({"window.open", "Open in New Window…", {"Ctrl+Shift+O"}, [this] {
                      if (const std::optional<Path> path = files_.askForModel("Open")) {
                          application_.newWindow().files().open(*path);
                      }
                  }});
    commands.add({"window.next", "Next Window", {"Ctrl+Tab"}, [this] {
                      const std::vector<MainWindow*> open = Application::windows();
                      open[(std::ranges::find(open, this) - open.begin() + 1) % open.size()]->bringForward();
                  }});
    commands.add({"window.new", "New Window", {"Ctrl+Shift+N"}, [this] { application_.newWindow(); }});
    commands.add({"window.close", "Close", {"Ctrl+W"}, [this] { close(); }});
    commands.add({"quit", "Quit", {"Ctrl+Q"}, Application::closeAllWindows});
    commands.add({"about", "About Tuff", {}, [this] { showAbout(this); }});
}

GenerateHost MainWindow::generateHost() {
    return {{*this, bench_, jobs_, files_},
            application_.settings.folder() / presetFolderName,
            application_.generators};
}

GuiHost MainWindow::guiHost() {
    return {[] { return QApplication::clipboard()->text().toStdString(); },
            [](const std::string& text) { QApplication::clipboard()->setText(toQt(text)); },
            [this] { return jobs_.progress(); }, [this] { jobs_.cancelCurrent(); }};
}

} // namespace tuff
