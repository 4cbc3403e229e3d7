#pragma once

#include "engine/animation/keying.hpp"
#include "engine/core/shared.hpp"
#include "engine/document/clip.hpp"
#include "ui/editor/mode_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// What a mode says of its timeline, anew for each frame. ui/panels/timeline draws it, and owns the zoom and
// the scrolling. Times are in seconds. The callbacks are called after the frame.

namespace tuff {

namespace timeline {

struct Row {
    enum class Kind { Summary, Events, Layer, Channel };

    Kind kind = Kind::Summary;
    std::string name;
    LayerId layer = LayerId::None;
    Channel channel = Channel::Position;
    bool chosen = false;
    /// Nothing if it has no rows below it.
    std::optional<bool> unfolded;
};

/// One of a clip's curves.
struct CurveId {
    LayerId layer = LayerId::None;
    Channel channel = Channel::Position;

    bool operator==(const CurveId&) const = default;
};

/// Moves or copies the selected keys.
struct KeyDrag {
    Retiming retiming;
    bool copies = false;
    /// It is added to their values.
    Real3 rise{0};

    bool operator==(const KeyDrag& other) const {
        return retiming.by == other.retiming.by && retiming.scale == other.retiming.scale &&
               retiming.about == other.retiming.about && copies == other.copies && rise == other.rise;
    }
};

struct SlopeDrag {
    KeyId key;
    Slopes slopes;

    bool operator==(const SlopeDrag&) const = default;
};

struct EventDrag {
    ClipEvent event;
    double to = 0;

    bool operator==(const EventDrag&) const = default;
};

/// All that a drag has done since the press.
using Drag = std::variant<KeyDrag, SlopeDrag, EventDrag>;

/// A text field, which is applied when the user leaves it.
struct Field {
    std::string name;
    std::string label;
    std::string text;
    std::string help;
    std::function<void(const std::string&)> accept;
    /// The axis whose colour marks it.
    std::optional<int> axis;
};

/// A button that opens commands, as `commandsIn` reads them.
struct Menu {
    std::string name;
    std::string label;
    std::string help;
    std::string items;
};

using Control = std::variant<panel::Button, Menu, Field>;
using Controls = std::vector<Control>;

/// Whether a set has that key, at a time that is the same within `timeTolerance`.
inline bool holds(const KeySet& keys, const KeyId& key) {
    const auto next = keys.lower_bound({key.layer, key.channel, key.time - timeTolerance});
    return next != keys.end() && *next <= KeyId{key.layer, key.channel, key.time + timeTolerance};
}

/// The times of the first and the last of some keys, of which there must be one.
inline std::pair<double, double> spanOf(const KeySet& keys) {
    const auto [first, last] = std::ranges::minmax(keys, {}, &KeyId::time);
    return {first.time, last.time};
}

inline double nearestFrameTime(const Clip& clip, double time) {
    return std::round(time * clip.frameRate) / clip.frameRate;
}

/// What a channel's values are greater by as the user reads them, since a flipbook's frames count from 1.
inline double shownOffsetOf(Channel channel) {
    return channel == Channel::Frame ? 1 : 0;
}

} // namespace timeline

struct TimelinePanel {
    std::vector<std::string> clipNames;
    /// With what a drag is doing to it. Nothing while the rest pose shows.
    std::optional<Shared<Clip>> clip;
    /// Keys that show muted and cannot be edited.
    Shared<Clip> impliedKeys{Clip()};
    Shared<std::vector<timeline::Row>> rows{std::vector<timeline::Row>()};
    Shared<KeySet> selection{KeySet()};
    std::optional<ClipEvent> selectedEvent;
    double time = 0;
    bool playing = false;
    /// If there is one, the curve editor shows in place of the dope sheet. The clip may lack that curve.
    std::optional<timeline::CurveId> curve;
    /// The whole clip is brought into view whenever this changes.
    int fitCount = 0;

    /// The commands that go to the start, the previous key and the previous frame, play, and go to the next
    /// frame, the next key and the end.
    std::array<std::string, 7> transport;
    std::string clipMenu;
    std::string keyMenu;
    std::string eventMenu;
    /// The command that a double click on an event runs.
    std::string renameEvent;
    /// At the left and at the right of the bar above the keys, and of the one below them.
    timeline::Controls tools;
    timeline::Controls switches;
    timeline::Controls clipControls;
    timeline::Controls keyControls;
    /// It takes the lower bar and the keyboard. Esc calls `dismissPrompt`.
    std::optional<timeline::Field> prompt;
    /// These show while there is no `clip`.
    std::string advice;
    std::vector<panel::Button> offers;

    /// What `point` was last told.
    bool pointedAt = false;
    std::function<void(bool)> point;
    /// Nothing is the rest pose.
    std::function<void(const std::optional<std::string>&)> showClip;
    std::function<void(double)> goTo;
    std::function<void(const timeline::Row&, bool adds)> chooseRow;
    std::function<void(LayerId)> toggleFold;
    std::function<void(const KeySet&)> select;
    std::function<void(const ClipEvent&)> selectEvent;
    std::function<void(const timeline::Drag&)> drag;
    std::function<void()> finishDrag;
    std::function<void()> dismissPrompt;
};

} // namespace tuff
