#pragma once

#include "ui/editor/timeline_panel.hpp"
#include "ui/panels/widgets.hpp"

#include <optional>
#include <string>

namespace tuff {

/// The rows of controls above and below a timeline's keys. Each is drawn at the cursor.
class TimelineBars {
public:
    void drawUpper(Widgets& widgets, const TimelinePanel& panel);
    void drawLower(Widgets& widgets, const TimelinePanel& panel);

private:
    void drawTime(Widgets& widgets, const TimelinePanel& panel, const Clip& clip, float room);
    void drawField(Widgets& widgets, const timeline::Field& field);
    void drawControls(Widgets& widgets, const timeline::Controls& controls);
    void drawPrompt(Widgets& widgets, const TimelinePanel& panel, const timeline::Field& prompt);

    /// The text of the field that was last typed in.
    std::string typed_;
    /// The text of the prompt, from the frame in which it first shows.
    std::optional<std::string> answer_;
};

/// What shows in place of the keys while there is no clip.
void drawTimelineOffers(Widgets& widgets, const TimelinePanel& panel);

} // namespace tuff
