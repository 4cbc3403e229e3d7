#include "ui/shell/window/application.hpp"

#include "engine/platform/memory.hpp"
#include "engine/platform/process.hpp"
#include "ui/render/gl.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/qt_theme.hpp"

#include <QApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <clocale>

namespace tuff {

void prepareQt() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    // A reset of the driver then shows as a lost context. Windows share none, so each can make a new one.
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, pathToQt(settingsFolder().parent_path()));
    QCoreApplication::addLibraryPath(pathToQt(bundledQtPlugins()));
    QCoreApplication::setOrganizationName("tuff");
    QCoreApplication::setApplicationName("tuff");
    QGuiApplication::setDesktopFileName("org.tuff_editor.Tuff");
}

Status checkOpenGl() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        return fail(
            "Tuff needs OpenGL 3.3, and this system offers none; install or update the graphics driver");
    }
    Status status =
        loadOpenGl([](const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); });
    context.doneCurrent();
    return status;
}

Application::Application()
    : plugins(*this, settings.folder() / pluginFolderName,
              {[](const std::vector<Path>& reloaded) {
                   for (MainWindow* window : windows()) {
                       window->takePlugins(reloaded);
                   }
               },
               [](const std::deque<PrintedLine>& lines) {
                   for (MainWindow* window : windows()) {
                       window->console().add(lines);
                   }
               }}) {
    // Qt adopts the user's locale, in which C libraries would write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    applyQtTheme();
    exemptFromMemoryClaims();
    surviveFileSizeLimit();
}

Application::~Application() {
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (dynamic_cast<MainWindow*>(widget)) {
            widget->deleteLater();
        }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

std::vector<MainWindow*> Application::windows() {
    std::vector<MainWindow*> open;
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* window = dynamic_cast<MainWindow*>(widget); window && window->isVisible()) {
            open.push_back(window);
        }
    }
    std::ranges::sort(open, {}, &MainWindow::opened);
    return open;
}

void Application::closeAllWindows() {
    if (const std::vector<MainWindow*> open = windows(); !open.empty()) {
        open.back()->closeSafely(closeAllWindows);
    }
}

MainWindow& Application::newWindow() {
    auto* window = new MainWindow(*this);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

} // namespace tuff
