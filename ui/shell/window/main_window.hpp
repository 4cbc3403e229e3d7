#pragma once

#include "ui/shell/files/document_export.hpp"
#include "ui/shell/files/sprite_watcher.hpp"
#include "ui/shell/files/window_desktop.hpp"
#include "ui/shell/files/window_journal.hpp"
#include "ui/shell/plugins/plugin_commands.hpp"
#include "ui/shell/plugins/scripting.hpp"
#include "ui/shell/window/clipboard.hpp"
#include "ui/shell/window/editor_widget.hpp"
#include "ui/shell/window/menus.hpp"
#include "ui/shell/window/status_line.hpp"

#include <QMainWindow>

class QMimeData;

namespace tuff {

class Application;
struct Recoverable;

/// One document's window. It only wires its parts together.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Application& application);

    Editor& editor() { return editor_; }
    DocumentFiles& files() { return files_; }
    EditorWidget& widget() { return widget_; }
    ConsoleDock& console() { return scripting_.console(); }
    const WindowJournal& journal() const { return journal_; }
    /// Whether all work is done and on the screen.
    bool settled() const;

    std::chrono::steady_clock::time_point opened() const { return opened_; }
    void bringForward();

    /// See PluginCommands::follow.
    void takePlugins(const std::vector<Path>& reloaded);
    /// Looks, in the background, for work that editors left behind, and offers what it finds.
    void offerRecovery(bool sayIfNone = false);

    /// Closes the window once its files are written and its changes are saved or given up, and then calls
    /// `closed`.
    void closeSafely(const std::function<void()>& closed = {});

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Posts a `refresh`. Any thread may call it.
    void wake();
    /// Takes in finished work and brings everything on the screen up to date.
    void refresh();
    /// Imports the pictures of a drop or the clipboard. Returns whether there were any.
    bool importPictures(const QMimeData* offered);
    void recover(const Recoverable& work);
    void askForUndoMemory();
    const Commands& addCommands();
    void addWindowCommands();
    void addPanelCommands();
    GuiHost guiHost();
    SideFileHost sideFileHost() { return {*this, editor_, jobs_, files_}; }

    Application& application_;
    std::atomic<bool> refreshPosted_ = false;
    bool closeAgreed_ = false;
    std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
    Editor editor_;
    WindowJournal journal_{editor_, [this] { wake(); }};
    BackgroundJobs jobs_;
    DocumentFiles files_;
    DocumentExport export_;
    Clipboard clipboard_;
    WindowDesktop desktop_;
    SpriteWatcher spriteWatcher_{editor_, jobs_};
    Scripting scripting_;
    PluginCommands plugins_;
    Menus menus_;
    StatusLine status_;
    EditorWidget widget_;
};

} // namespace tuff
