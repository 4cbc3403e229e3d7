#include "ui/panels/timeline/curve_editor.hpp"

#include "engine/animation/key_curve.hpp"
#include "ui/tools/gesture.hpp"
#include "ui/viewport/screen_shapes.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

constexpr float valueLabelWidth = 38;

ImU32 curveInkOf(Channel channel, int axis) {
    return isScalar(channel) ? ink(theme::mutedText) : inkOf(axisColour(unitStep(axis)));
}

/// The range of values that a curve gets at least, so that a flat one can be dragged usefully far.
double leastValueRange(Channel channel) {
    if (channel == Channel::Rotation) {
        return 30;
    }
    return isScalar(channel) || channel == Channel::Scale ? 1 : 2;
}

} // namespace

std::vector<int> CurveEditor::axesOf(Channel channel) const {
    if (isScalar(channel)) {
        return {0};
    }
    std::vector axes{(frontAxis_ + 1) % 3, (frontAxis_ + 2) % 3, frontAxis_};
    std::erase_if(axes, [&](int axis) { return hidden_[axis]; });
    return axes;
}

void CurveEditor::drawAxisSwitches(Widgets& widgets) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::string label(1, "XYZ"[axis]);
        if (widgets.button("curve.axis." + label,
                           {.label = label,
                            .size = {30, timelineRowHeight - 2},
                            .flat = hidden_[axis],
                            .colour = hidden_[axis] ? theme::disabledText : theme::text})) {
            hidden_[axis] = !hidden_[axis];
        }
        if (!hidden_[axis]) {
            markAxis(axis);
        }
        widgets.tooltip("Show or hide the " + label + " curve");
        ImGui::SameLine();
    }
}

void CurveEditor::fitValues(const TimelineCanvas& canvas, const KeyCurve& curve, timeline::CurveId id) {
    constexpr int samples = 64;
    constexpr double margin = 16;
    const Channel channel = id.channel;
    Real3 least = curve.front().value;
    Real3 most = least;
    const auto include = [&](Real3 value) {
        least = glm::min(least, value);
        most = glm::max(most, value);
    };
    for (const Keyframe& key : curve) {
        include(key.value);
    }
    for (int i = 0; i < samples; ++i) {
        include(clampedValue(channel, valueAt(curve, curve.back().time * i / samples)));
    }
    if (std::exchange(shown_, id) != id) {
        frontAxis_ = std::ranges::max({0, 1, 2}, {}, [&](int axis) { return most[axis] - least[axis]; });
    }
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const int axis : axesOf(channel)) {
        low = std::min(low, least[axis]);
        high = std::max(high, most[axis]);
    }
    if (low <= high) {
        const double height = std::max(canvas.most.y - canvas.least.y - 2 * margin, 1.0);
        pixelsPerUnit_ = height / std::max(high - low, leastValueRange(channel));
        zero_ = (canvas.least.y + canvas.most.y) / 2 + (low + high) / 2 * pixelsPerUnit_;
    }
}

float CurveEditor::yOf(double value) const {
    return static_cast<float>(std::clamp(zero_ - value * pixelsPerUnit_, -1e5, 1e5));
}

void CurveEditor::drawValueAxis(const TimelineCanvas& canvas, Channel channel) const {
    const double step = std::max(roundStepAbove(24 / pixelsPerUnit_), isDiscrete(channel) ? 1.0 : 0.0);
    const double lowest = std::ceil((zero_ - canvas.most.y) / pixelsPerUnit_ / step);
    for (int i = 0; yOf((lowest + i) * step) > canvas.least.y; ++i) {
        const double value = (lowest + i) * step;
        const float y = std::round(yOf(value));
        const std::string label = describeNumber(value + timeline::shownOffsetOf(channel)) +
                                  (channel == Channel::Rotation ? "°" : "");
        const float width = canvas.widgets.widthOf(label);
        const float left = canvas.most.x - width - 4;
        ImGui::GetWindowDrawList()->AddRectFilled({canvas.least.x, y}, {left - 3, y + 1},
                                                  ink(theme::text, value == 0 ? 0.16F : 0.06F));
        if (y - 6 > canvas.least.y && y + 6 < canvas.most.y) {
            canvas.widgets.drawText(label, {left, y}, width + 1, theme::mutedText);
        }
    }
}

void CurveEditor::drawCurves(const TimelineCanvas& canvas, const KeyCurve& curve, Channel channel) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = std::max(canvas.least.x, canvas.axis.xOf(0));
    const auto count = static_cast<int>((canvas.most.x - valueLabelWidth - left) / 2);
    for (const int axis : axesOf(channel)) {
        for (int i = 0; i <= count; ++i) {
            const float x = left + 2 * static_cast<float>(i);
            list.PathLineTo({x, yOf(clampedValue(channel, valueAt(curve, canvas.axis.timeAt(x)))[axis])});
        }
        list.PathStroke(curveInkOf(channel, axis), 0, 1.6F);
    }
}

std::vector<CurveEditor::Point> CurveEditor::pointsOf(const TimelineCanvas& canvas, const KeyCurve& curve,
                                                      timeline::CurveId id) const {
    const std::vector<int> axes = axesOf(id.channel);
    std::vector<Point> points;
    float lastX = canvas.least.x - 100;
    for (std::size_t i = 0; i < curve.size() && lastX < canvas.most.x; ++i) {
        const Keyframe& key = curve[i];
        const float x = canvas.axis.xOf(key.time);
        if (x <= lastX) {
            continue;
        }
        lastX = x;
        const KeyId keyId{id.layer, id.channel, key.time};
        const Slopes slopes = slopesOf(curve, i);
        std::vector<double> reaches;
        const bool selected = timeline::holds(*canvas.panel.selection, keyId);
        if (selected && i > 0 && curve[i - 1].interpolation == Interpolation::Bezier) {
            reaches.push_back((curve[i - 1].time - key.time) / 3);
        }
        if (selected && i + 1 < curve.size() && key.interpolation == Interpolation::Bezier) {
            reaches.push_back((curve[i + 1].time - key.time) / 3);
        }
        reaches.push_back(0);
        for (const double reach : reaches) {
            const Real3 value = key.value + (reach < 0 ? slopes.in : slopes.out) * reach;
            for (const int axis : axes) {
                points.push_back(
                    {{canvas.axis.xOf(key.time + reach), yOf(value[axis])}, keyId, key, axis, reach, slopes});
            }
        }
    }
    return points;
}

void CurveEditor::drawPoint(const TimelineCanvas& canvas, const Point& point) const {
    const bool selected = timeline::holds(*canvas.panel.selection, point.key);
    const bool inFront = point.axis == frontAxis_ || isScalar(point.key.channel);
    const ImU32 colour = curveInkOf(point.key.channel, point.axis);
    if (point.reach == 0) {
        drawKeyShape(point.place, 4.5F, point.keyframe.interpolation, selected ? ink(theme::accent) : colour);
        if (selected && inFront) {
            canvas.mark("curve.key", point.place);
        }
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({canvas.axis.xOf(point.key.time), yOf(point.keyframe.value[point.axis])}, point.place,
                 ink(theme::text, 0.55F));
    list.AddCircleFilled(point.place, 3.5F, ink(theme::well), 12);
    list.AddCircle(point.place, 3.5F, colour, 12, 1.5F);
    if (inFront) {
        canvas.mark(point.reach < 0 ? "curve.handle-in" : "curve.handle-out", point.place);
    }
}

std::optional<CurveEditor::Point> CurveEditor::pointNear(const std::vector<Point>& points, ImVec2 place) {
    std::optional<Point> nearest;
    float least = 9;
    for (const Point& point : points) {
        if (const float distance = std::hypot(point.place.x - place.x, point.place.y - place.y);
            distance <= least) {
            least = distance;
            nearest = point;
        }
    }
    return nearest;
}

void CurveEditor::continueDrag(const TimelineCanvas& canvas, const Point& held) const {
    const CanvasPointer& pointer = canvas.pointer;
    const ImVec2 moved = pointer.at - pointer.from;
    // A value is no finer than the pointer can place it.
    const double grain = roundStepAbove(0.5 / pixelsPerUnit_);
    const double rise = -moved.y / pixelsPerUnit_;
    if (held.reach != 0) {
        Slopes slopes = held.slopes;
        double& slope = (held.reach < 0 ? slopes.in : slopes.out)[held.axis];
        slope += rise / held.reach;
        if (!pointer.control) {
            (held.reach < 0 ? slopes.out : slopes.in)[held.axis] = slope;
        }
        canvas.drag(timeline::SlopeDrag{held.key, slopes});
        return;
    }
    const bool sideways = std::abs(moved.x) > std::abs(moved.y);
    timeline::KeyDrag drag;
    if (!pointer.shift || sideways) {
        drag.retiming.by = canvas.draggedTime(held.key.time) - held.key.time;
    }
    if ((!pointer.shift || !sideways) && moved.y != 0) {
        const double value = held.keyframe.value[held.axis];
        drag.rise[held.axis] = std::round((value + rise) / grain) * grain - value;
    }
    canvas.drag(drag);
}

void CurveEditor::takeInput(const TimelineCanvas& canvas, const std::vector<Point>& points) {
    const CanvasPointer& pointer = canvas.pointer;
    if (pointer.pressed || pointer.asksForMenu) {
        held_ = pointNear(points, pointer.at);
        frontAxis_ = held_ ? held_->axis : frontAxis_;
    }
    if (held_ && (pointer.startsDrag || pointer.asksForMenu) && !canvas.allSelected({held_->key})) {
        canvas.select({held_->key});
    }
    if (pointer.drags) {
        held_ ? continueDrag(canvas, *held_) : canvas.drawBox();
    } else if (pointer.clicked) {
        canvas.pick(held_ ? KeySet{held_->key} : KeySet(), true);
    } else if (pointer.dropped && !held_) {
        KeySet boxed;
        for (const Point& point : points) {
            const ImVec2 before = point.place - pointer.from;
            const ImVec2 after = point.place - pointer.at;
            if (point.reach == 0 && before.x * after.x <= 0 && before.y * after.y <= 0) {
                boxed.insert(point.key);
            }
        }
        canvas.pick(boxed, false);
    }
    if (pointer.asksForMenu) {
        ImGui::OpenPopup(keyMenuPopup);
    }
}

void CurveEditor::draw(const TimelineCanvas& canvas, timeline::CurveId id) {
    const KeyCurve* curve = canvas.clip.find(id.layer, id.channel);
    if (!curve || curve->empty()) {
        canvas.widgets.drawText("Choose a layer that has keys, to see its curves",
                                canvas.least + ImVec2(32, 24), canvas.most.x - canvas.least.x - 32,
                                theme::mutedText);
        return;
    }
    if (!canvas.pointer.drags && !canvas.pointer.dropped) {
        fitValues(canvas, *curve, id);
    }
    drawValueAxis(canvas, id.channel);
    drawCurves(canvas, *curve, id.channel);
    const std::vector<Point> points = pointsOf(canvas, *curve, id);
    for (const Point& point : points) {
        drawPoint(canvas, point);
    }
    takeInput(canvas, points);
}

} // namespace tuff
