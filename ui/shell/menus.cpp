#include "tuff/shell/menus.hpp"

#include "tuff/panels/menu_plans.hpp"
#include "tuff/shell/application.hpp"
#include "tuff/shell/qt_text.hpp"

#include <QAction>
#include <QMenuBar>

namespace tuff {
namespace {

struct MenuPlan {
    const char* title;
    /// As `commandsIn` reads them. A word that starts with ">" is a submenu.
    const char* items;
};

constexpr std::array<MenuPlan, 11> menuPlans{{
    {"&File", "file.new file.open >Recent file.previous file.recover - file.import file.import-sprite - "
              "file.save file.save-as - >Export "
              "file.export-again "
              "file.screenshot - window.close quit"},
    {"&Edit", "undo redo - cut copy paste paste-file duplicate clear - commands shortcuts hints undo-memory"},
    {"&Select", "select.* - move-to-layer - >Nudge flip.* rotate.*"},
    {"&Tools", ">Tool >Frames - mode.* - size.* stamp.* - mirror.* - plane.*"},
    {"&Model", "model.*"},
    {"&Generate", "generator.* - preset.* - generate.again - play.specks play.join - view.walk play.start"},
    {"&Layer", layerMenu},
    {"&Palette", paletteMenu},
    {"&View", "view.frame view.frame-selection >Camera view.orthographic view.fly view.walk - clip.* - "
              "view.grid view.edges view.shadows view.lamp "
              "view.unlit view.antialiasing view.selection - view.trackpad"},
    {"&Window", "window.new window.open window.next - >Documents"},
    {"&Help", "start commands about"},
}};

const std::map<std::string_view, const char*> submenus{{"Tool", "tool.*"},
                                                       {"Frames", "frame.*"},
                                                       {"Export", "export.*"},
                                                       {"Nudge", "nudge.*"},
                                                       {"Camera", "side.* - view.orbit-* - view.zoom-*"}};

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

void fillDocuments(QMenu& menu) {
    menu.clear();
    for (MainWindow* window : Application::windows()) {
        menu.addAction(menuText(toQt(window->files().name())), window, [window] { window->bringForward(); });
    }
}

QAction* actionFor(QMainWindow& window, const Command& command, const std::function<void()>& ran) {
    auto* action = new QAction(menuText(toQt(command.title)), &window);
    action->setObjectName(toQt(command.name));
    action->setCheckable(bool(command.checked));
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
    : commands_(commands), files_(files), settings_(settings) {
    for (const Command& command : commands) {
        actions_[command.name] = actionFor(window, command, ran);
    }
    for (const MenuPlan& plan : menuPlans) {
        fill(*window.menuBar()->addMenu(plan.title), plan.items);
    }
}

void Menus::fill(QMenu& menu, std::string_view items) {
    for (const std::string_view item : splitText(items, " ")) {
        if (!item.starts_with('>')) {
            for (const Command* command : commandsIn(commands_, item)) {
                command ? menu.addAction(actions_[command->name]) : void(menu.addSeparator());
            }
            continue;
        }
        const std::string_view title = item.substr(1);
        QMenu* inner = menu.addMenu(title == "Recent" ? "Open &Recent" : toQt(title));
        if (submenus.contains(title)) {
            fill(*inner, submenus.at(title));
        } else {
            QObject::connect(inner, &QMenu::aboutToShow, inner, [this, inner, title] {
                title == "Recent" ? fillRecent(*inner, files_, settings_) : fillDocuments(*inner);
            });
        }
    }
}

void Menus::refresh(const History& history, const Keymap& keymap) {
    const bool rebound = keymap_ != keymap;
    keymap_ = keymap;
    for (const Command& command : commands_) {
        QAction& action = *actions_[command.name];
        action.setEnabled(command.canRun());
        action.setChecked(command.checked && command.checked());
        if (rebound) {
            QList<QKeySequence> keys;
            for (const std::string& shortcut : keymap.keysOf(command)) {
                keys.append(QKeySequence(toQt(shortcut)));
            }
            action.setShortcuts(keys);
        }
    }
    const auto titled = [](const char* verb, const History::Step* step) {
        return menuText(toQt(step ? fmt::format("{} {}", verb, step->label) : verb));
    };
    actions_["undo"]->setText(titled("Undo", history.nextUndo()));
    actions_["redo"]->setText(titled("Redo", history.nextRedo()));
}

} // namespace tuff
