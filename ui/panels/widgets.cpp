#include "ui/panels/widgets.hpp"

#include "ui/panels/menu_plans.hpp"
#include "ui/panels/text/raster_cache.hpp"

namespace tuff {
namespace {

constexpr float rounding = 5;
constexpr float labelWidth = 90;
constexpr float titleHeight = 24;

/// Also while it is disabled, or a field is being typed in.
bool hovered() {
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled |
                                ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

float plainWidthOf(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// ImGui would also break after a comma or a full stop, in the middle of a number or a file's name.
std::string brokenAtSpaces(std::string_view text, float width) {
    std::string lines(text);
    std::size_t start = 0;
    for (std::size_t space = text.find(' '); space != std::string::npos;) {
        const std::size_t next = text.find(' ', space + 1);
        if (plainWidthOf(text.substr(start, next - start)) > width) {
            lines[space] = '\n';
            start = space + 1;
        }
        space = next;
    }
    return lines;
}

Rgb backgroundOf(const ButtonStyle& style, bool lit) {
    if (style.selected && style.disabledReason.empty()) {
        return theme::accent;
    }
    return lit ? theme::hovered : theme::control;
}

} // namespace

void applyTheme(ImGuiStyle& style) {
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 5};
    style.ItemSpacing = {4, 5};
    style.ItemInnerSpacing = {4, 4};
    style.WindowBorderSize = 0;
    style.WindowMinSize = {4, 4};
    style.FrameRounding = style.PopupRounding = style.ChildRounding = rounding;
    style.GrabRounding = 3;
    style.GrabMinSize = 8;
    style.ScrollbarSize = 10;
    const auto paint = [&](Rgb colour, std::initializer_list<ImGuiCol> parts, float opacity = 1) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(ink(colour, opacity));
        }
    };
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::mutedText, {ImGuiCol_TextDisabled});
    paint(theme::panel, {ImGuiCol_WindowBg});
    paint(theme::chrome, {ImGuiCol_PopupBg});
    paint(theme::well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
    paint(theme::border, {ImGuiCol_FrameBgHovered});
    paint(theme::control, {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_HeaderHovered});
    paint(theme::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrab});
    paint(theme::disabledText, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(theme::selection, {ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                          ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight});
    paint(theme::accent, {ImGuiCol_TextSelectedBg}, 0.4F);
    paint(theme::panel, {ImGuiCol_ScrollbarBg}, 0);
}

void drawShapes(ImDrawList& list, const ScreenShapes& shapes, Real2 corner, Real2 scale) {
    for (const ScreenShape& shape : shapes) {
        const auto trace = [&] {
            for (const Real2 point : shape.points) {
                list.PathLineTo(toImGui(corner + point * scale));
            }
        };
        const bool filled = shape.kind == ScreenShape::Kind::Filled;
        const ImDrawFlags closing = shape.kind == ScreenShape::Kind::Line ? 0 : ImDrawFlags_Closed;
        // A dark casing shows it on its own colour. A faint fill is a tint, and would show the casing through
        // it.
        if (!filled || shape.colour.a > 0.5F) {
            trace();
            list.PathStroke(ink(theme::border, 0.55F * shape.colour.a), closing,
                            (filled ? 0 : shape.width) + 2);
        }
        trace();
        if (filled) {
            list.PathFillConvex(inkOf(shape.colour));
        } else {
            list.PathStroke(inkOf(shape.colour), closing, shape.width);
        }
    }
}

void Widgets::laterInMode(const std::function<void()>& action) {
    later([&modes = editor.modes, generation = editor.modes.generation(), action] {
        if (action && modes.generation() == generation) {
            action();
        }
    });
}

float Widgets::widthOf(std::string_view text) const {
    return Fonts::needsShaping(text)
               ? pictures_.rasterizer.widthOf(text, ImGui::GetFont() == fonts_.heading())
               : plainWidthOf(text);
}

float Widgets::heightOf(std::string_view text, float width) {
    if (Fonts::needsShaping(text)) {
        return pictures_.sizeOf({std::string(text), TextBlock::Overflow::Wrap, width}).y;
    }
    return ImGui::CalcTextSize(brokenAtSpaces(text, width).c_str(), nullptr, false, width).y;
}

void Widgets::mark(const std::string& name) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 middle = corner + ImVec2(ImGui::GetItemRectSize().x / 2, ImGui::GetItemRectSize().y / 2);
    if (ImGui::IsRectVisible(middle, middle)) {
        frame_.controls[name] = {{corner.x, corner.y},
                                 {ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y}};
    }
}

void Widgets::drawIcon(Icon icon, ImVec2 centre, Rgb colour) {
    pictures_.drawIcon(icon, centre, ink(colour));
}

std::string Widgets::elided(std::string_view text, float width) {
    if (plainWidthOf(text) <= width) {
        return std::string(text);
    }
    const char* end = text.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(0.0F, width - plainWidthOf("…")), 0,
                                    text.data(), text.data() + text.size(), &end);
    return std::string(text.data(), end) + "…";
}

void Widgets::drawText(std::string_view text, ImVec2 left, float width, Rgb colour) {
    if (Fonts::needsShaping(text)) {
        pictures_.drawText({std::string(text), TextBlock::Overflow::Elide, std::ceil(width), colour,
                            ImGui::GetFont() == fonts_.heading()},
                           left - ImVec2(0, ImGui::GetFontSize() / 2));
        return;
    }
    const std::string shown = elided(text, width);
    ImGui::GetWindowDrawList()->AddText(left - ImVec2(0, ImGui::GetFontSize() / 2), ink(colour), shown.data(),
                                        shown.data() + shown.size());
}

void Widgets::paragraph(std::string_view text, Rgb colour, float width) {
    if (Fonts::needsShaping(text)) {
        const TextBlock block{std::string(text), TextBlock::Overflow::Wrap,
                              width > 0 ? width : ImGui::GetContentRegionAvail().x, colour};
        ImGui::Dummy(pictures_.sizeOf(block));
        pictures_.drawText(block, ImGui::GetItemRectMin());
        return;
    }
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    const std::string lines = brokenAtSpaces(text, width > 0 ? width : ImGui::GetContentRegionAvail().x);
    ImGui::TextUnformatted(lines.data(), lines.data() + lines.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void Widgets::tooltip(std::string_view title, std::string_view shortcut, std::string_view help) {
    constexpr float width = 260;
    constexpr float delay = 0.35F;
    const std::string disabledReason = std::exchange(disabledReason_, "");
    if (!hovered() || ImGui::IsItemActive() || ImGui::IsAnyMouseDown()) {
        return;
    }
    if (frame_.restingTime < delay) {
        frame_.redrawWithin(delay - frame_.restingTime);
        return;
    }
    ImGui::BeginTooltip();
    paragraph(title, theme::text, width);
    if (!shortcut.empty()) {
        ImGui::SameLine(0, 12);
        paragraph(shortcut, theme::accent, width);
    }
    if (!help.empty()) {
        paragraph(help, theme::mutedText, width);
    }
    if (!disabledReason.empty()) {
        paragraph(disabledReason, theme::accent, width);
    }
    // ImGui hides a tooltip for the frame in which it measures it.
    if (ImGui::IsWindowAppearing()) {
        frame_.redrawWithin(0);
    }
    ImGui::EndTooltip();
}

bool Widgets::button(const std::string& name, const ButtonStyle& style) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool enabled = style.disabledReason.empty();
    const bool clicked = ImGui::InvisibleButton(name.c_str(), style.size) && enabled;
    mark(name);
    disabledReason_ = hovered() ? style.disabledReason : "";
    const bool lit = ImGui::IsItemHovered() && enabled;
    if (!style.flat || lit || style.selected) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + style.size, ink(backgroundOf(style, lit)),
                                                  rounding);
    }
    Rgb colour = style.selected ? theme::onAccent : style.colour;
    colour = enabled ? colour : theme::disabledText;
    const bool both = style.icon != Icon::None && !style.label.empty();
    const float iconWidth = (style.icon == Icon::None ? 0.0F : 18.0F) + (both ? 5.0F : 0.0F);
    const float textWidth = std::min(widthOf(style.label), style.size.x - iconWidth - 4);
    const ImVec2 start = corner + ImVec2((style.size.x - iconWidth - textWidth) / 2, style.size.y / 2);
    if (style.icon != Icon::None) {
        drawIcon(style.icon, start + ImVec2(9, 0), colour);
    }
    drawText(style.label, start + ImVec2(iconWidth, 0), std::max(textWidth, 0.0F), colour);
    return clicked;
}

void Widgets::commandButton(const std::string& command, ButtonStyle style, std::string_view help) {
    const Command& found = *editor.workspace.commands.find(command);
    style.selected = style.selected || (found.checked && found.checked());
    style.disabledReason = found.disabledReason();
    if (button(command, style)) {
        later([&found] {
            if (found.canRun()) {
                found.run();
            }
        });
    }
    tooltip(found.title, editor.workspace.shortcutOf(found), help);
}

void Widgets::title(std::string_view text, std::size_t buttons) {
    dockedHeading_ = nullptr;
    const float width =
        std::max(1.0F, ImGui::GetContentRegionAvail().x - titleHeight * static_cast<float>(buttons));
    ImGui::PushFont(fonts_.heading());
    drawText(text, ImGui::GetCursorScreenPos() + ImVec2(0, titleHeight / 2), width, theme::text);
    ImGui::PopFont();
    ImGui::Dummy({width, titleHeight});
}

ButtonStyle Widgets::titleButton(Icon icon) {
    return {.icon = icon, .size = {titleHeight, titleHeight}, .flat = true, .colour = theme::mutedText};
}

void Widgets::heading(std::string_view text, std::initializer_list<std::pair<const char*, Icon>> commands) {
    if (PanelHeading* docked = std::exchange(dockedHeading_, nullptr)) {
        docked->text = text;
        docked->commands.assign(commands.begin(), commands.end());
        if (!docked->popupToOpen.empty()) {
            ImGui::OpenPopup(std::exchange(docked->popupToOpen, "").c_str());
        }
        return;
    }
    title(text, commands.size());
    for (const auto& [command, icon] : commands) {
        ImGui::SameLine(0, 0);
        const ButtonStyle style = titleButton(icon);
        if (editor.workspace.commands.find(command)) {
            commandButton(command, style);
        } else if (button(command, style)) {
            ImGui::OpenPopup(command);
        }
    }
}

void Widgets::label(std::string_view text, std::string_view help) {
    const float width = std::clamp(std::ceil(widthOf(text)), labelWidth, 1.5F * labelWidth);
    drawText(text, ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), width, theme::mutedText);
    ImGui::Dummy({width, rowHeight});
    if (!help.empty()) {
        tooltip(help);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void Widgets::commandMenu(const char* name, std::string_view items) {
    if (!ImGui::BeginPopup(name)) {
        return;
    }
    for (const Command* command : commandsIn(editor.workspace.commands, items)) {
        if (!command) {
            ImGui::Separator();
            continue;
        }
        fonts_.require(command->title);
        if (ImGui::MenuItem((command->title + "   ").c_str(), editor.workspace.shortcutOf(*command).c_str(),
                            command->checked && command->checked(), command->canRun())) {
            later([command] { command->canRun() ? command->run() : void(); });
        }
        mark("menu." + command->name);
        if (!command->canRun()) {
            tooltip(command->disabledReason());
        }
    }
    ImGui::EndPopup();
}

float Widgets::share(int count) {
    const auto parts = static_cast<float>(count);
    return std::max(
        1.0F, std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (parts - 1)) /
                         parts));
}

} // namespace tuff
