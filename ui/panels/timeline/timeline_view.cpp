#include "ui/panels/timeline/timeline_view.hpp"

#include "ui/panels/timeline/row_names.hpp"
#include "ui/panels/timeline/time_ruler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

/// The room before a clip's start and after its end, in pixels.
constexpr double clipMarginBefore = 22;
constexpr double clipMarginAfter = 48;
constexpr float rowScrollbarWidth = 8;

} // namespace

void TimelineView::fit(const TimelinePanel& panel, const Clip& clip, float width) {
    const bool another = std::exchange(clipName_, clip.name) != clip.name;
    fitted_ = std::exchange(fitCount_, panel.fitCount) != panel.fitCount || another || fitted_;
    if (fitted_ && !held_) {
        axis_ = {clipMarginBefore, std::max(width - clipMarginBefore - clipMarginAfter, 20.0) / clip.length};
    }
}

CanvasPointer TimelineView::readPointer() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto hasMoved = [&](ImGuiMouseButton button) { return io.MouseDragMaxDistanceSqr[button] > 9; };
    CanvasPointer pointer{.at = io.MousePos,
                          .from = io.MouseClickedPos[ImGuiMouseButton_Left],
                          .hovers = ImGui::IsItemHovered(),
                          .shift = io.KeyShift,
                          .control = io.KeyCtrl};
    pointer.pressed = ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    pointer.doubleClicked = pointer.pressed && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    held_ = held_ || pointer.pressed;
    if (held_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        held_ = false;
        pointer.dropped = std::exchange(moved_, false);
        pointer.clicked = !pointer.dropped;
    } else if (held_ && hasMoved(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
        pointer.drags = true;
        pointer.startsDrag = !std::exchange(moved_, true);
    }
    pointer.asksForMenu = pointer.hovers && !held_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                          !hasMoved(ImGuiMouseButton_Right);
    return pointer;
}

/// The wheel zooms about the pointer, and the right or the middle button scrolls.
void TimelineView::navigate(const Clip& clip, float left) {
    constexpr double widestFrame = 160;
    constexpr double narrowestClip = 60;
    const ImGuiIO& io = ImGui::GetIO();
    const bool pans = ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Right, 3) ||
                                                ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 1));
    const bool zooms = io.MouseWheel != 0 && ImGui::IsWindowHovered() && io.MousePos.x >= left;
    if (held_ || (!pans && !zooms)) {
        return;
    }
    fitted_ = false;
    if (pans) {
        axis_.origin += io.MouseDelta.x;
        rowScroll_ -= io.MouseDelta.y;
    } else {
        const float x = io.MousePos.x - left;
        const double time = axis_.timeAt(x);
        const double wanted = axis_.pixelsPerSecond * std::pow(1.2, io.MouseWheel);
        axis_.pixelsPerSecond =
            std::max(std::min(wanted, widestFrame * clip.frameRate), narrowestClip / clip.length);
        axis_.origin = x - time * axis_.pixelsPerSecond;
    }
    axis_.origin = std::clamp(axis_.origin, -longestClip * axis_.pixelsPerSecond, clipMarginBefore);
}

/// Keeps a newly chosen layer or event in sight, and draws a scrollbar at the right of the names if they need
/// one.
void TimelineView::scrollRows(const TimelinePanel& panel, ImVec2 corner, ImVec2 size) {
    const ImGuiIO& io = ImGui::GetIO();
    const std::vector<timeline::Row>& rows = *panel.rows;
    const float height = timelineRowHeight * static_cast<float>(rows.size());
    const auto chosen = std::ranges::find(rows, true, &timeline::Row::chosen);
    if (chosen != rows.end() && std::exchange(followed_, chosen->layer) != chosen->layer) {
        const float top = timelineRowHeight * static_cast<float>(chosen - rows.begin());
        rowScroll_ = std::min(top, std::max(rowScroll_, top + timelineRowHeight - size.y));
    }
    if (std::exchange(followedEvent_, panel.selectedEvent) != panel.selectedEvent && panel.selectedEvent) {
        rowScroll_ = std::min(rowScroll_, timelineRowHeight);
    }
    if (ImGui::IsWindowHovered() && io.MousePos.x < corner.x + size.x) {
        rowScroll_ -= io.MouseWheel * 2 * timelineRowHeight;
    }
    if (height > size.y) {
        ImGui::SetCursorScreenPos(corner + ImVec2(size.x - rowScrollbarWidth, 0));
        ImGui::InvisibleButton("scrollbar", {rowScrollbarWidth, size.y});
        rowScroll_ += ImGui::IsItemActive() ? io.MouseDelta.y * height / size.y : 0;
    }
    rowScroll_ = std::round(std::clamp(rowScroll_, 0.0F, std::max(height - size.y, 0.0F)));
}

void TimelineView::drawKeys(Widgets& widgets, const TimelinePanel& panel, const Clip& clip, ImVec2 corner,
                            ImVec2 size) {
    const float namesWidth = std::min(152.0F, std::round(size.x / 3));
    const ImVec2 least = corner + ImVec2(namesWidth, timeRulerHeight);
    const ImVec2 most = corner + size;
    const ImVec2 rowsCorner(corner.x, least.y);
    const float height = most.y - least.y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (panel.curve && !isScalar(panel.curve->channel)) {
        ImGui::SetCursorScreenPos(corner + ImVec2(10, 1));
        curveEditor_.drawAxisSwitches(widgets);
    }
    fit(panel, clip, most.x - least.x);
    ImGui::SetCursorScreenPos(least);
    ImGui::InvisibleButton("canvas", most - least,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    widgets.mark("timeline.keys");
    const CanvasPointer pointer = readPointer();
    navigate(clip, least.x);
    scrollRows(panel, rowsCorner, {namesWidth, height});
    const TimelineCanvas canvas{widgets,
                                panel,
                                clip,
                                {axis_.origin + least.x, axis_.pixelsPerSecond},
                                least,
                                most,
                                least.y - rowScroll_,
                                pointer,
                                lastDrag_};
    const auto within = [](ImVec2 from, ImVec2 to, const auto& draw) {
        ImGui::PushClipRect(from, to, true);
        draw();
        ImGui::PopClipRect();
    };
    within({least.x, corner.y}, most, [&] { drawTimeRuler(canvas); });
    within(rowsCorner, most, [&] {
        ImGui::SetCursorScreenPos(rowsCorner);
        ImGui::InvisibleButton("names", {std::max(namesWidth - rowScrollbarWidth, 1.0F), height});
        drawRowNames(canvas, corner.x);
    });
    if (const float share =
            height / (timelineRowHeight * static_cast<float>(std::max<std::size_t>(panel.rows->size(), 1)));
        share < 1) {
        const float top = least.y + rowScroll_ * share;
        list.AddRectFilled({least.x - 6, top},
                           {least.x - 2, std::min(top + std::max(height * share, 8.0F), most.y)},
                           ink(theme::disabledText), 2);
    }
    within({least.x, corner.y}, most, [&] { drawPlayheadLine(canvas); });
    within(least, most,
           [&] { panel.curve ? curveEditor_.draw(canvas, *panel.curve) : dopeSheet_.draw(canvas); });
    widgets.commandMenu(keyMenuPopup, panel.keyMenu);
    widgets.commandMenu(eventMenuPopup, panel.eventMenu);
}

void TimelineView::draw(Widgets& widgets, const TimelinePanel& panel) {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    const ImVec2 padding(6, 5);
    const float barHeight = rowHeight + 2 * padding.y;
    widgets.mark("timeline", {{corner.x, corner.y}, {size.x, size.y}});
    if (const std::uint64_t now = widgets.editor.modes.generation();
        std::exchange(modeGeneration_, now) != now || !panel.clip) {
        held_ = moved_ = false;
    }

    ImGui::SetCursorScreenPos(corner + padding);
    bars_.drawUpper(widgets, panel);
    if (panel.clip) {
        ImGui::SetCursorScreenPos(corner + padding + ImVec2(0, size.y - barHeight));
        bars_.drawLower(widgets, panel);
        drawKeys(widgets, panel, **panel.clip, corner + ImVec2(0, barHeight),
                 {std::max(size.x, 30.0F), std::max(size.y - 2 * barHeight, timeRulerHeight + 1)});
    } else {
        drawTimelineOffers(widgets, panel);
    }

    if (!held_ && std::exchange(lastDrag_, std::nullopt)) {
        widgets.laterInMode(panel.finishDrag);
    }
    if (const bool pointed = held_ || ImGui::IsMouseHoveringRect(corner, corner + size, false);
        pointed != panel.pointedAt) {
        widgets.laterInMode(std::bind_front(panel.point, pointed));
    }
}

} // namespace tuff
