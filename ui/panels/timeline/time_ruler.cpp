#include "ui/panels/timeline/time_ruler.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace tuff {
namespace {

void scrubWithPointer(const TimelineCanvas& canvas) {
    const double pointed = canvas.axis.timeAt(ImGui::GetMousePos().x);
    const double time = std::clamp(timeline::nearestFrameTime(canvas.clip, pointed), 0.0, canvas.clip.length);
    if (ImGui::IsItemActivated() ||
        (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0 && time != canvas.panel.time)) {
        canvas.widgets.laterInMode(std::bind_front(canvas.panel.goTo, time));
    }
}

} // namespace

void drawTimeRuler(const TimelineCanvas& canvas) {
    const TimeAxis& axis = canvas.axis;
    const ImVec2 corner = canvas.least - ImVec2(0, timeRulerHeight);
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("ruler", {canvas.most.x - corner.x, timeRulerHeight});
    scrubWithPointer(canvas);
    const float start = axis.xOf(0);
    const float end = axis.xOf(canvas.clip.length);
    const float left = std::clamp(start, corner.x, canvas.most.x);
    const float right = std::clamp(end, corner.x, canvas.most.x);
    canvas.widgets.mark("timeline.ruler", {{left, corner.y}, {right - left, timeRulerHeight}});

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {canvas.most.x, canvas.least.y}, ink(theme::chrome));
    list.AddRectFilled(canvas.least, canvas.most, ink(theme::border));
    list.AddRectFilled({left, corner.y}, {right, canvas.least.y}, ink(theme::header));
    list.AddRectFilled({left, canvas.least.y}, {right, canvas.most.y}, ink(theme::well));

    const double rate = canvas.clip.frameRate;
    const double pixelsPerFrame = axis.pixelsPerSecond / rate;
    const auto numbered = static_cast<int>(roundStepAbove(std::max(44 / pixelsPerFrame, 1.0)));
    const int step = pixelsPerFrame >= 6 ? 1 : numbered;
    const int first = std::max(static_cast<int>(axis.timeAt(corner.x) * rate) / step * step, 0);
    for (int frame = first; axis.xOf(frame / rate) < canvas.most.x; frame += step) {
        const float x = axis.xOf(frame / rate);
        const bool major = frame % numbered == 0;
        list.AddRectFilled({x, canvas.least.y - (major ? 6.0F : 3.0F)}, {x + 1, canvas.least.y},
                           ink(theme::disabledText));
        list.AddRectFilled({x, canvas.least.y}, {x + 1, canvas.most.y},
                           ink(theme::text, major ? 0.08F : 0.025F));
        if (major && x - corner.x > 8 && canvas.most.x - x > 14) {
            const std::string number = std::to_string(frame);
            const float width = canvas.widgets.widthOf(number);
            canvas.widgets.drawText(number, {std::round(x - width / 2), corner.y + 10}, width + 1,
                                    theme::mutedText);
        }
    }
}

void drawPlayheadLine(const TimelineCanvas& canvas) {
    constexpr Rgb colour{0x6C, 0xB2, 0xFF};
    const float x = canvas.axis.xOf(canvas.panel.time);
    const float top = canvas.least.y - timeRulerHeight;
    const std::string frame =
        std::to_string(static_cast<int>((canvas.panel.time + timeTolerance) * canvas.clip.frameRate));
    const float width = canvas.widgets.widthOf(frame);
    const float half = std::max(std::round(width / 2) + 5, 10.0F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({x, top + 2}, {x + 1, canvas.most.y}, ink(colour));
    list.AddRectFilled({x - half, top + 2}, {x + half + 1, top + 19}, ink(colour), 4);
    canvas.widgets.drawText(frame, {std::round(x + 0.5F - width / 2), top + 10}, width + 1, theme::border);
}

} // namespace tuff
