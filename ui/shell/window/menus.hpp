#pragma once

#include "ui/shell/files/document_files.hpp"

class QAction;
class QMainWindow;
class QMenu;

namespace tuff {

/// Gives each command a Qt action with its shortcuts, and lays those out in the menu bar.
class Menus {
public:
    /// `ran` is called after each command.
    Menus(QMainWindow& window, const Commands& commands, DocumentFiles& files, Settings& settings,
          const std::function<void()>& ran);

    /// Call it when commands have come or gone.
    void rebuild();
    /// Brings the actions' states and shortcuts up to date.
    void refresh(const History& history, const Keymap& keymap);

private:
    void fill(QMenu& menu, std::string_view items);

    QMainWindow& window_;
    std::function<void()> ran_;
    std::vector<QMenu*> menus_;
    const Commands& commands_;
    DocumentFiles& files_;
    Settings& settings_;
    std::map<std::string, QAction*, std::less<>> actions_;
    std::optional<Keymap> keymap_;
};

} // namespace tuff
