#include "tuff/core/text.hpp"
#include "tuff/panels/imgui_compat.hpp"
#include "tuff/panels/panels.hpp"

namespace tuff {
namespace {

/// Returns whether a colour was picked, from the palette or the model, since the last frame.
bool takePickedColours(const ToolSettings& tools, Form& form) {
    const std::array now{tools.colour, tools.secondColour};
    if (!form.pickedColours || form.pickedColours == now) {
        return false;
    }
    for (int i = 0; i < 2; ++i) {
        if (std::exchange((*form.pickedColours)[i], now[i]) != now[i]) {
            form.values[i == 0 ? "colour" : "second_colour"] = now[i];
        }
    }
    return true;
}

bool startsWithNumber(const Form& form) {
    using enum ParameterType;
    const ParameterType type = form.parameters.empty() ? Flag : form.parameters.front().type;
    return type == Integer || type == Real || type == Point;
}

} // namespace

void drawFormPanel(Widgets& widgets, Form& form) {
    Workbench& bench = widgets.bench;
    ImGui::PushID(form.title.c_str());
    widgets.heading(form.title);
    if (!form.help.empty()) {
        widgets.paragraph(form.help);
        ImGui::Dummy({0, 0});
    }
    widgets.focusNextField = !std::exchange(form.drawnBefore, true) && startsWithNumber(form);
    const bool picked = takePickedColours(bench.tools, form);
    if ((drawParameters(widgets, form.parameters, form.values) || picked) && form.preview) {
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
    if (widgets.button("form.cancel", {.label = "Cancel", .size = half}) ||
        compat::keyPressed(PanelKey::Escape)) {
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
