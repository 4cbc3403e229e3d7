#include "tuff/shell/main_window.hpp"

#include "tuff/shell/application.hpp"
#include "tuff/shell/dialogs.hpp"
#include "tuff/shell/qt_text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QMimeData>

namespace tuff {
namespace {

std::vector<Path> droppedFiles(const QDropEvent& event) {
    std::vector<Path> paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.push_back(toPath(url.toLocalFile()));
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(Application& application)
    : application_(application), bench_(application.operations, [this] { wake(); }),
      jobs_([this] { wake(); }),
      files_(*this, bench_, viewport_, application.formats, application.settings, jobs_),
      menus_(*this, addCommands(), files_, application.settings, [this] { refresh(); }),
      status_(*statusBar()),
      view_(bench_, viewport_, guiHost(),
            {[this] { refresh(); }, [this] { status_.refresh(viewport_, bench_.document()); }}) {
    setCentralWidget(&view_);
    setAcceptDrops(true);
    view_.setFocus();
    view_.panelSizes = application.settings.panelSizes();
    bench_.appearance = application.settings.appearance();
    if (!restoreGeometry(application.settings.windowGeometry())) {
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    }
    refresh();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(closeAgreed_);
    if (closeAgreed_) {
        application_.settings.setWindowGeometry(saveGeometry());
        application_.settings.setPanelSizes(view_.panelSizes);
        application_.settings.setAppearance(bench_.appearance);
    } else {
        closeSafely();
    }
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
    event->setAccepted(!droppedFiles(*event).empty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    MainWindow* window = this;
    for (const Path& path : droppedFiles(*event)) {
        (window ? *std::exchange(window, nullptr) : application_.newWindow()).files().open(path);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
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
    document.poll();
    menus_.refresh(document.store.history());
    // Qt reads "[*]" as the place of the modified mark, and two of them as plain text.
    setWindowTitle(toQt(files_.name()).replace("[*]", "[*][*]") + "[*] – Tuff");
    setWindowModified(document.modified());
    view_.requestFrame();
}

const Commands& MainWindow::addCommands() {
    files_.addCommands();
    addEditingCommands(bench_, viewport_);
    Commands& commands = bench_.commands;
    commands.add({"window.new", "New Window", {"Ctrl+Shift+N"}, [this] { application_.newWindow(); }});
    commands.add({"window.close", "Close", {"Ctrl+W"}, [this] { close(); }});
    commands.add({"quit", "Quit", {"Ctrl+Q"}, Application::closeAllWindows});
    commands.add({"about", "About Tuff", {}, [this] { showAbout(this); }});
    return commands;
}

GuiHost MainWindow::guiHost() {
    return {[] { return QApplication::clipboard()->text().toStdString(); },
            [](const std::string& text) { QApplication::clipboard()->setText(toQt(text)); },
            [this] { return jobs_.progress(); }, [this] { jobs_.cancelCurrent(); }};
}

} // namespace tuff
