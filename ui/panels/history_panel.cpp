#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {

void HistoryPanel::draw(Widgets& widgets) {
    Editor& editor = widgets.editor;
    const History& history = editor.document().store.history();
    widgets.heading("History", {{"undo", Icon::Undo}, {"redo", Icon::Redo}});
    const auto position = static_cast<int>(history.position());
    const std::pair state(history.position(), history.steps().size());
    const bool moved = std::exchange(followed_, state) != state;

    const std::string start = history.forgotten() == 0
                                  ? "Start"
                                  : fmt::format("After {}", countOf(history.forgotten(), "forgotten step"));
    drawList("steps", static_cast<int>(history.steps().size()) + 1,
             moved ? std::optional(position) : std::nullopt, [&](int row) {
                 ImGui::PushID(row);
                 if (listRow(row == position)) {
                     widgets.later([&editor, row] { editor.workspace.travelTo(row); });
                 }
                 widgets.mark(fmt::format("history.{}", row));
                 widgets.drawText(row == 0 ? start : history.steps()[row - 1]->label,
                                  ImGui::GetItemRectMin() + ImVec2(8, rowHeight / 2),
                                  ImGui::GetItemRectSize().x - 16,
                                  row <= position ? theme::text : theme::disabledText);
                 ImGui::PopID();
             });
}

} // namespace tuff
