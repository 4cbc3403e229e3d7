#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/step_subject.hpp"

namespace tuff {

namespace {

/// Where both do not fit, each keeps at least half of the row.
void drawStepText(Widgets& widgets, std::string_view label, const std::string& subject, bool inEffect) {
    const ImVec2 left = ImGui::GetItemRectMin() + ImVec2(8, rowHeight / 2);
    const float room = ImGui::GetItemRectSize().x - 12;
    const std::string suffix = subject.empty() ? "" : " · " + subject;
    const float width =
        std::min(std::ceil(widgets.widthOf(label)), std::max(room / 2, room - widgets.widthOf(suffix)));
    widgets.drawText(label, left, width, inEffect ? theme::text : theme::disabledText);
    // The dot is drawn apart, or a name that runs from the right would take it along.
    const Rgb faint = inEffect ? theme::mutedText : theme::disabledText;
    if (!subject.empty()) {
        const float dot = widgets.widthOf(" · ");
        widgets.drawText(" · ", left + ImVec2(width, 0), dot, faint);
        widgets.drawText(subject, left + ImVec2(width + dot, 0), room - width - dot + 2, faint);
    }
}

} // namespace

const std::string& HistoryPanel::subjectOf(const History::Step& step) {
    const auto [entry, added] = subjects_.try_emplace(step.sequence);
    if (added) {
        const std::string subject = subjectOfStep(step.before, step.after);
        // Some labels name their layer already.
        entry->second = step.label.ends_with(' ' + subject) ? "" : subject;
    }
    return entry->second;
}

void HistoryPanel::draw(Widgets& widgets) {
    Editor& editor = widgets.editor;
    const History& history = editor.document().store.history();
    widgets.heading("History", {{"undo", Icon::Undo}, {"redo", Icon::Redo}});
    constexpr std::size_t mostSubjects = 1000;
    if (const int number = editor.workspace.documentNumber();
        std::exchange(subjectsDocument_, number) != number || subjects_.size() > mostSubjects) {
        subjects_.clear();
    }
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
                 const History::Step* step = row == 0 ? nullptr : history.steps()[row - 1].get();
                 drawStepText(widgets, step ? step->label : start, step ? subjectOf(*step) : "",
                              row <= position);
                 ImGui::PopID();
             });
}

} // namespace tuff
