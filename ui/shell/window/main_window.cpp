#include "ui/shell/window/main_window.hpp"

#include "engine/formats/palette/palette_file.hpp"
#include "engine/platform/memory.hpp"
#include "ui/commands/commands.hpp"
#include "ui/editor/form_mode.hpp"
#include "ui/library/dropping.hpp"
#include "ui/library/library.hpp"
#include "ui/modes/modes.hpp"
#include "ui/modes/sprite/sprite_import.hpp"
#include "ui/panels/panel_list.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/dialogs/hint_dialog.hpp"
#include "ui/shell/dialogs/recovery_dialog.hpp"
#include "ui/shell/files/screenshots.hpp"
#include "ui/shell/files/side_files.hpp"
#include "ui/shell/files/window_library.hpp"
#include "ui/shell/manual/manual_window.hpp"
#include "ui/shell/window/application.hpp"
#include "ui/shell/window/command_list.hpp"
#include "ui/shell/window/first_window.hpp"
#include "ui/shell/window/qt_text.hpp"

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

/// Whether a file that is dropped on a view joins the document. In one without voxels it opens.
bool joinsDocument(const Path& path, const Editor& editor, const FormatRegistry& formats) {
    return !WorldBox::of(placeVisibleLayers(editor.document().store.current())).empty() &&
           !isPictureFile(path) && !isPaletteFile(formats, path) &&
           !editor.fileOpeners.contains(extensionOf(path));
}

Result<Image> imageFromQt(const QImage& image) {
    TUFF_CHECK(checkPixelCount(image.width(), image.height()));
    const QImage plain = image.convertToFormat(QImage::Format_RGBA8888);
    const auto* first = reinterpret_cast<const Pixel*>(plain.constBits());
    return Image{plain.width(), plain.height(), {first, first + plain.width() * plain.height()}};
}

} // namespace

MainWindow::MainWindow(Application& application)
    : application_(application), editor_(application.operations, application.generators, [this] { wake(); }),
      jobs_([this] { wake(); }),
      files_(*this, editor_, application.formats, application.settings, jobs_,
             {[this]() -> DocumentFiles& { return application_.newWindow().files(); },
              [this](const Path& path) { importSpriteFiles(editor_, desktop_, {path}); }}),
      export_(sideFileHost(), application.formats, application.settings),
      clipboard_(editor_, application.formats, jobs_, files_),
      desktop_(sideFileHost(), application.settings.folder()),
      scripting_(sideFileHost(), *this, application, application.settings, [this] { wake(); }),
      plugins_(sideFileHost(), application.plugins, export_, scripting_.console(), desktop_),
      menus_(*this, addCommands(), files_, application.settings, [this] { refresh(); }),
      status_(*statusBar()),
      widget_(editor_, guiHost(), {[this] { refresh(); }, [this] { status_.refresh(editor_); }}) {
    setCentralWidget(&widget_);
    setAcceptDrops(true);
    widget_.setFocus();
    widget_.dock = application.settings.dock();
    editor_.views.appearance = application.settings.appearance();
    editor_.workspace.keymap = application.settings.keymap();
    editor_.workspace.undoBytes = application.settings.undoBytes();
    editor_.tools.options = application.settings.toolOptions(application.operations);
    editor_.input.scrolling = application.settings.scrolling();
    if (!restoreGeometry(application.settings.windowGeometry())) {
        resize(firstWindowSize(screen()->size(), screen()->availableSize()));
        // A small screen has no room to spare.
        if (width() < 1200 || height() < 700) {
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
           !application_.plugins.busy() && !Library::of(editor_)->busy() && editor_.settled() &&
           widget_.settled();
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
        application_.settings.setDock(widget_.dock);
        application_.settings.setAppearance(editor_.views.appearance);
        application_.settings.setToolOptions(editor_.tools.options);
        application_.settings.setScrolling(editor_.input.scrolling);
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
                editor_.workspace.messages.report(offers.error());
            } else if (offers->empty() && sayIfNone) {
                editor_.workspace.messages.inform("There is no unsaved work to recover");
            }
            if (!offers || offers->empty()) {
                return;
            }
            editor_.input.finishGesture();
            const RecoveryChoice choice = askWhatToRecover(*this, *offers);
            jobs_.add<void>(
                [slots = choice.discard](Progress&) {
                    std::ranges::for_each(slots, &JournalSlot::discard);
                    return Status();
                },
                [](const Status&) {});
            for (const Recoverable& work : choice.recover) {
                const bool unused = files_.origin() == Origin() && !editor_.document().runner.hasJobs();
                (unused ? *this : application_.newWindow()).recover(work);
            }
        });
}

void MainWindow::recover(const Recoverable& work) {
    files_.restore(*work.state);
    journal_.continueIn(work.slot);
    if (work.state->beforeDamage) {
        editor_.workspace.messages.inform(
            fmt::format("Recovered “{}”, but {}", work.title(), damagedJournalRemark), Notice::Kind::Problem);
    } else {
        editor_.workspace.messages.inform(fmt::format("Recovered “{}”. It is not saved yet", work.title()));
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
    askForValues(editor_,
                 {.title = "Undo memory",
                  .help = fmt::format(
                      "Undo keeps any number of steps, within this much memory. It now holds {} MB in {}.",
                      groupDigits(megabytesOf(editor_.document().undoBudget.heldBytes())),
                      countOf(editor_.document().store.history().steps().size(), "step")),
                  .initial = {{limit.name, megabytesOf(editor_.workspace.undoBytes)}}},
                 {limit}, [this, limit](const Values& values) {
                     const auto* chosen = findValue<std::int64_t>(values, limit.name);
                     application_.settings.setUndoMegabytes(chosen ? *chosen : 0);
                     for (MainWindow* window : Application::windows()) {
                         window->editor_.workspace.undoBytes = application_.settings.undoBytes();
                         window->wake();
                     }
                 });
}

void MainWindow::closeSafely(const std::function<void()>& closed) {
    jobs_.afterAll([this, closed] {
        for (const std::unique_ptr<Visualizer>& visualizer : editor_.visualizers) {
            if (const std::string work = visualizer->unfinishedWork();
                !work.empty() && !askToChoose(this, work, "Closing the window stops it.", {"Stop and Close"},
                                              Likeliest::Cancel)) {
                return;
            }
        }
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
    const std::vector<Path> files = filesIn(*event->mimeData());
    event->setAccepted(!files.empty() || event->mimeData()->hasImage());
    if (!files.empty() && joinsDocument(files.front(), editor_, application_.formats)) {
        editor_.workspace.messages.inform("Drop it on a view to add it there, or on a panel to open it");
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    MainWindow* window = importPictures(event->mimeData()) ? nullptr : this;
    const QPointF pointer = widget_.mapFrom(this, event->position());
    const Viewport* view = viewUnder(editor_.views, {pointer.x(), pointer.y()});
    std::optional<LandingSpot> landing =
        view ? landingUnder(*view, {pointer.x(), pointer.y()}) : std::nullopt;
    for (const Path& path : filesIn(*event->mimeData())) {
        if (view && joinsDocument(path, editor_, application_.formats)) {
            // The others go beside what is there, and so not inside the first.
            files_.importLayers(path, argumentsToLand(editor_.document().store.current(),
                                                      std::exchange(landing, std::nullopt)));
        } else if (isPaletteFile(application_.formats, path)) {
            loadPaletteFile(sideFileHost(), application_.formats, path);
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
    importSpriteFiles(editor_, desktop_, paths);
    const bool bare = paths.empty() && offered && offered->hasImage();
    if (bare) {
        importSpriteImage(editor_, desktop_,
                          [image = offered->imageData().value<QImage>()] { return imageFromQt(image); });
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
    OpenDocument& document = editor_.document();
    editor_.poll();
    journal_.follow(files_.origin());
    spriteWatcher_.follow(files_.origin().path);
    scripting_.showPrinted();
    plugins_.keepBanner();
    menus_.refresh(document.store.history(), editor_.workspace.keymap);
    // Qt reads "[*]" as the place of the modified mark, and two of them as plain text.
    setWindowTitle(toQt(files_.name()).replace("[*]", "[*][*]") + "[*] – Tuff");
    setWindowModified(document.modified());
    widget_.requestFrame();
}

const Commands& MainWindow::addCommands() {
    files_.addCommands();
    export_.addCommands();
    addEditingCommands(editor_);
    clipboard_.addCommands([this] { return importPictures(QApplication::clipboard()->mimeData()); });
    addModes(editor_, desktop_);
    const SideFileHost host = sideFileHost();
    addWindowLibrary(host, application_.formats, application_.settings, clipboard_);
    addPaletteFileCommands(host, application_.formats);
    scripting_.addCommands();
    plugins_.addCommands();
    addScreenshotCommand(host);
    addWindowCommands();
    addPanelCommands();
    addManualCommands(editor_.workspace.commands);
    return editor_.workspace.commands;
}

void MainWindow::addWindowCommands() {
    Commands& commands = editor_.workspace.commands;
    commands.add({"commands", "Find Command…", {"Ctrl+Shift+P"}, [this] {
                      if (const Command* command =
                              askForCommand(*this, editor_.workspace.commands, editor_.workspace.keymap)) {
                          command->canRun()
                              ? command->run()
                              : editor_.workspace.messages.inform(std::string(command->disabledReason()));
                      }
                  }});
    commands.add({"shortcuts", "Shortcuts…", {}, [this] {
                      if (const std::optional<Keymap> keymap =
                              askForKeymap(*this, editor_.workspace.commands, editor_.workspace.keymap)) {
                          application_.settings.setKeymap(*keymap);
                          for (MainWindow* window : Application::windows()) {
                              window->editor_.workspace.keymap = *keymap;
                              window->refresh();
                          }
                      }
                  }});
    commands.add({"file.recover", "Recover Unsaved Work…", {}, [this] { offerRecovery(true); }});
    commands.add(
        {"hints", "Shape Hints…", {}, [this] { editHintFile(*this, application_.settings.folder()); }});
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

void MainWindow::addPanelCommands() {
    Commands& commands = editor_.workspace.commands;
    for (const PanelKind& kind : panelKinds()) {
        const auto shown = [this, &kind] { return !widget_.dock.hidden.contains(kind.name); };
        const auto toggle = [this, &kind, shown] {
            shown() ? void(widget_.dock.hidden.insert(kind.name)) : widget_.dock.reveal(kind.name);
        };
        commands.add({"panel." + kind.name, kind.title + " Panel", {}, toggle, {}, shown});
    }
    commands.add({"panels.reset", "Reset Layout", {}, [this] { widget_.dock = standardDock(); }});
}

GuiHost MainWindow::guiHost() {
    return {[] { return QApplication::clipboard()->text().toStdString(); },
            [](const std::string& text) { QApplication::clipboard()->setText(toQt(text)); },
            [this] { return jobs_.progress(); }, [this] { jobs_.cancelCurrent(); }};
}

} // namespace tuff
