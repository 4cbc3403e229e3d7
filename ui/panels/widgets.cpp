#include "tuff/panels/widgets.hpp"

#include "tuff/core/text.hpp"

#include <imgui_internal.h>

namespace tuff {
namespace {

constexpr float rounding = 5;
constexpr float labelWidth = 90;

float widthOf(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

Rgb backgroundOf(const ButtonLook& look, bool hovered) {
    if (look.selected) {
        return theme::accent;
    }
    return hovered ? theme::hovered : theme::control;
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

void Widgets::mark(const std::string& name) {
    if (ImGui::IsItemVisible()) {
        const ImVec2 corner = ImGui::GetItemRectMin();
        frame_.controls[name] = {{corner.x, corner.y},
                                 {ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y}};
    }
}

void Widgets::drawIcon(Icon icon, ImVec2 centre, Rgb colour) {
    fonts_.require(icon);
    ImFont* font = fonts_.icons();
    if (const ImFontGlyph* glyph = font->FindGlyphNoFallback(static_cast<ImWchar>(icon))) {
        const float scale = ImGui::GetIO().FontGlobalScale;
        font->RenderChar(ImGui::GetWindowDrawList(), font->FontSize * scale,
                         centre - ImVec2(glyph->AdvanceX * scale / 2, font->FontSize * scale / 2),
                         ink(colour), static_cast<ImWchar>(icon));
    }
}

void Widgets::drawText(std::string_view text, ImVec2 left, float width, Rgb colour) {
    std::string shown(text);
    if (widthOf(text) > width) {
        const char* end = text.data();
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(0.0F, width - widthOf("…")), 0,
                                        text.data(), text.data() + text.size(), &end);
        shown = std::string(text.data(), end) + "…";
    }
    fonts_.require(shown);
    ImGui::GetWindowDrawList()->AddText(left - ImVec2(0, ImGui::GetFontSize() / 2), ink(colour), shown.data(),
                                        shown.data() + shown.size());
}

void Widgets::paragraph(std::string_view text, Rgb colour, float width) {
    fonts_.require(text);
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void Widgets::tooltip(std::string_view title, std::string_view shortcut, std::string_view help) {
    constexpr float width = 260;
    constexpr float delay = 0.35F;
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) {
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
    // ImGui hides a tooltip for the frame in which it measures it.
    if (ImGui::IsWindowAppearing()) {
        frame_.redrawWithin(0);
    }
    ImGui::EndTooltip();
}

bool Widgets::button(const std::string& name, const ButtonLook& look) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::InvisibleButton(name.c_str(), look.size) && look.enabled;
    mark(name);
    const bool hovered = ImGui::IsItemHovered() && look.enabled;
    if (!look.flat || hovered || look.selected) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + look.size,
                                                  ink(backgroundOf(look, hovered)), rounding);
    }
    Rgb colour = look.enabled ? look.colour : theme::disabledText;
    colour = look.selected ? theme::onAccent : colour;
    const bool both = look.icon != Icon::None && !look.label.empty();
    const float iconWidth = (look.icon == Icon::None ? 0.0F : 18.0F) + (both ? 4.0F : 0.0F);
    const float textWidth = std::min(widthOf(look.label), look.size.x - iconWidth - 4);
    const ImVec2 start = corner + ImVec2((look.size.x - iconWidth - textWidth) / 2, look.size.y / 2);
    if (look.icon != Icon::None) {
        drawIcon(look.icon, start + ImVec2(9, 0), colour);
    }
    drawText(look.label, start + ImVec2(iconWidth, 0), std::max(textWidth, 0.0F), colour);
    return clicked;
}

void Widgets::commandButton(const std::string& command, ButtonLook look, std::string_view help) {
    const Command& found = *bench.commands.find(command);
    look.selected = look.selected || (found.checked && found.checked());
    look.enabled = found.canRun();
    if (button(command, look)) {
        later([&found] {
            if (found.canRun()) {
                found.run();
            }
        });
    }
    tooltip(found.title, found.shortcuts.empty() ? "" : found.shortcuts.front(), help);
}

void Widgets::heading(std::string_view title, std::initializer_list<std::pair<const char*, Icon>> commands) {
    constexpr float side = 24;
    const float width =
        std::max(1.0F, ImGui::GetContentRegionAvail().x - side * static_cast<float>(commands.size()));
    ImGui::PushFont(fonts_.heading());
    drawText(title, ImGui::GetCursorScreenPos() + ImVec2(0, side / 2), width, theme::text);
    ImGui::PopFont();
    ImGui::Dummy({width, side});
    for (const auto& [command, icon] : commands) {
        ImGui::SameLine(0, 0);
        commandButton(command,
                      {.icon = icon, .size = {side, side}, .flat = true, .colour = theme::mutedText});
    }
}

void Widgets::label(std::string_view text, std::string_view help) {
    drawText(text, ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), labelWidth, theme::mutedText);
    ImGui::Dummy({labelWidth, rowHeight});
    if (!help.empty()) {
        tooltip(help);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool Widgets::textField(const std::string& name, std::string& text, ImGuiInputTextFlags flags) {
    constexpr std::size_t roomToType = 256;
    fonts_.require(text);
    std::string buffer = text + std::string(roomToType, '\0');
    const bool result = ImGui::InputText(("##" + name).c_str(), buffer.data(), buffer.size(), flags);
    mark(name);
    text = buffer.substr(0, buffer.find('\0'));
    return result;
}

bool Widgets::colourPicker(const std::string& name, Rgb& colour, float height) {
    constexpr float barWidth = 16;
    const Rgb before = colour;
    ImGui::PushID(name.c_str());
    // A grey has no hue and black no saturation, so the last ones are remembered.
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const std::array keys{ImGui::GetID("hue"), ImGui::GetID("saturation"), ImGui::GetID("value")};
    std::array hsv{memory.GetFloat(keys[0]), memory.GetFloat(keys[1]), memory.GetFloat(keys[2])};
    const auto toRgb = [](float hue, float saturation, float value) {
        const ImU32 packed = ImColor::HSV(hue, saturation, value);
        return Voxel::fromBits(packed).colour();
    };
    if (toRgb(hsv[0], hsv[1], hsv[2]) != colour) {
        const ImVec4 rgb = ImGui::ColorConvertU32ToFloat4(ink(colour));
        const float hue = hsv[0];
        ImGui::ColorConvertRGBtoHSV(rgb.x, rgb.y, rgb.z, hsv[0], hsv[1], hsv[2]);
        hsv[0] = hsv[1] == 0 ? hue : hsv[0];
    }

    // Gives the item's corner, and while it is dragged, the pointer's place in it from 0 to 1.
    const auto area = [&](const char* part, ImVec2 size, auto dragged) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::InvisibleButton(part, size);
        mark(name + "." + part);
        if (ImGui::IsItemActive()) {
            const ImVec2 offset = ImGui::GetMousePos() - corner;
            dragged(ImSaturate(offset.x / size.x), ImSaturate(offset.y / size.y));
            colour = toRgb(hsv[0], hsv[1], hsv[2]);
        }
        return corner;
    };
    const ImVec2 size(std::max(1.0F, ImGui::GetContentRegionAvail().x - barWidth - 6), height);
    const ImVec2 square = area("shade", size, [&](float x, float y) { hsv = {hsv[0], x, 1 - y}; });
    ImGui::SameLine(0, 6);
    const ImVec2 bar =
        area("hues", {barWidth, height}, [&](float, float y) { hsv[0] = std::min(y, 0.999F); });
    for (int i = 0; i < 3; ++i) {
        memory.SetFloat(keys[i], hsv[i]);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 pure = ImColor::HSV(hsv[0], 1, 1);
    list.AddRectFilledMultiColor(square, square + size, IM_COL32_WHITE, pure, pure, IM_COL32_WHITE);
    list.AddRectFilledMultiColor(square, square + size, 0, 0, IM_COL32_BLACK, IM_COL32_BLACK);
    for (int step = 0; step < 6; ++step) {
        const float from = static_cast<float>(step) / 6;
        const float to = static_cast<float>(step + 1) / 6;
        list.AddRectFilledMultiColor(bar + ImVec2(0, height * from), bar + ImVec2(barWidth, height * to),
                                     ImColor::HSV(from, 1, 1), ImColor::HSV(from, 1, 1),
                                     ImColor::HSV(to, 1, 1), ImColor::HSV(to, 1, 1));
    }
    for (const ImVec2 handle : {square + ImVec2(hsv[1] * size.x, (1 - hsv[2]) * height),
                                bar + ImVec2(barWidth / 2, hsv[0] * height)}) {
        list.AddCircle(handle, 5.5F, ink(theme::border, 0.7F), 20, 1.5F);
        list.AddCircle(handle, 4.5F, IM_COL32_WHITE, 20, 1.5F);
    }

    const ImVec2 swatch = ImGui::GetCursorScreenPos();
    ImGui::Dummy({share(2), rowHeight});
    list.AddRectFilled(swatch, ImGui::GetItemRectMax(), ink(colour), rounding);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::string code = hexColour(colour); textField(
            name + ".hex", code, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsNoBlank)) {
        colour = parseHexColour(code).value_or(colour);
    }
    ImGui::PopID();
    return colour != before;
}

float Widgets::share(int count) {
    const auto parts = static_cast<float>(count);
    return std::max(
        1.0F, std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (parts - 1)) /
                         parts));
}

} // namespace tuff
