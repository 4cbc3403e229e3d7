#include "ui/modes/game_data/properties_mode.hpp"

#include "engine/document/extras.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/parameters/forms.hpp"

#include <utility>

namespace tuff {
namespace {

constexpr const char* propertiesCommand = "layer.game-properties";

class PropertiesMode : public Mode {
public:
    explicit PropertiesMode(Editor& editor)
        : Mode({.title = "Game properties", .modal = false}), editor_(editor) {}

    ModePanel makePanel() override {
        ModePanel made{.title = "Game properties",
                       .titleButtons = {{.name = "properties.close",
                                         .press = [this] { editor_.modes.cancel(); },
                                         .help = "Close",
                                         .icon = Icon::Close}},
                       .besideToolOptions = true};
        const Document& document = editor_.document().store.current();
        const Layer* layer = document.find(editor_.document().activeLayer());
        if (!layer) {
            return made;
        }
        const Values all = extrasOf(*layer, *ownerOf(document, *layer));
        made.body.emplace_back(panel::Text{
            fmt::format(fmt::runtime(all.empty() ? "“{}” has none yet. They arrive in your engine as extras."
                                                 : "Of “{}”:"),
                        layer->name)});
        if (!all.empty()) {
            made.body.emplace_back(panel::List{"properties.list", static_cast<int>(all.size()),
                                               [this, all, own = extrasOf(*layer)](int index) {
                                                   const auto& [name, value] = *std::next(all.begin(), index);
                                                   return rowOf(name, value, own.contains(name));
                                               },
                                               8});
        }
        panel::addFields(made.body, editor_.workspace.operations.find("set-property")->parameters, typed_,
                         [this](const std::string& name, const std::optional<Value>& value, panel::Edit) {
                             setValue({}, typed_, name, value);
                             valueTyped_ = name == "value";
                         });
        made.finishEdit = [this] {
            if (std::exchange(valueTyped_, false) && isOn(typed_, "name")) {
                setTyped();
            }
        };
        made.body.emplace_back(
            panel::ButtonRow{{{.name = "properties.set",
                               .label = "Set",
                               .press = [this] { setTyped(); },
                               .disabledReason = isOn(typed_, "name") ? "" : "Type a name"}}});
        return made;
    }

private:
    /// A linked copy also lists what it has from its source.
    panel::Row rowOf(const std::string& name, const Value& value, bool own) {
        const bool isText = std::holds_alternative<std::string>(value);
        const std::string text = formatValue(value);
        panel::Row row{.name = "properties.row." + name,
                       .text = fmt::format(fmt::runtime(isText ? "{} = “{}”" : "{} = {}"), name, text),
                       .choose = [this, name, text] { typed_ = {{"name", name}, {"value", text}}; },
                       .tone = own ? panel::Tone::Plain : panel::Tone::Muted,
                       .help = own ? "" : "From the layer that this is a linked copy of"};
        if (own) {
            row.button = {.name = "properties.remove." + name,
                          .press =
                              [this, name] {
                                  editor_.run("remove-property", {{"name", name}},
                                              editor_.document().activeLayer());
                              },
                          .help = "Remove",
                          .icon = Icon::Delete};
        }
        return row;
    }

    void setTyped() {
        Values arguments = typed_;
        arguments.emplace("value", std::string());
        editor_.workspace.run({"set-property", editor_.document().chosenLayers(), arguments});
    }

    Editor& editor_;
    Values typed_;
    bool valueTyped_ = false;
};

} // namespace

void addPropertiesMode(Editor& editor) {
    ModeSwitcher& modes = editor.modes;
    const auto running = [&modes] { return modes.as<PropertiesMode>() != nullptr; };
    const auto toggle = [running, &editor, &modes] {
        running() ? modes.cancel() : modes.enter<PropertiesMode>(std::ref(editor));
    };
    editor.workspace.commands.add({propertiesCommand, "Game Properties Panel", {}, toggle, {}, running});
}

} // namespace tuff
