#include "engine/core/text.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/tools/typed_numbers.hpp"

#include <random>

namespace tuff {
namespace {

/// A field for a value that has no better control. It is empty while an optional value is left out, or a 0 is
/// no amount.
bool typedField(Widgets& widgets, const Parameter& parameter, Values& values) {
    const auto found = values.find(parameter.name);
    std::optional<Value> value = found == values.end() ? parameter.defaultValue : found->second;
    const Value zero = std::int64_t{0};
    if (!parameter.zeroMeans.empty() && value == zero) {
        value.reset();
    }
    const double* real = value ? std::get_if<double>(&*value) : nullptr;
    std::string text = value ? parameter.format(*value) : "";
    text = real ? fmt::format("{:.4g}", *real) : text;
    const bool edited = widgets.textField(parameter.name, text, ImGuiInputTextFlags_AutoSelectAll);
    if (!value && text.empty()) {
        widgets.drawText(placeholderOf(parameter), ImGui::GetItemRectMin() + ImVec2(7, rowHeight / 2),
                         ImGui::GetItemRectSize().x - 8, theme::disabledText);
    }
    if (parameter.type != ParameterType::Text) {
        widgets.tooltip(parameter.help, {}, parameter.accepted());
    }
    if (!edited) {
        return false;
    }
    if (parameter.type == ParameterType::Real) {
        std::ranges::replace(text, ',', '.');
    }
    if (text.empty() && !parameter.zeroMeans.empty()) {
        values[parameter.name] = zero;
        return true;
    }
    const bool emptied = text.empty() && !parameter.defaultValue && !parameter.required;
    if (const Result<Value> parsed = parseValue(parameter, text); parsed && !emptied) {
        values[parameter.name] = *parsed;
        return true;
    }
    return emptied && values.erase(parameter.name) > 0;
}

/// At the right end of the last item.
void drawUnit(Widgets& widgets, const Parameter& parameter) {
    const float width = ImGui::CalcTextSize(parameter.unit.c_str()).x;
    widgets.drawText(parameter.unit, ImGui::GetItemRectMax() - ImVec2(width + 6, rowHeight / 2), width,
                     theme::disabledText);
}

bool slider(Widgets& widgets, const Parameter& parameter, const Value& current, Values& values) {
    // A short unit has room beside the number.
    const bool showsUnit = parameter.unit.size() <= 2;
    const float fieldWidth = 46 + (showsUnit ? 11 * static_cast<float>(parameter.unit.size()) : 0);
    const bool whole = parameter.type == ParameterType::Integer;
    const double start = parameter.sliderMinimum.value_or(parameter.minimum);
    const double end = parameter.sliderMaximum.value_or(parameter.maximum);
    const double number =
        whole ? static_cast<double>(std::get<std::int64_t>(current)) : std::get<double>(current);
    // A range of sizes gives more room to its small end.
    const double curve = start > 0 && end / start > 20 ? 2 : 1;

    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(6, rowHeight / 2);
    const float length = std::max(1.0F, ImGui::GetContentRegionAvail().x - fieldWidth - 18);
    ImGui::InvisibleButton("slider", {length + 14, rowHeight});
    widgets.mark(parameter.name + ".slider");
    bool changed = false;
    if (ImGui::IsItemActive()) {
        const double along =
            std::pow(std::clamp((ImGui::GetMousePos().x - corner.x) / length, 0.0F, 1.0F), curve);
        const double dragged = std::lerp(start, end, along);
        const double steps = end - start > 20 ? 1 : 100;
        const double next =
            whole ? std::round(dragged) : std::clamp(std::round(dragged * steps) / steps, start, end);
        changed = next != number;
        values[parameter.name] = whole ? Value(std::int64_t{std::llround(next)}) : Value(next);
    }
    const double filled = std::pow(std::clamp((number - start) / (end - start), 0.0, 1.0), 1 / curve);
    const ImVec2 handle = corner + ImVec2(length * static_cast<float>(filled), 0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner - ImVec2(2, 2), corner + ImVec2(length + 2, 2), ink(theme::hovered), 2);
    list.AddRectFilled(corner - ImVec2(2, 2), handle + ImVec2(0, 2), ink(theme::accent), 2);
    list.AddCircleFilled(handle, ImGui::IsItemHovered() ? 7 : 6, ink(theme::text), 20);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    changed = typedField(widgets, parameter, values) || changed;
    if (showsUnit) {
        drawUnit(widgets, parameter);
    }
    return changed;
}

bool seedField(Widgets& widgets, const Parameter& parameter, Values& values) {
    ImGui::SetNextItemWidth(-rowHeight - 4);
    const bool typed = typedField(widgets, parameter, values);
    ImGui::SameLine();
    const bool rolled = widgets.button(parameter.name + ".dice", {.icon = Icon::Dice});
    widgets.tooltip("Try another seed");
    if (rolled) {
        // Short enough to read out to someone.
        const auto* old = findValue<std::int64_t>(values, parameter.name);
        const std::int64_t fresh = std::random_device()() % 999'999;
        values[parameter.name] = old && *old == fresh ? fresh + 1 : fresh;
    }
    return typed || rolled;
}

/// The shown text may be a user's, so ImGui does not get to read it.
bool beginMenu(Widgets& widgets, const char* id, const std::string& shown) {
    // The text is drawn while the panel is still the current window, but on a channel above the box.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float padding = ImGui::GetStyle().FramePadding.x;
    const float width = ImGui::GetContentRegionAvail().x - rowHeight - padding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    widgets.drawText(shown, corner + ImVec2(padding, rowHeight / 2), width, theme::text);
    list.ChannelsSetCurrent(0);
    const bool open = ImGui::BeginCombo(id, "", ImGuiComboFlags_HeightLarge);
    list.ChannelsMerge();
    return open;
}

void endMenu() {
    if (compat::keyPressed(PanelKey::Enter)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

bool choice(Widgets& widgets, const Parameter& parameter, const std::string& current, Values& values) {
    const auto titleOf = [&](const std::string& word) { return labelOf(parameter, word); };
    std::optional<std::string> chosen;
    const auto count = static_cast<int>(parameter.choices.size());
    const float width = Widgets::share(count);
    const bool fits = std::ranges::all_of(parameter.choices, [&](const std::string& word) {
        return widgets.widthOf(titleOf(word)) + 8 < width;
    });
    if (fits) {
        for (const std::string& word : parameter.choices) {
            if (widgets.button(
                    parameter.name + "." + word,
                    {.label = titleOf(word), .size = {width, rowHeight}, .selected = word == current})) {
                chosen = word;
            }
            ImGui::SameLine();
        }
        ImGui::NewLine();
    } else if (beginMenu(widgets, "##choice", titleOf(current))) {
        for (const std::string& word : parameter.choices) {
            const std::string title = titleOf(word);
            const float room = widgets.widthOf(title);
            const ImVec2 left = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetFontSize() / 2);
            ImGui::PushID(static_cast<int>(&word - parameter.choices.data()));
            if (ImGui::Selectable("", word == current, 0,
                                  {std::max(room, ImGui::GetContentRegionAvail().x), 0})) {
                chosen = word;
            }
            ImGui::PopID();
            widgets.drawText(title, left, room + 1, theme::text);
            widgets.mark(parameter.name + "." + word);
        }
        const int step = int{compat::keyPressed(PanelKey::Down)} - int{compat::keyPressed(PanelKey::Up)};
        if (const auto next =
                std::ranges::find(parameter.choices, current) - parameter.choices.begin() + step;
            step != 0 && next >= 0 && next < count) {
            chosen = parameter.choices[next];
        }
        endMenu();
    } else {
        widgets.mark(parameter.name);
        widgets.tooltip(parameter.help);
    }
    if (chosen) {
        values[parameter.name] = *chosen;
    }
    return chosen.has_value();
}

/// A menu with a tick for each word that a text has.
bool someOf(Widgets& widgets, const Parameter& parameter, const std::string& text, Values& values) {
    const std::vector<std::string_view> chosen = splitText(text, ",");
    const char* noneOrAll = chosen.empty() ? "None" : "All";
    if (!beginMenu(widgets, "##some",
                   chosen.empty() || chosen.size() == parameter.choices.size()
                       ? noneOrAll
                       : labelFromName(joinText({chosen.begin(), chosen.end()}, ", ")))) {
        widgets.mark(parameter.name);
        return false;
    }
    std::vector<std::string> words;
    bool changed = false;
    for (const std::string& word : parameter.choices) {
        bool on = std::ranges::count(chosen, word) > 0;
        changed = ImGui::Checkbox(labelOf(parameter, word).c_str(), &on) || changed;
        widgets.mark(parameter.name + "." + word);
        if (on) {
            words.push_back(word);
        }
    }
    endMenu();
    if (changed) {
        values[parameter.name] = joinText(words, ",");
    }
    return changed;
}

/// Three fields, for a Point or a Vector.
bool pointFields(Widgets& widgets, const Parameter& parameter, const Value& current, Values& values) {
    const bool whole = parameter.type == ParameterType::Point;
    const Real3 before = whole ? Real3(std::get<Int3>(current)) : vectorIn(current);
    Real3 point = before;
    const float width = Widgets::share(3);
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::SetNextItemWidth(width);
        if (std::string text = describeNumber(point[axis]); widgets.textField(
                fmt::format("{}.{}", parameter.name, "xyz"[axis]), text, ImGuiInputTextFlags_AutoSelectAll)) {
            const double number = evaluateArithmetic(text).value_or(point[axis]);
            point[axis] = whole ? withinCoordinates(std::round(number))
                                : std::clamp(number, parameter.minimum, parameter.maximum);
        }
        markAxis(axis);
        widgets.tooltip(std::string(1, "XYZ"[axis]), {}, parameter.help);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    values[parameter.name] = whole ? Value(Int3(point)) : vectorValue(point);
    return point != before;
}

bool flagBox(Widgets& widgets, const Parameter& parameter, bool on, Values& values) {
    const bool changed = ImGui::Checkbox("##flag", &on);
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        ink(theme::disabledText), ImGui::GetStyle().FrameRounding);
    widgets.mark(parameter.name);
    widgets.tooltip(parameter.help);
    if (changed) {
        values[parameter.name] = on;
    }
    return changed;
}

bool control(Widgets& widgets, const Parameter& parameter, Values& values) {
    const std::string label = labelOf(parameter);
    const auto found = values.find(parameter.name);
    const std::optional<Value> current = found == values.end() ? parameter.defaultValue : found->second;
    if (current && parameter.type == ParameterType::Colour) {
        Rgb colour = std::get<Rgb>(*current);
        // One without a default is what its form is about, and so gets a whole picker.
        parameter.defaultValue ? widgets.label(label, parameter.help) : widgets.paragraph(parameter.help);
        const bool changed = parameter.defaultValue ? colourSwatch(widgets, parameter.name, colour)
                                                    : colourPicker(widgets, parameter.name, colour, 72);
        values[parameter.name] = colour;
        return changed;
    }
    widgets.label(label, parameter.help);
    if (parameter.type == ParameterType::Flag) {
        return flagBox(widgets, parameter, current == Value(true), values);
    }
    if (parameter.type == ParameterType::Seed) {
        return seedField(widgets, parameter, values);
    }
    if (current && parameter.type == ParameterType::Colours) {
        std::vector<Rgb> colours = parseColours(std::get<std::string>(*current)).value_or(std::vector<Rgb>());
        const bool changed = colourList(widgets, parameter.name, colours);
        values[parameter.name] = formatColours(colours);
        return changed;
    }
    if (current && parameter.type == ParameterType::Choice) {
        return choice(widgets, parameter, std::get<std::string>(*current), values);
    }
    if (!parameter.choices.empty() && parameter.type == ParameterType::Text) {
        return someOf(widgets, parameter, current ? formatValue(*current) : "", values);
    }
    // A vector that may be left out stays one field, which can be emptied again.
    if (current && (parameter.type == ParameterType::Point ||
                    (parameter.type == ParameterType::Vector && parameter.placeholder.empty()))) {
        return pointFields(widgets, parameter, *current, values);
    }
    const bool number = parameter.type == ParameterType::Integer || parameter.type == ParameterType::Real;
    if (current && number &&
        parameter.sliderMaximum.value_or(parameter.maximum) -
                parameter.sliderMinimum.value_or(parameter.minimum) <=
            720) {
        return slider(widgets, parameter, *current, values);
    }
    const bool changed = typedField(widgets, parameter, values);
    drawUnit(widgets, parameter);
    return changed;
}

} // namespace

void markAxis(int axis) {
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + 4, ImGui::GetItemRectMax().y - 2},
                                              ImGui::GetItemRectMax() - ImVec2(4, 0),
                                              inkOf(axisColour(unitStep(axis))));
}

bool drawParameters(Widgets& widgets, std::span<const Parameter> parameters, Values& values) {
    bool changed = false;
    for (const Parameter& parameter : parameters) {
        ImGui::PushID(parameter.name.c_str());
        changed = control(widgets, parameter, values) || changed;
        ImGui::PopID();
    }
    return changed;
}

} // namespace tuff
