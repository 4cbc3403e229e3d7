#pragma once

#include "tuff/shell/document_files.hpp"

class QAction;
class QMainWindow;

namespace tuff {

/// Gives each command a Qt action with its shortcuts, and lays those out in the menu bar.
class Menus {
public:
    /// `ran` is called after each command.
    Menus(QMainWindow& window, const Commands& commands, DocumentFiles& files, Settings& settings,
          const std::function<void()>& ran);

    /// Brings the actions' enabled and checked states up to date.
    void refresh(const History& history);

private:
    const Commands& commands_;
    std::map<std::string, QAction*, std::less<>> actions_;
};

} // namespace tuff
