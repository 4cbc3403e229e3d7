#include "ui/shell/window/menus.hpp"

#include "ui/panels/menu_plans.hpp"
#include "ui/shell/window/application.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QAction>
#include <QMenuBar>

namespace tuff {
namespace {

struct MenuPlan {
    const char* title;
    /// As `commandsIn` reads them. A word that starts with ">" is a submenu.
    const char* items;
};

constexpr std::array<MenuPlan, 15> menuPlans{{
    {"&File",
     "file.new file.open file.open-world >Recent file.previous file.recover - file.import file.import-sprite "
     "layer.reference >Library - "
     "file.save file.save-as file.save-back - >Export "
     "file.export-again "
     "file.screenshot - window.close quit"},
    {"&Edit", "undo redo - cut copy paste paste-file duplicate clear - commands shortcuts hints undo-memory"},
    {"&Select", "select.* - move-to-layer - >Nudge flip.* rotate.*"},
    {"&Tools", ">Tool >Frames - mode.add mode.erase mode.paint mode.lighten mode.darken paint.* - size.* "
               "stamp.* - mirror.* - plane.*"},
    {"&Object", "object.toggle - object.transform object.straighten object.bake layer.pivot - object.drop "
                "object.ground object.align object.distribute - "
                "object.array object.mirror - object.union object.subtract object.intersect - object.parent "
                "object.unparent"},
    {"&Animate",
     "mode.animate mode.rig - animate.add-clip >Clip animate.generate-clips animate.copy-rig-clips "
     "animate.bake-clip - "
     ">Playback - animate.set-key animate.key-visibility animate.key-frame >Keys animate.add-event "
     "animate.rename-event - animate.copy-pose animate.copy-part-pose animate.paste-pose "
     "animate.paste-mirrored - "
     "animate.pin animate.bake-pins - animate.curves animate.fit view.onion_skins view.bones"},
    {"&Model", "model.text - model.translate model.flip model.rotate model.scale model.lengthen - "
               "model.twist model.bend model.taper model.shear - model.*"},
    {"&Generate", "generator.* - preset.* - generate.again - world.panel >Worlds - play.specks play.join - "
                  "view.walk play.start"},
    {"&Render",
     "mode.render - render.picture render.animation - render.stage.* - render.load-sky render.remove-sky - "
     "render.fit render.save-camera render.focus"},
    {"&Layer", layerMenu},
    {"&Palette", paletteMenu},
    {"Plug&ins", "plugin.* - plugin-tool.* - script.* - plugins.*"},
    {"&View",
     "views.* - view.frame view.frame-selection >Camera view.orthographic view.fly view.walk - clip.* - "
     "view.grid view.edges view.shadows view.lamp "
     "view.unlit view.smooth view.antialiasing view.selection view.statistics - view.bones view.onion_skins "
     "- view.wheel view.trackpad"},
    {"&Window", "window.new window.open window.next - >Documents - panel.* - panels.reset"},
    {"&Help", "help.* - start commands - about"},
}};

const std::map<std::string_view, const char*> submenus{
    {"Tool", "tool.*"},
    {"Frames", "frame.*"},
    {"Export", "export.glb export.fbx export.gltf export.obj export.ply export.stl - export.breakable-* - "
               "export.sprite-sheet export.png-slices - export.sponge-schem export.litematic "
               "export.minecraft-* export.bedrock-structure export.mcedit-schematic - export.*"},
    {"Library", "library.*"},
    {"Clip",
     "animate.copy-clip animate.rename-clip animate.reverse-clip animate.delete-clip - animate.looping.* - "
     "animate.stretch animate.rest"},
    {"Playback", "frame.play - frame.previous frame.next animate.previous-key animate.next-key animate.start "
                 "animate.end"},
    {"Keys",
     "animate.select-keys animate.deselect-keys - animate.cut-keys animate.copy-keys animate.paste-keys "
     "animate.delete-keys - animate.curve.* - animate.snap-keys"},
    {"Nudge", "nudge.*"},
    {"Worlds", "world.new world.example.* - world.load world.save"},
    {"Camera", "side.* - view.orbit-* - view.zoom-*"}};

std::string titleInMenu(const Command& command) {
    if (command.name == "export.glb") {
        return "For Godot, Blender or the Web (.glb)…";
    }
    if (command.name == "export.fbx") {
        return "For Unity, Unreal or Mixamo (.fbx)…";
    }
    return command.name.starts_with("export.") ? command.title.substr(command.title.find(' ') + 1)
                                               : command.title;
}

void fillRecent(QMenu& menu, DocumentFiles& files, Settings& settings) {
    menu.clear();
    const std::vector<Path> paths = settings.recentFiles();
    for (const Path& path : paths) {
        menu.addAction(menuText(toQt(cleanText(utf8Of(path)))), &menu, [&files, path] { files.open(path); });
    }
    if (paths.empty()) {
        menu.addAction("No Recent Files")->setEnabled(false);
    } else {
        menu.addSeparator();
        menu.addAction("Clear List", &menu, [&settings] { settings.clearRecentFiles(); });
    }
}

void fillDocuments(QMenu& menu) {
    menu.clear();
    for (MainWindow* window : Application::windows()) {
        menu.addAction(menuText(toQt(window->files().name())), window, [window] { window->bringForward(); });
    }
}

/// It goes by the name, as a plugin's command is replaced when that is reloaded.
QAction* actionFor(QMainWindow& window, const Commands& commands, const std::string& name,
                   const std::function<void()>& ran) {
    auto* action = new QAction(&window);
    action->setObjectName(toQt(name));
    QObject::connect(action, &QAction::triggered, &window, [&commands, name, ran] {
        if (const Command* command = commands.find(name); command && command->canRun()) {
            command->run();
        }
        ran();
    });
    window.addAction(action);
    return action;
}

} // namespace

Menus::Menus(QMainWindow& window, const Commands& commands, DocumentFiles& files, Settings& settings,
             const std::function<void()>& ran)
    : window_(window), ran_(ran), commands_(commands), files_(files), settings_(settings) {
    for (const MenuPlan& plan : menuPlans) {
        menus_.push_back(window.menuBar()->addMenu(plan.title));
    }
    rebuild();
}

void Menus::rebuild() {
    // Actions are never deleted, as one may be running. A hidden one has no shortcut.
    for (const auto& [name, action] : actions_) {
        action->setVisible(false);
    }
    for (const Command& command : commands_) {
        QAction*& action = actions_[command.name];
        action = action ? action : actionFor(window_, commands_, command.name, ran_);
        action->setText(menuText(toQt(titleInMenu(command))));
        action->setCheckable(bool(command.checked));
        action->setVisible(true);
    }
    for (std::size_t i = 0; i < menus_.size(); ++i) {
        menus_[i]->clear();
        fill(*menus_[i], menuPlans[i].items);
    }
    keymap_.reset();
}

void Menus::fill(QMenu& menu, std::string_view items) {
    menu.setToolTipsVisible(true);
    for (const std::string_view item : splitText(items, " ")) {
        if (!item.starts_with('>')) {
            for (const Command* command : commandsIn(commands_, item)) {
                if (!command) {
                    menu.addSeparator();
                } else if (!menu.actions().contains(actions_[command->name])) {
                    menu.addAction(actions_[command->name]);
                }
            }
            continue;
        }
        const std::string_view title = item.substr(1);
        auto* old = menu.findChild<QMenu*>(toQt(title));
        QMenu* inner = old ? old : new QMenu(title == "Recent" ? "Open &Recent" : toQt(title), &menu);
        inner->setObjectName(toQt(title));
        menu.addMenu(inner);
        if (submenus.contains(title)) {
            inner->clear();
            fill(*inner, submenus.at(title));
        } else if (!old) {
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
        const std::string_view disabledReason = command.disabledReason();
        action.setEnabled(disabledReason.empty());
        action.setToolTip(toQt(disabledReason));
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
