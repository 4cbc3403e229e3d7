#pragma once

#include "ui/panels/timeline/timeline_canvas.hpp"

#include <optional>

namespace tuff {

/// The keys and events of a timeline's rows, and what the pointer does to them.
class DopeSheet {
public:
    void draw(const TimelineCanvas& canvas);

private:
    /// What lies under a point. With nothing there, a drag makes a box.
    struct Grip {
        KeySet keys;
        std::optional<ClipEvent> event;
        /// At a handle of the selection, the time of its other end.
        std::optional<double> scalesAbout;
        double time = 0;
    };

    static Grip gripAt(const TimelineCanvas& canvas, ImVec2 point);
    static void selectGrip(const TimelineCanvas& canvas, const Grip& grip);
    void continueDrag(const TimelineCanvas& canvas) const;
    void takeInput(const TimelineCanvas& canvas);

    Grip held_;
};

} // namespace tuff
