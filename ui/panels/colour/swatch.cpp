#include "ui/panels/colour/swatch.hpp"

#include "engine/core/text.hpp"
#include "ui/panels/widgets.hpp"

namespace tuff {

void drawEntrySwatch(const PaletteEntry& entry, ImVec2 from, ImVec2 to) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(from, to, ink(entry.blank ? theme::well : entry.colour));
    if (entry.blank) {
        return;
    }
    // Each mark has its own shape and place, and is both white and dark so that it shows on any colour.
    const Surface& surface = entry.surface;
    const ImU32 dark = ink(theme::border);
    const float unit = std::clamp(std::floor(std::min(to.x - from.x, to.y - from.y) / 4), 3.0F, 4.0F);
    if (surface.metalness > 0) {
        const auto glint = [&](float start, float end, ImU32 colour) {
            list.AddQuadFilled(from + ImVec2(start, 0), from + ImVec2(end, 0), from + ImVec2(0, end),
                               from + ImVec2(0, start), colour);
        };
        glint(unit - 0.5F, 2 * unit + 2.5F, dark);
        glint(unit + 1, 2 * unit + 1, IM_COL32_WHITE);
    }
    if (surface.transparency > 0) {
        list.AddRectFilled(to - ImVec2(2 * unit + 1, 2 * unit + 1), to, dark);
        list.AddRectFilled(to - ImVec2(2 * unit, 2 * unit), to - ImVec2(unit, unit), IM_COL32_WHITE);
        list.AddRectFilled(to - ImVec2(unit, unit), to, IM_COL32_WHITE);
    }
    if (surface.emission > 0) {
        const ImVec2 centre(std::floor((from.x + to.x) / 2), std::floor((from.y + to.y) / 2));
        list.AddCircleFilled(centre, unit + 0.5F, dark, 12);
        list.AddCircleFilled(centre, unit - 0.7F, IM_COL32_WHITE, 12);
    }
    if (surface != Surface() && surface == Surface{.roughness = surface.roughness}) {
        list.AddTriangleFilled(to, to - ImVec2(2 * unit, 0), to - ImVec2(0, 2 * unit), dark);
        list.AddTriangleFilled(to, to - ImVec2(2 * unit - 2, 0), to - ImVec2(0, 2 * unit - 2),
                               IM_COL32_WHITE);
    }
}

std::string entryName(const Palette& palette, MaterialId id) {
    const std::string& name = palette.entries[id].name;
    return name.empty() ? fmt::format("Entry {}", id) : name;
}

std::string describeSurface(const Surface& surface) {
    std::vector<std::string> words;
    for (const auto& [amount, word] : {std::pair(surface.metalness, "metal"),
                                       {surface.emission, "glow"},
                                       {surface.transparency, "glass"},
                                       {surface.cloud, "cloud"}}) {
        if (amount > 0) {
            words.emplace_back(word);
        }
    }
    return words.empty() && surface != Surface() ? "Polished" : capitalised(joinText(words, ", "));
}

} // namespace tuff
