#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float widgetSide = 92;
constexpr float knobRadius = 9;

struct Knob {
    Int3 side;
    ImVec2 place;
    double nearness;
};

/// Far to near.
std::vector<Knob> knobsOf(const View& view, ImVec2 centre) {
    std::vector<Knob> knobs;
    for (int i = 0; i < 6; ++i) {
        const Int3 side = unitStep(i / 2) * (i % 2 == 0 ? 1 : -1);
        const Real3 seen = Real3(side) * view.axes;
        knobs.push_back(
            {side, centre + toImGui(Real2(seen.x, -seen.y) * (widgetSide / 2.0 - knobRadius - 2)), seen.z});
    }
    std::ranges::stable_sort(knobs, {}, &Knob::nearness);
    return knobs;
}

void drawKnob(Widgets& widgets, const Knob& knob, ImVec2 centre, bool lit, const std::string& widget) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const int axis = mainAxis(knob.side);
    const char* letter = std::array{"X", "Y", "Z"}[axis];
    const ImU32 colour = inkOf(axisColour(knob.side));
    const bool positive = knob.side[axis] > 0;
    if (positive) {
        list.AddLine(centre, knob.place, colour, 2);
        list.AddCircleFilled(knob.place, knobRadius, lit ? IM_COL32_WHITE : colour, 24);
        const float width = ImGui::CalcTextSize(letter).x;
        widgets.drawText(letter, knob.place - ImVec2(width / 2, 0), width, theme::border);
    } else {
        list.AddCircleFilled(knob.place, knobRadius - 2,
                             lit ? IM_COL32_WHITE : inkOf(axisColour(knob.side, 0.25F)), 24);
        list.AddCircle(knob.place, knobRadius - 2, colour, 24, 1.2F);
    }
    widgets.mark(fmt::format("{}.{}{}", widget, positive ? "" : "-", letter),
                 {{knob.place.x, knob.place.y}, Real2(0)});
}

void drawAxes(Widgets& widgets, Viewport& viewport, const std::string& name) {
    const ImVec2 centre = ImGui::GetCursorScreenPos() + ImVec2(widgetSide / 2, widgetSide / 2);
    const bool released = ImGui::InvisibleButton("axes", {widgetSide, widgetSide});
    const ImGuiIO& io = ImGui::GetIO();
    const bool dragged = io.MouseDragMaxDistanceSqr[0] > 16;
    if (ImGui::IsItemActive() && dragged) {
        viewport.navigator.drag(Navigator::Drag::Orbit, Real2(io.MouseDelta.x, io.MouseDelta.y) * 1.5);
    }
    if (ImGui::IsItemActivated()) {
        widgets.editor.views.activate(viewport);
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, widgetSide / 2, IM_COL32(255, 255, 255, 22), 48);
    }
    widgets.tooltip("Click an axis to look along it, or drag to orbit");

    const std::vector<Knob> knobs = knobsOf(viewport.view(), centre);
    const Knob* hovered = nullptr;
    for (const Knob& knob : knobs) {
        const ImVec2 apart = io.MousePos - knob.place;
        hovered = ImGui::IsItemHovered() && std::hypot(apart.x, apart.y) < knobRadius + 2 ? &knob : hovered;
    }
    for (const Knob& knob : knobs) {
        drawKnob(widgets, knob, centre, &knob == hovered, name);
    }
    if (released && !dragged && hovered) {
        // The side that is already in view turns to its opposite.
        widgets.later([&viewport, side = hovered->nearness > 0.999 ? -hovered->side : hovered->side] {
            viewport.navigator.setWalking(false);
            viewport.camera.lookFrom(side);
        });
    }
}

void drawCameraButtons(Widgets& widgets) {
    const ImVec2 row = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(row, row + ImVec2(widgetSide, rowHeight),
                                              ink(theme::chrome, 0.7F), 5);
    ImGui::Dummy({0, rowHeight});
    for (const auto& [command, icon] : {std::pair("view.frame", Icon::Frame),
                                        {"view.orthographic", Icon::Orthographic},
                                        {"view.fly", Icon::Fly},
                                        {"view.walk", Icon::Walk}}) {
        ImGui::SameLine(0, 0);
        widgets.commandButton(
            command,
            {.icon = icon, .size = {widgetSide / 4, rowHeight}, .flat = true, .colour = theme::mutedText});
    }
}

void drawAxisWidget(Widgets& widgets, Viewport& viewport) {
    const ViewLayout& views = widgets.editor.views;
    const ScreenRect& area = viewport.area;
    const std::string name =
        views.indexOf(viewport) == 0 ? "axes" : fmt::format("axes{}", views.indexOf(viewport) + 1);
    ImGui::SetNextWindowPos(toImGui(area.corner + Real2(area.size.x - 8, 8)), ImGuiCond_Always, {1, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name.c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    drawAxes(widgets, viewport, name);
    if (&viewport == &views.active()) {
        drawCameraButtons(widgets);
    }
    ImGui::End();
}

/// The active view of several has a frame.
void drawViewTitle(ImDrawList& list, const Viewport& viewport, bool active) {
    const ImVec2 corner = toImGui(viewport.area.corner);
    const std::string title =
        viewport.title() + std::array{"", ", clipped", ", sliced"}[static_cast<int>(viewport.clipping.kind)];
    list.AddRectFilled(corner + ImVec2(6, 6), corner + ImGui::CalcTextSize(title.c_str()) + ImVec2(22, 14),
                       ink(theme::chrome, 0.7F), 5);
    list.AddText(corner + ImVec2(14, 10), ink(active ? theme::accent : theme::mutedText), title.c_str());
    if (active) {
        list.AddRect(corner, corner + toImGui(viewport.area.size), ink(theme::accent, 0.7F));
    }
}

void drawMeasurement(const ViewInput& input) {
    const std::optional<Real2> pointer = input.pointerPosition();
    if (const std::string text = input.measurement(); pointer && !text.empty()) {
        const ScreenRect& area = input.pointedView().area;
        const ImVec2 extent = ImGui::CalcTextSize(text.c_str()) + ImVec2(16, 8);
        const ImVec2 place = toImGui(glm::max(
            glm::min(*pointer + 18.0, area.corner + area.size - Real2(extent.x, extent.y)), area.corner));
        ImGui::GetForegroundDrawList()->AddRectFilled(place, place + extent, ink(theme::chrome, 0.9F), 5);
        ImGui::GetForegroundDrawList()->AddText(place + ImVec2(8, 4), ink(theme::text), text.c_str());
    }
}

} // namespace

void drawViewWidgets(Widgets& widgets) {
    const Editor& editor = widgets.editor;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (Viewport* viewport : editor.views.shown()) {
        const ScreenRect& area = viewport->area;
        drawAxisWidget(widgets, *viewport);
        list.PushClipRect(toImGui(area.corner), toImGui(area.corner + area.size));
        drawShapes(list, editor.screenShapes(*viewport), area.corner);
        if (editor.views.split() != Split::One) {
            drawViewTitle(list, *viewport, viewport == &editor.views.active());
        }
        list.PopClipRect();
    }
    drawMeasurement(editor.input);
}

} // namespace tuff
