#include "ui/modes/animate/timeline_controls.hpp"

#include "engine/animation/key_curve.hpp"
#include "ui/modes/animate/animate_mode.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/tools/gesture.hpp"
#include "ui/tools/typed_numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace tuff {
namespace {

timeline::Field timelineNumberField(AnimateMode& mode, const std::string& name, std::string label,
                                    double value, std::string help,
                                    const std::function<void(double)>& accept) {
    return {"timeline." + name, std::move(label), describeNumber(value), std::move(help),
            [&messages = mode.editor.workspace.messages, accept](const std::string& typed) {
                const std::optional<double> number = evaluateArithmetic(typed);
                number&& std::isfinite(*number) ? accept(*number) : messages.inform("Type a number");
            }};
}

timeline::Controls clipControlsOf(AnimateMode& mode, const Clip& clip) {
    constexpr std::array loopings{"Loop", "Once", "Back and forth"};
    return {timelineNumberField(mode, "length", "Seconds", clip.length, "How long the clip lasts",
                                [&mode](double length) {
                                    runOnClip(mode.editor, "set-clip",
                                              {{"length", length}, {"stretch", mode.stretches}});
                                }),
            panel::Button{.name = "animate.stretch",
                          .label = "Stretch",
                          .help = "A new length then makes the clip slower or faster"},
            timelineNumberField(mode, "rate", "FPS", clip.frameRate,
                                "Frames a second, which keys snap to and exports sample at",
                                [&mode](double rate) {
                                    const std::int64_t whole =
                                        std::llround(std::clamp(rate, 1.0, 1.0 * highestFrameRate));
                                    runOnClip(mode.editor, "set-clip", {{"rate", whole}});
                                }),
            timeline::Menu{"timeline.looping", loopings[static_cast<int>(clip.looping)],
                           "What the clip does at its end", "animate.looping.*"}};
}

void addKeyValueFields(timeline::Controls& controls, AnimateMode& mode, const KeyId& id, Real3 value) {
    const double offset = timeline::shownOffsetOf(id.channel);
    const bool scalar = isScalar(id.channel);
    for (int axis = 0; axis < (scalar ? 1 : 3); ++axis) {
        const auto set = [&mode, id, value, axis, offset](double typed) {
            Real3 changed = value;
            changed[axis] = typed - offset;
            changeClip(mode.editor, "Set key", [id, changed](Document&, Clip& clip) {
                setKey(clip, id.layer, id.channel, id.time, changed);
            });
        };
        timeline::Field field =
            timelineNumberField(mode, std::string("value.") + "xyz"[axis], scalar ? "Value" : "",
                                value[axis] + offset, "The selected key's value", set);
        field.axis = scalar ? std::nullopt : std::optional(axis);
        controls.emplace_back(std::move(field));
    }
}

timeline::Controls keyControlsOf(AnimateMode& mode, const TimelinePanel& made, const Clip& clip) {
    constexpr std::array interpolations{"Step", "Linear", "Eased", "Bézier"};
    const KeySet& keys = *made.selection;
    if (keys.empty() && !made.selectedEvent) {
        return {};
    }
    const double start = made.selectedEvent ? made.selectedEvent->time : timeline::spanOf(keys).first;
    const auto move = [&mode, start, rate = clip.frameRate, event = made.selectedEvent](double frame) {
        const double time = std::clamp(frame / rate, 0.0, longestClip);
        mode.keys.drag(event ? timeline::Drag(timeline::EventDrag{*event, time})
                             : timeline::KeyDrag{{.by = time - start}});
        mode.keys.finishDrag();
    };
    timeline::Controls controls{timelineNumberField(mode, "key-frame", "At", start * clip.frameRate,
                                                    "The frame at which the selection starts", move)};
    if (made.selectedEvent) {
        controls.emplace_back(panel::Button{.name = "animate.rename-event", .label = "Rename"});
        return controls;
    }
    const KeyId& first = *keys.begin();
    if (const KeyCurve* curve = keys.size() == 1 ? clip.find(first.layer, first.channel) : nullptr) {
        addKeyValueFields(controls, mode, first, valueAt(*curve, first.time));
    }
    if (!std::ranges::all_of(keys, isDiscrete, &KeyId::channel)) {
        const std::optional<Interpolation> common = mode.keys.interpolation();
        controls.emplace_back(timeline::Menu{
            "timeline.interpolation", common ? interpolations[static_cast<int>(*common)] : "Mixed",
            "How the selected keys go on to the next ones", "animate.curve.*"});
    }
    return controls;
}

void addTimelineOffers(TimelinePanel& made, const Commands& commands) {
    if (!made.clipNames.empty()) {
        made.advice = "This is the rest pose, which edits now change. Choose a clip to set keys.";
        made.offers = {{"timeline.first-clip", "Show " + made.clipNames.front(),
                        [show = made.showClip, name = made.clipNames.front()] { show(name); }}};
        return;
    }
    made.advice = "Add a clip, go to a frame, and move or turn a layer. Keys are set as you do.";
    made.offers = {{.name = "animate.add-clip", .label = "Add Clip", .icon = Icon::Plus}};
    if (commands.find("mode.rig")) {
        made.offers.push_back({.name = "mode.rig",
                               .label = "Auto-Rig",
                               .help = "Cuts a character into parts, and gives it clips such as a walk",
                               .icon = Icon::Bone});
    }
}

} // namespace

void addTimelineControls(TimelinePanel& made, AnimateMode& mode) {
    const Commands& commands = mode.editor.workspace.commands;
    made.transport = {"animate.start", "animate.previous-key", "frame.previous", "frame.play",
                      "frame.next",    "animate.next-key",     "animate.end"};
    made.clipMenu =
        "animate.add-clip animate.copy-clip animate.rename-clip animate.reverse-clip animate.delete-clip - "
        "mode.rig animate.generate-clips animate.copy-rig-clips animate.bake-clip";
    made.keyMenu =
        "animate.curve.* - animate.cut-keys animate.copy-keys animate.paste-keys animate.delete-keys - "
        "animate.select-keys animate.snap-keys animate.fit";
    made.eventMenu = "animate.add-event animate.rename-event animate.delete-keys";
    made.renameEvent = "animate.rename-event";
    made.tools = {
        panel::Button{.name = "animate.set-key",
                      .help = "Keys the pose that the chosen layers have now",
                      .icon = Icon::Keyframe},
        panel::Button{.name = "animate.add-event",
                      .help = "Names this moment for a game, such as a footstep",
                      .icon = Icon::Flag},
        panel::Button{.name = "animate.pin",
                      .help = "Holds a foot or a hand in place while the body moves",
                      .icon = Icon::Pin},
        timeline::Menu{"timeline.pose", "Pose", "Copy and mirror poses, and set other keys",
                       "animate.copy-pose animate.copy-part-pose animate.paste-pose animate.paste-mirrored - "
                       "animate.key-visibility animate.key-frame - animate.bake-pins"}};
    for (const auto& [command, icon] : {std::pair("view.onion_skins", Icon::OnionSkin),
                                        {"view.bones", Icon::Bone},
                                        {"animate.curves", Icon::Graph},
                                        {"animate.close", Icon::Close}}) {
        if (commands.find(command)) {
            made.switches.emplace_back(panel::Button{.name = command, .icon = icon});
        }
    }
    if (made.clip) {
        made.clipControls = clipControlsOf(mode, **made.clip);
        made.keyControls = keyControlsOf(mode, made, **made.clip);
    } else {
        addTimelineOffers(made, commands);
    }
}

} // namespace tuff
