#include "tuff/core/text.hpp"
#include "tuff/panels/imgui_compat.hpp"
#include "tuff/panels/panels.hpp"

namespace tuff {

void drawFormPanel(Widgets& widgets, Form& form) {
    Workbench& bench = widgets.bench;
    ImGui::PushID(form.title.c_str());
    widgets.heading(form.title);
    if (!form.help.empty()) {
        widgets.paragraph(form.help);
        ImGui::Dummy({0, 0});
    }
    if (drawParameters(widgets, form.parameters, form.values) && form.preview) {
        form.preview(form.values);
    }
    if (const Result<Outcome>* outcome = bench.document().runner.previewed(); outcome && form.preview) {
        const std::string remark = *outcome ? joinText((*outcome)->warnings, "; ") : outcome->error().cause;
        if (!remark.empty()) {
            widgets.paragraph(capitalised(cleanText(remark)), theme::problem);
        }
    }
    ImGui::Dummy({0, 2});
    const ImVec2 half(Widgets::share(2), 28);
    if (widgets.button("form.cancel", {.label = "Cancel", .size = half})) {
        widgets.later([&bench] { bench.cancelForm(); });
    }
    widgets.tooltip("Cancel", "Esc");
    ImGui::SameLine();
    if (widgets.button("form.accept", {.label = form.acceptLabel, .size = half, .selected = true}) ||
        compat::keyPressed(PanelKey::Enter)) {
        widgets.later([&bench] { bench.acceptForm(); });
    }
    widgets.tooltip(form.acceptLabel, "Enter");
    ImGui::PopID();
}

} // namespace tuff
