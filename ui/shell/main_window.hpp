#pragma once

#include "tuff/shell/document_files.hpp"
#include "tuff/shell/editor_view.hpp"
#include "tuff/shell/menus.hpp"
#include "tuff/shell/status_line.hpp"

#include <QMainWindow>

namespace tuff {

class Application;

/// One document's window. It only wires its parts together.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Application& application);

    Workbench& bench() { return bench_; }
    Viewport& viewport() { return viewport_; }
    DocumentFiles& files() { return files_; }
    EditorView& view() { return view_; }
    /// Whether all work is done and on the screen.
    bool settled() const {
        return !refreshPosted_ && !jobs_.busy() && bench_.document().settled() && view_.settled();
    }

    /// Closes the window once its files are written and its changes are saved or given up, and then calls
    /// `closed`.
    void closeSafely(const std::function<void()>& closed = {});

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Any thread may call it.
    void wake();
    /// Takes in finished work and brings everything on the screen up to date.
    void refresh();
    const Commands& addCommands();
    GuiHost guiHost();

    Application& application_;
    std::atomic<bool> refreshPosted_ = false;
    bool closeAgreed_ = false;
    Workbench bench_;
    Viewport viewport_{bench_};
    BackgroundJobs jobs_;
    DocumentFiles files_;
    Menus menus_;
    StatusLine status_;
    EditorView view_;
};

} // namespace tuff
