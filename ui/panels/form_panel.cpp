#include "ui/panels/form_panel.hpp"

#include "engine/core/text.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/viewport/breaking/break_preview.hpp"
#include "ui/viewport/wording.hpp"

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

void drawRemark(Widgets& widgets, const Form::Remark& remark) {
    constexpr float buttonWidth = 72;
    const Rgb colour = remark.stressed ? theme::accent : theme::mutedText;
    if (remark.text.empty()) {
        return;
    }
    if (remark.buttonName.empty()) {
        widgets.paragraph(remark.text, colour);
        return;
    }
    const float textWidth = ImGui::GetContentRegionAvail().x - buttonWidth;
    const float top = ImGui::GetCursorPosY();
    ImGui::BeginGroup();
    ImGui::SetCursorPosY(top + (ImGui::CalcTextSize(remark.text.c_str()).x < textWidth - 4 ? 5.0F : 0.0F));
    widgets.paragraph(remark.text, colour, textWidth - 4);
    ImGui::EndGroup();
    ImGui::SameLine(textWidth);
    if (widgets.button(remark.buttonName, {.label = remark.buttonLabel, .size = {buttonWidth, rowHeight}})) {
        widgets.later(remark.press);
    }
}

/// Returns whether a value changed.
bool drawRows(Widgets& widgets, Form& form) {
    bool changed = false;
    for (const Parameter& parameter : form.parameters) {
        if (!parameter.group.empty()) {
            widgets.heading(parameter.group);
        }
        changed = drawParameters(widgets, {&parameter, 1}, form.values, form.labels) || changed;
        for (const Form::Remark& remark : form.remarks) {
            if (remark.after == parameter.name) {
                drawRemark(widgets, remark);
            }
        }
    }
    return changed;
}

struct Problem {
    std::string text;
    /// It is no mere warning.
    bool fatal = false;
};

template <class Previewed>
Problem problemOf(const Result<Previewed>* outcome) {
    if (!outcome) {
        return {};
    }
    return {*outcome ? joinText((*outcome)->warnings, "; ") : outcome->error().cause, !*outcome};
}

Problem problemOf(const Form& form, const Workbench& bench) {
    if (form.breaking) {
        return {form.breaking->problem(), !form.breaking->problem().empty() && !form.breaking->trial()};
    }
    return form.exports ? problemOf(bench.exportPreview.result())
                        : problemOf(form.preview ? bench.document().runner.previewed() : nullptr);
}

void drawButtons(Widgets& widgets, const Form& form, bool takesEnter, std::string_view obstacle) {
    Workbench& bench = widgets.bench;
    const ImVec2 half(Widgets::share(2), 28);
    if (widgets.button("form.cancel", {.label = "Cancel", .size = half}) ||
        compat::keyPressed(PanelKey::Escape)) {
        widgets.later([&bench] { bench.cancelForm(); });
    }
    widgets.tooltip("Cancel", "Esc");
    ImGui::SameLine();
    if (widgets.button("form.accept",
                       {.label = form.acceptLabel, .size = half, .selected = true, .obstacle = obstacle}) ||
        (takesEnter && compat::keyPressed(PanelKey::Enter))) {
        widgets.later([&bench] { bench.acceptForm(); });
    }
    widgets.tooltip(form.acceptLabel, "Enter");
}

} // namespace

void FormPanel::draw(Widgets& widgets, Form& form) {
    constexpr float roomForButtons = 46;
    const bool menuWasOpen = compat::popupOpen();
    ImGui::PushID(form.title.c_str());
    widgets.heading(form.title);
    const Problem found = problemOf(form, widgets.bench);
    const std::string problem = capitalised(cleanText(withLabelsForFlags(found.text)));
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float problemHeight =
        problem.empty() ? 0 : ImGui::CalcTextSize(problem.c_str(), nullptr, false, room.x).y + 5;

    // The rows scroll, so that the buttons never leave the screen.
    ImGui::BeginChild("rows",
                      {0, std::max(std::min(height_, room.y - roomForButtons - problemHeight), rowHeight)});
    if (form.picture) {
        drawPicture(*form.picture);
    }
    if (!form.help.empty()) {
        widgets.paragraph(form.help);
        ImGui::Dummy({0, 0});
    }
    widgets.focusNextField = !std::exchange(form.drawnBefore, true) && startsWithNumber(form);
    const bool picked = takePickedColours(widgets.bench.tools, form);
    const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (drawRows(widgets, form) || picked || (form.dragged && !held)) {
        form.dragged = held;
        form.update();
    }
    // A scroll bar that the old height needed goes only in a later frame.
    if (std::exchange(height_, ImGui::GetCursorPosY()) < ImGui::GetCursorPosY()) {
        widgets.later([] {});
    }
    ImGui::EndChild();

    if (!problem.empty()) {
        widgets.paragraph(problem, theme::problem);
    }
    drawButtons(widgets, form, !menuWasOpen, found.fatal ? problem : "");
    ImGui::PopID();
}

void FormPanel::drawPicture(const Shared<Image>& picture) {
    constexpr float height = 112;
    constexpr int square = 8;
    if (!uploaded_ || uploaded_->get() != picture.get()) {
        uploaded_ = picture;
        uploadImage(texture_, *picture);
    }
    const Real2 room(ImGui::GetContentRegionAvail().x, height);
    const Real2 pixels(picture->width, picture->height);
    // Enlarged by a whole factor, pixel art stays even.
    const double fit = std::min(room.x / pixels.x, room.y / pixels.y);
    const Real2 size = glm::max(glm::floor(pixels * (fit < 1 ? fit : std::floor(fit))), 1.0);
    const ImVec2 corner = ImGui::GetCursorScreenPos() + toImGui(glm::floor((room - size) / 2.0));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + toImGui(room),
                       ink(theme::well), 5);
    forEachCell({Int3(0), Int3(glm::ceil(size / (1.0 * square)), 1)}, [&](Int3 cell) {
        const Real2 from = Real2(cell * square);
        list.AddRectFilled(corner + toImGui(from), corner + toImGui(glm::min(from + (1.0 * square), size)),
                           ink((cell.x + cell.y) % 2 == 0 ? theme::hovered : theme::control));
    });
    list.AddImage(compat::textureId(texture_.name()), corner, corner + toImGui(size));
    ImGui::Dummy(toImGui(room));
}

} // namespace tuff
