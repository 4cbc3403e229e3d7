#include "tuff/shell/menus.hpp"

#include "tuff/shell/qt_text.hpp"

#include <QAction>
#include <QMainWindow>
#include <QMenuBar>

namespace tuff {
namespace {

struct MenuPlan {
    const char* title;
    /// Command names. "-" is a separator, "recent" the recent files, and "tool.*" all that start so.
    const char* items;
};

constexpr std::array<MenuPlan, 6> menuPlans{{
    {"&File", "file.new window.new file.open recent - file.save file.save-as - export.* file.export-again - "
              "window.close quit"},
    {"&Edit", "undo redo - clear palette.edit"},
    {"&Tools", "tool.* - mode.* - mirror.* - size.*"},
    {"&Layer", "layer.*"},
    {"&View", "view.frame - view.grid view.edges view.shadows view.unlit view.antialiasing"},
    {"&Help", "about"},
}};

void fillRecent(QMenu& menu, DocumentFiles& files, Settings& settings) {
    menu.clear();
    const std::vector<Path> paths = settings.recentFiles();
    for (const Path& path : paths) {
        menu.addAction(menuText(toQt(cleanText(path.string()))), &menu, [&files, path] { files.open(path); });
    }
    menu.addSeparator();
    menu.addAction("Clear List", &menu, [&settings] { settings.clearRecentFiles(); })
        ->setEnabled(!paths.empty());
}

QAction* actionFor(QMainWindow& window, const Command& command, const std::function<void()>& ran) {
    auto* action = new QAction(menuText(toQt(command.title)), &window);
    action->setObjectName(toQt(command.name));
    action->setCheckable(bool(command.checked));
    QList<QKeySequence> keys;
    for (const std::string& shortcut : command.shortcuts) {
        keys.append(QKeySequence(toQt(shortcut)));
    }
    action->setShortcuts(keys);
    QObject::connect(action, &QAction::triggered, &window, [&command, ran] {
        if (command.canRun()) {
            command.run();
        }
        ran();
    });
    window.addAction(action);
    return action;
}

} // namespace

Menus::Menus(QMainWindow& window, const Commands& commands, DocumentFiles& files, Settings& settings,
             const std::function<void()>& ran)
    : commands_(commands) {
    for (const Command& command : commands) {
        actions_[command.name] = actionFor(window, command, ran);
    }
    for (const MenuPlan& plan : menuPlans) {
        QMenu* menu = window.menuBar()->addMenu(plan.title);
        for (const std::string_view item : splitText(plan.items, " ")) {
            if (item == "-") {
                menu->addSeparator();
            } else if (item == "recent") {
                QMenu* recent = menu->addMenu("Open &Recent");
                QObject::connect(recent, &QMenu::aboutToShow, recent,
                                 [recent, &files, &settings] { fillRecent(*recent, files, settings); });
            }
            for (const Command& command : commands) {
                if (command.name == item ||
                    (item.ends_with('*') && command.name.starts_with(item.substr(0, item.size() - 1)))) {
                    menu->addAction(actions_[command.name]);
                }
            }
        }
    }
}

void Menus::refresh(const History& history) {
    for (const Command& command : commands_) {
        QAction& action = *actions_[command.name];
        action.setEnabled(command.canRun());
        action.setChecked(command.checked && command.checked());
    }
    const auto titled = [](const char* verb, const History::Step* step) {
        return menuText(toQt(step ? fmt::format("{} {}", verb, step->label) : verb));
    };
    actions_["undo"]->setText(titled("Undo", history.nextUndo()));
    actions_["redo"]->setText(titled("Redo", history.nextRedo()));
}

} // namespace tuff
