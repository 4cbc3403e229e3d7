#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {

void drawList(const char* name, int count, std::optional<int> reveal,
              const std::function<void(int)>& drawRow) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::SetNextWindowContentSize({0, rowHeight * static_cast<float>(count)});
    ImGui::BeginChild(name);
    const float height = ImGui::GetWindowHeight();
    if (reveal) {
        const float top = rowHeight * static_cast<float>(*reveal);
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + rowHeight - height)));
    }
    const auto first = static_cast<int>(ImGui::GetScrollY() / rowHeight);
    for (int i = first; i < std::min(count, first + 2 + static_cast<int>(height / rowHeight)); ++i) {
        ImGui::SetCursorPos({0, rowHeight * static_cast<float>(i)});
        drawRow(i);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

bool listRow(bool selected) {
    bool clicked = false;
    compat::overlappable([&] {
        clicked =
            ImGui::InvisibleButton("row", {std::max(1.0F, ImGui::GetContentRegionAvail().x), rowHeight});
    });
    if (selected || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  ink(selected ? theme::selection : theme::control), 5);
    }
    return clicked;
}

} // namespace tuff
