#pragma once

#include "engine/volume/node_memory.hpp"
#include "ui/shell/window/main_window.hpp"

namespace tuff {

/// Call it before the QApplication is made.
void prepareQt();

/// Fails, with advice, if this system cannot draw the viewport. It needs a QApplication.
Status checkOpenGl();

/// What all windows share. It needs a QApplication, and gives that Tuff's look.
class Application : public Toolbox {
public:
    Application();
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    /// Shows a window with a blank document. It deletes itself when it is closed.
    MainWindow& newWindow();

    /// The windows that are open, oldest first.
    static std::vector<MainWindow*> windows();
    /// Closes one window after another, until the user keeps one.
    static void closeAllWindows();

    Settings settings;
    PluginLibrary plugins;

private:
    DeferredDeleter freeing_;
};

} // namespace tuff
