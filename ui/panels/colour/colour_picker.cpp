#include "ui/panels/widgets.hpp"

namespace tuff {
namespace {

constexpr float barWidth = 16;

/// Hue, saturation and value, each from 0 to 1.
using Hsv = std::array<float, 3>;

Rgb toRgb(const Hsv& hsv) {
    return Voxel::fromBits(ImU32{ImColor::HSV(hsv[0], hsv[1], hsv[2])}).colour();
}

void drawRamps(ImVec2 square, ImVec2 size, ImVec2 bar, const Hsv& hsv) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 pure = ImColor::HSV(hsv[0], 1, 1);
    list.AddRectFilledMultiColor(square, square + size, IM_COL32_WHITE, pure, pure, IM_COL32_WHITE);
    list.AddRectFilledMultiColor(square, square + size, 0, 0, IM_COL32_BLACK, IM_COL32_BLACK);
    for (int step = 0; step < 6; ++step) {
        const float from = static_cast<float>(step) / 6;
        const float to = static_cast<float>(step + 1) / 6;
        list.AddRectFilledMultiColor(bar + ImVec2(0, size.y * from), bar + ImVec2(barWidth, size.y * to),
                                     ImColor::HSV(from, 1, 1), ImColor::HSV(from, 1, 1),
                                     ImColor::HSV(to, 1, 1), ImColor::HSV(to, 1, 1));
    }
    for (const ImVec2 handle : {square + ImVec2(hsv[1] * size.x, (1 - hsv[2]) * size.y),
                                bar + ImVec2(barWidth / 2, hsv[0] * size.y)}) {
        list.AddCircle(handle, 5.5F, ink(theme::border, 0.7F), 20, 1.5F);
        list.AddCircle(handle, 4.5F, IM_COL32_WHITE, 20, 1.5F);
    }
}

void drawShadeAndHue(Widgets& widgets, const std::string& name, Rgb& colour, float height) {
    // A grey has no hue and black no saturation, so the last ones are remembered.
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const std::array keys{ImGui::GetID("hue"), ImGui::GetID("saturation"), ImGui::GetID("value")};
    Hsv hsv{memory.GetFloat(keys[0]), memory.GetFloat(keys[1]), memory.GetFloat(keys[2])};
    if (toRgb(hsv) != colour) {
        const ImVec4 rgb = ImGui::ColorConvertU32ToFloat4(ink(colour));
        const float hue = hsv[0];
        ImGui::ColorConvertRGBtoHSV(rgb.x, rgb.y, rgb.z, hsv[0], hsv[1], hsv[2]);
        hsv[0] = hsv[1] == 0 ? hue : hsv[0];
    }

    // Gives the item's corner, and while it is dragged, the pointer's place in it from 0 to 1.
    const auto area = [&](const char* part, ImVec2 size, auto dragged) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::InvisibleButton(part, size);
        widgets.mark(name + "." + part);
        if (ImGui::IsItemActive()) {
            const ImVec2 offset = ImGui::GetMousePos() - corner;
            dragged(std::clamp(offset.x / size.x, 0.0F, 1.0F), std::clamp(offset.y / size.y, 0.0F, 1.0F));
            colour = toRgb(hsv);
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
    drawRamps(square, size, bar, hsv);
}

void drawSwatch(Rgb colour, float width) {
    ImGui::Dummy({width, rowHeight});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ink(colour),
                                              ImGui::GetStyle().FrameRounding);
}

void drawColourInHand(Widgets& widgets, const std::string& name, Rgb& colour, std::string_view caption) {
    constexpr float roomForTheRest = 128;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(rowHeight, ImGui::GetContentRegionAvail().x - roomForTheRest), rowHeight);
    if (ImGui::InvisibleButton("in hand", size)) {
        ImGui::OpenPopup("picker");
    }
    widgets.mark(name + ".colour");
    widgets.tooltip("The colour in hand", hexColour(colour),
                    fmt::format("Its material is “{}”. Click for a large picker", caption));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, ink(colour),
                                              ImGui::GetStyle().FrameRounding);
    const bool light = 3 * colour.r + 6 * colour.g + colour.b > 1400;
    widgets.drawText(caption, corner + ImVec2(7, rowHeight / 2), size.x - 10,
                     light ? theme::border : Rgb{255, 255, 255});
    ImGui::SetNextWindowSize({260, 0});
    if (ImGui::BeginPopup("picker")) {
        drawShadeAndHue(widgets, name + ".large", colour, 200);
        ImGui::EndPopup();
    }
}

} // namespace

bool colourPicker(Widgets& widgets, const std::string& name, Rgb& colour, float height,
                  std::optional<Rgb> second, std::string_view caption) {
    const Rgb before = colour;
    ImGui::PushID(name.c_str());
    if (height > 0) {
        drawShadeAndHue(widgets, name, colour, height);
    }
    if (second) {
        drawColourInHand(widgets, name, colour, caption);
        ImGui::SameLine(0, 0);
        widgets.commandButton("colour.swap", {.icon = Icon::Swap, .flat = true, .colour = theme::mutedText});
        ImGui::SameLine(0, 0);
        drawSwatch(*second, rowHeight);
        widgets.tooltip("Second colour", {},
                        "For gradients, ramps and Replace Colour. Right-click the palette to set it");
    } else {
        drawSwatch(colour, Widgets::share(2));
        widgets.tooltip("The colour", hexColour(colour));
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::string code = hexColour(colour); widgets.textField(
            name + ".hex", code, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsNoBlank)) {
        colour = parseHexColour(code).value_or(colour);
    }
    ImGui::PopID();
    return colour != before;
}

} // namespace tuff
