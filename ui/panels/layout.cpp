#include "ui/panels/layout.hpp"

namespace tuff {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                   ImGuiWindowFlags_NoFocusOnAppearing;
constexpr float narrowestColumn = 226;
constexpr float grip = 5;

/// Returns the y at which the next panel starts. With no height, a panel is as tall as its content.
template <class Draw>
float dockedPanel(const char* name, ImVec2 corner, ImVec2 size, Draw draw) {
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

void Layout::drawLeftColumn(Widgets& widgets, const std::optional<ModePanel>& mode, PanelSizes& sizes,
                            ImVec2 size) {
    float top = dockedPanel("tools", {0, 0}, {size.x, 0}, [&] { drawToolsPanel(widgets); });
    if (!mode || mode->belowToolOptions) {
        // A mode's panel needs more room than the history does.
        const double share = mode ? std::max(sizes.historyShare, 0.5) : sizes.historyShare;
        const float bottom = within(size.y * (1 - share), top + 80, size.y - 70);
        const float shelf = mode ? 0 : std::clamp(bottom - top - 300, 0.0F, 400.0F);
        dockedPanel("options", {0, top}, {size.x, bottom - top - 1 - shelf},
                    [&] { drawToolOptionsPanel(widgets); });
        if (shelf > 60) {
            dockedPanel("library", {0, bottom - shelf}, {size.x, shelf - 1}, [&] { library_.draw(widgets); });
        }
        if (const auto y = divider("history divider", {0, bottom}, size.x, 1)) {
            sizes.historyShare = 1 - *y / size.y;
        }
        top = bottom;
    }
    dockedPanel(mode ? "mode" : "history", {0, top}, {size.x, size.y - top},
                [&] { mode ? modeView.draw(widgets, *mode) : history_.draw(widgets); });
}

ScreenRect Layout::draw(Widgets& widgets, const std::optional<ModePanel>& mode, PanelSizes& sizes,
                        ImVec2 window) {
    const float left = within(sizes.leftWidth, narrowestColumn, window.x * 0.35F);
    const float right = within(sizes.rightWidth, narrowestColumn, window.x * 0.35F);
    const float rightStart = window.x - right;

    drawLeftColumn(widgets, mode, sizes, {left, window.y});

    const float layersTop = within(window.y * (1 - sizes.layersShare), 280, window.y - 70);
    dockedPanel("colour", {rightStart, 0}, {right, layersTop - 1}, [&] {
        mode && !mode->side.empty() ? modeView.drawSide(widgets, *mode) : drawColourPanel(widgets);
    });
    dockedPanel("layers", {rightStart, layersTop}, {right, window.y - layersTop},
                [&] { layers_.draw(widgets); });

    const float width = rightStart - left - 2;
    const float top = dockedPanel("guides", {left + 1, 0}, {width, 0}, [&] { drawGuideBar(widgets); });

    float bottom = window.y;
    if (const Layer* flipbook = flipbookInHand(widgets.editor.document())) {
        bottom -= rowHeight + 17;
        dockedPanel("frames", {left + 1, bottom + 1}, {width, window.y - bottom - 1},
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
