#include "ui/modes/text/text_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/edit/text/lettering.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>
#include <array>

namespace tuff {
namespace {

/// The form's own row, which the operation does not take.
constexpr const char* standingRow = "standing";

std::string typedTextIn(const std::optional<Value>& value) {
    const std::string* text = value ? std::get_if<std::string>(&*value) : nullptr;
    return text ? *text : "";
}

/// Empty lines count too.
std::vector<std::string> typedLinesOf(const std::string& text) {
    std::vector<std::string> lines(1);
    for (const char letter : text) {
        if (letter == '\n') {
            lines.emplace_back();
        } else {
            lines.back() += letter;
        }
    }
    return lines;
}

} // namespace

TextMode::TextMode(Editor& owner)
    : LiveEditMode(owner, {.title = "Text",
                           .acceptLabel = "Add",
                           .initial = {{"text", std::string("Text")}},
                           .memoryKey = "text"}),
      operation_(*owner.workspace.operations.find("text")) {
    listing_.emplace([](Progress&) { return fontNames(); }, owner.workspace.wake);
}

std::vector<Parameter> TextMode::parameters() const {
    // The tools' colour and a click give these.
    constexpr std::array given{"material", "colour", "at", "facing", "turns", "parent"};
    const auto* font = findValue<std::string>(values(), "font");
    const LetteringStyle usual = font ? LetteringStyle{*font} : LetteringStyle();
    std::vector<Parameter> asked;
    for (Parameter parameter : operation_.parameters) {
        if (parameter.name == "size") {
            parameter.defaultValue = std::int64_t{usual.capitalHeight()};
        }
        // These have controls of their own.
        parameter.inForms = parameter.name != "text" && parameter.name != "font";
        if (std::ranges::count(given, parameter.name) == 0) {
            asked.push_back(std::move(parameter));
        }
    }
    asked.push_back({.name = standingRow,
                     .help = "Stand on the face, rather than lie on it",
                     .inForms = spot_ && spot_->isTop && !spot_->onGround});
    return asked;
}

Values TextMode::allValues() const {
    return withDefaults(parameters(), values());
}

OperationCall TextMode::call() const {
    Values arguments = valuesFor(operation_.parameters, values());
    arguments["material"] = std::int64_t{editor.tools.material};
    arguments["colour"] = editor.tools.colour;
    if (spot_) {
        const auto count = [all = allValues()](const char* name) {
            return static_cast<int>(std::get<std::int64_t>(all.at(name)));
        };
        arguments.merge(spot_->arguments(count("depth"), count("size"), isOn(values(), standingRow)));
    }
    return {.name = operation_.name, .arguments = std::move(arguments)};
}

void TextMode::update() {
    if (listing_ && listing_->finished()) {
        fonts_ = listing_->take();
        listing_.reset();
    }
    if (spot_ && spot_->parent != LayerId::None && !editor.document().store.current().find(spot_->parent)) {
        spot_.reset();
    }
    valuesChanged();
    LiveEditMode::update();
    // Beside a large model it may lie out of sight, and the user is most likely looking at where it should
    // go.
    if (const Outcome* outcome = spot_ || looked_ ? nullptr : previewed()) {
        looked_ = true;
        if (const Viewport& view = editor.views.active();
            !view.showsAllOf(objectBounds(outcome->document, outcome->layer))) {
            continueDrag(view, {{}, {view.area.size / 2.0}});
        }
    }
}

const Progress* TextMode::progress() const {
    return listing_ && !LiveEditMode::progress() ? &listing_->progress() : LiveEditMode::progress();
}

bool TextMode::apply() {
    commitCall(call());
    return true;
}

panel::Items TextMode::lineItems() {
    const std::vector<std::string> lines = typedLinesOf(typedTextIn(allValues().at("text")));
    panel::Items items;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto change = [this, lines, i](const std::optional<Value>& typed, panel::Edit edit) {
            std::vector<std::string> changed = lines;
            changed[i] = typedTextIn(typed);
            set("text", joinText(changed, "\n"), edit);
        };
        items.emplace_back(panel::Field{{.name = i == 0 ? "text" : fmt::format("line_{}", i + 1),
                                         .help = "What it says",
                                         .required = true,
                                         .type = ParameterType::Text},
                                        lines[i],
                                        change});
    }
    const std::string text = joinText(lines, "\n");
    items.emplace_back(panel::ButtonRow{
        {{.name = "text.add-line", .label = "Add line", .press = [this, text] { set("text", text + "\n"); }},
         {.name = "text.remove-line",
          .label = "Remove line",
          .press = [this, text] { set("text", text.substr(0, text.rfind('\n'))); },
          .disabledReason = lines.size() > 1 ? "" : "There is only one line"}}});
    return items;
}

panel::Items TextMode::fontItems() {
    const std::string chosen = typedTextIn(allValues().at("font"));
    std::vector<std::string> found = fonts_.value_or(std::vector<std::string>{std::string(pixelFontName)});
    std::erase_if(found, [wanted = asciiLower(search_)](const std::string& name) {
        return asciiLower(name).find(wanted) == std::string::npos;
    });
    if (namesFontFile(search_)) {
        found.push_back(search_);
    }
    panel::Items items{panel::Figure{"Font", chosen},
                       panel::Field{{.name = "font_search",
                                     .help = "A part of a font's name, or the path of a font's file",
                                     .label = "Search",
                                     .placeholder = "All fonts",
                                     .type = ParameterType::Text},
                                    search_.empty() ? std::nullopt : std::optional<Value>(search_),
                                    [this](const std::optional<Value>& typed, panel::Edit) {
                                        search_ = typedTextIn(typed);
                                    }}};
    if (!fonts_) {
        items.emplace_back(panel::Text{capitalised(fonts_.error().text()), panel::Tone::Problem});
    } else if (found.empty()) {
        items.emplace_back(panel::Text{listing_ ? "Looking for fonts…" : "No font has that in its name."});
    }
    const auto row = [this, found, chosen](int index) {
        const std::string& name = found[index];
        return panel::Row{.name = "font." + name,
                          .text = name,
                          .choose = [this, name] { set("font", name); },
                          .selected = name == chosen,
                          .detail = name == pixelFontName ? "Tuff's own" : ""};
    };
    items.emplace_back(panel::List{"fonts", static_cast<int>(found.size()), row, 6});
    return items;
}

panel::Text TextMode::placeItem() {
    if (!spot_) {
        return {"Click a face or the ground to put it there. It has the current colour."};
    }
    const Layer* parent = editor.document().store.current().find(spot_->parent);
    const std::string plain = spot_->onGround ? "It stands on the ground." : "It is on a face.";
    const auto takeOff = [this] {
        spot_.reset();
        editor.workspace.wake();
    };
    return {parent ? fmt::format("It is on \"{}\", and will move with that.", parent->name) : plain,
            panel::Tone::Muted,
            panel::Button{.name = "text.unplace",
                          .press = takeOff,
                          .help = "Put it beside the model again",
                          .icon = Icon::Undo}};
}

ModePanel TextMode::makePanel() {
    ModePanel made = LiveEditMode::makePanel();
    panel::Items first = lineItems();
    first.emplace_back(placeItem());
    std::ranges::move(fontItems(), std::back_inserter(first));
    made.body.insert(made.body.begin(), first.begin(), first.end());
    return made;
}

std::string TextMode::hint() const {
    return "Click or drag: place the text   ·   Alt+click: pick colour   ·   " + LiveEditMode::hint();
}

Mode::PressTarget TextMode::pressTarget(const Pointer& pointer) const {
    return pointer.alt && !pointer.control ? PressTarget::Tool : PressTarget::ThisMode;
}

void TextMode::continueDrag(const Viewport& viewport, const Drag& drag) {
    if (const std::optional<TextSpot> found =
            TextSpot::under(viewport.picker(), drag.to.position, editor.document().currentPosed())) {
        spot_ = found;
        valuesChanged();
        editor.workspace.wake();
    }
}

void addTextMode(Editor& editor) {
    editor.workspace.commands.add(
        {"model.text", "Text…", {}, [&editor] { editor.modes.enter<TextMode>(std::ref(editor)); }});
}

} // namespace tuff
