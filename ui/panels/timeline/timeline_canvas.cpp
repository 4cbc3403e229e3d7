#include "ui/panels/timeline/timeline_canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {

float TimeAxis::xOf(double time) const {
    return static_cast<float>(std::round(std::clamp(origin + time * pixelsPerSecond, -1e5, 1e5)));
}

double roundStepAbove(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

int TimelineCanvas::rowAt(float y) const {
    return static_cast<int>(std::floor((y - rowsTop) / timelineRowHeight));
}

std::pair<int, int> TimelineCanvas::rowsBetween(float top, float bottom) const {
    return {std::max(rowAt(top), 0), std::min(rowAt(bottom) + 1, static_cast<int>(panel.rows->size()))};
}

double TimelineCanvas::draggedTime(double time) const {
    const double moved = time + (pointer.at.x - pointer.from.x) / axis.pixelsPerSecond;
    return std::clamp(timeline::nearestFrameTime(clip, moved), 0.0, longestClip);
}

void TimelineCanvas::drag(const timeline::Drag& now) const {
    if (std::exchange(lastDrag, now) != now) {
        widgets.laterInMode(std::bind_front(panel.drag, now));
    }
}

void TimelineCanvas::select(KeySet keys) const {
    widgets.laterInMode(std::bind_front(panel.select, std::move(keys)));
}

bool TimelineCanvas::allSelected(const KeySet& keys) const {
    return std::ranges::all_of(keys,
                               [&](const KeyId& key) { return timeline::holds(*panel.selection, key); });
}

void TimelineCanvas::pick(const KeySet& keys, bool toggles) const {
    KeySet next = pointer.shift || pointer.control ? *panel.selection : KeySet();
    const bool leaves = toggles && !next.empty() && allSelected(keys);
    std::erase_if(next, [&](const KeyId& key) { return timeline::holds(keys, key); });
    if (!leaves) {
        next.insert(keys.begin(), keys.end());
    }
    select(std::move(next));
}

void TimelineCanvas::drawBox() const {
    const ImVec2 from(std::min(pointer.from.x, pointer.at.x), std::min(pointer.from.y, pointer.at.y));
    const ImVec2 to(std::max(pointer.from.x, pointer.at.x), std::max(pointer.from.y, pointer.at.y));
    ImGui::GetWindowDrawList()->AddRectFilled(from, to, ink(theme::accent, 0.12F));
    ImGui::GetWindowDrawList()->AddRect(from, to, ink(theme::accent));
}

void TimelineCanvas::mark(const std::string& name, ImVec2 centre) const {
    if (ImGui::IsRectVisible(centre, centre)) {
        widgets.mark(name, {{centre.x - 3, centre.y - 3}, {6, 6}});
    }
}

void drawKeyShape(ImVec2 centre, float radius, Interpolation interpolation, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto fill = [&](float size, ImU32 with) {
        const float half = std::round(size * 0.75F);
        switch (interpolation) {
        case Interpolation::Step:
            list.AddRectFilled(centre - ImVec2(half, half), centre + ImVec2(half, half), with);
            break;
        case Interpolation::Linear:
            list.AddNgonFilled(centre, size * 1.1F, with, 4);
            break;
        case Interpolation::Eased:
            list.AddTriangleFilled(centre + ImVec2(-size, -size), centre + ImVec2(size / 4, 0),
                                   centre + ImVec2(-size, size), with);
            list.AddTriangleFilled(centre + ImVec2(size, size), centre + ImVec2(-size / 4, 0),
                                   centre + ImVec2(size, -size), with);
            break;
        case Interpolation::Bezier:
            list.AddCircleFilled(centre, size * 0.9F, with, 14);
            break;
        }
    };
    fill(radius + 1.2F, ink(theme::border));
    fill(radius, colour);
}

} // namespace tuff
