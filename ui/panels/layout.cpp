#include "ui/panels/layout.hpp"

#include "ui/viewport/world_draft.hpp"

namespace tuff {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                   ImGuiWindowFlags_NoFocusOnAppearing;
constexpr float narrowestColumn = 226;
constexpr float grip = 5;

/// Returns the y at which the next panel starts. With no height, a panel is as tall as its content.
template <class Draw>
float panel(const char* name, ImVec2 corner, ImVec2 size, Draw draw) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr, fixed);
    draw();
    const float bottom = corner.y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom + 1;
}

/// A grip on a line, which gives the pointer's place along `axis` while it is dragged.
std::optional<float> divider(const char* name, ImVec2 corner, float length, int axis) {
    const ImVec2 size = axis == 0 ? ImVec2(grip, length) : ImVec2(length, grip);
    corner = corner - (axis == 0 ? ImVec2(2, 0) : ImVec2(0, 2));
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::InvisibleButton("grip", size);
    const bool dragged = ImGui::IsItemActive();
    if (dragged || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    ImGui::End();
    ImGui::PopStyleVar();
    return dragged ? std::optional(std::round(ImGui::GetMousePos()[axis])) : std::nullopt;
}

/// Unlike std::clamp, it accepts a window too small for both limits.
float within(double value, float least, float most) {
    return std::round(std::max(least, std::min(static_cast<float>(value), most)));
}

} // namespace

ScreenRect Layout::draw(Widgets& widgets, Viewport& viewport, PanelSizes& sizes, ImVec2 window) {
    const float left = within(sizes.leftWidth, narrowestColumn, window.x * 0.35F);
    const float right = within(sizes.rightWidth, narrowestColumn, window.x * 0.35F);
    const float rightStart = window.x - right;

    const bool planning = widgets.bench.world().open && !widgets.bench.form();
    // A form takes the whole column, so that nothing covers its preview.
    if (Form* form = widgets.bench.form()) {
        panel("form", {0, 0}, {left, window.y}, [&] { form_.draw(widgets, *form); });
    } else if (planning) {
        panel("world", {0, 0}, {left, window.y}, [&] { drawWorldPanel(widgets); });
    } else {
        const float optionsTop = panel("tools", {0, 0}, {left, 0}, [&] { drawToolsPanel(widgets); });
        // The Check panel takes the place of the history, and needs more room.
        const bool checking = widgets.bench.checking;
        const double share = checking ? std::max(sizes.historyShare, 0.5) : sizes.historyShare;
        const float historyTop = within(window.y * (1 - share), optionsTop + 80, window.y - 70);
        panel("options", {0, optionsTop}, {left, historyTop - optionsTop - 1},
              [&] { drawToolOptionsPanel(widgets); });
        panel("history", {0, historyTop}, {left, window.y - historyTop},
              [&] { checking ? drawCheckPanel(widgets, viewport) : history_.draw(widgets); });
        if (const auto y = divider("history divider", {0, historyTop}, left, 1)) {
            sizes.historyShare = 1 - *y / window.y;
        }
    }

    const float layersTop = within(window.y * (1 - sizes.layersShare), 280, window.y - 70);
    panel("colour", {rightStart, 0}, {right, layersTop - 1},
          [&] { planning ? section_.draw(widgets) : drawColourPanel(widgets); });
    panel("layers", {rightStart, layersTop}, {right, window.y - layersTop}, [&] { layers_.draw(widgets); });

    const float width = rightStart - left - 2;
    const float top = panel("guides", {left + 1, 0}, {width, 0}, [&] { drawGuideBar(widgets); });

    float bottom = window.y;
    if (const Layer* flipbook = flipbookInHand(widgets.bench.document())) {
        bottom -= rowHeight + 17;
        panel("frames", {left + 1, bottom + 1}, {width, window.y - bottom - 1},
              [&] { drawFrameBar(widgets, *flipbook); });
    }

    if (const auto x = divider("left divider", {left, 0}, window.y, 0)) {
        sizes.leftWidth = *x;
    }
    if (const auto x = divider("right divider", {rightStart, 0}, window.y, 0)) {
        sizes.rightWidth = window.x - *x;
    }
    if (const auto y = divider("layers divider", {rightStart, layersTop}, right, 1)) {
        sizes.layersShare = 1 - *y / window.y;
    }
    return {{left + 1, top}, glm::max(Real2(width, bottom - top), 1.0)};
}

} // namespace tuff
