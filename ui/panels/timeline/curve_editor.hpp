#pragma once

#include "ui/panels/timeline/timeline_canvas.hpp"

#include <array>
#include <optional>
#include <vector>

namespace tuff {

/// One channel of one layer as a graph over time, with keys and Bézier handles to drag.
class CurveEditor {
public:
    void draw(const TimelineCanvas& canvas, timeline::CurveId id);
    /// The buttons that hide and show X, Y and Z, at the cursor.
    void drawAxisSwitches(Widgets& widgets);

private:
    /// A key on one axis, or one of its handles.
    struct Point {
        ImVec2 place;
        KeyId key;
        Keyframe keyframe;
        int axis = 0;
        /// The seconds from the key to the handle. It is 0 for the key itself.
        double reach = 0;
        Slopes slopes;
    };

    std::vector<int> axesOf(Channel channel) const;
    void fitValues(const TimelineCanvas& canvas, const KeyCurve& curve, timeline::CurveId id);
    float yOf(double value) const;
    void drawValueAxis(const TimelineCanvas& canvas, Channel channel) const;
    void drawCurves(const TimelineCanvas& canvas, const KeyCurve& curve, Channel channel) const;
    std::vector<Point> pointsOf(const TimelineCanvas& canvas, const KeyCurve& curve,
                                timeline::CurveId id) const;
    void drawPoint(const TimelineCanvas& canvas, const Point& point) const;
    static std::optional<Point> pointNear(const std::vector<Point>& points, ImVec2 place);
    void continueDrag(const TimelineCanvas& canvas, const Point& held) const;
    void takeInput(const TimelineCanvas& canvas, const std::vector<Point>& points);

    std::array<bool, 3> hidden_{};
    /// It is drawn last, and wins where keys cover each other.
    int frontAxis_ = 0;
    timeline::CurveId shown_;
    /// The y of value 0.
    double zero_ = 0;
    double pixelsPerUnit_ = 1;
    std::optional<Point> held_;
};

} // namespace tuff
