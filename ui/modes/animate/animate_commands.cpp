#include "ui/modes/animate/animate_commands.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/motions/generated_clips.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/modes/operation/operation_mode.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

Precondition animating(const Editor& editor) {
    return {[&editor] { return editor.modes.as<AnimateMode>() != nullptr; },
            "Open the timeline first, with Animate"};
}

/// Calls `then` once the mode is the current one.
void enterAnimateMode(Editor& editor, const std::function<void()>& then) {
    editor.modes.leaveModal([&editor, then] {
        if (!editor.modes.as<AnimateMode>()) {
            editor.modes.enter<AnimateMode>(std::ref(editor));
        }
        then();
    });
}

void addClipCommands(const AnimateCommands& commands) {
    Editor& editor = commands.editor;
    const auto running = [](const char* operation, const Values& arguments = {}) {
        return [=](AnimateMode& mode, const Clip&) { runOnClip(mode.editor, operation, arguments); };
    };
    const auto addClip = [&editor] {
        pauseForEdit(editor);
        editor.run("add-clip");
    };
    editor.workspace.commands.add(
        {"animate.add-clip", "Add Clip", {}, [=, &editor] { enterAnimateMode(editor, addClip); }});
    commands.add("copy-clip", "Duplicate Clip", {}, running("copy-clip"));
    commands.add("rename-clip", "Rename Clip…", {}, [&editor](AnimateMode& mode, const Clip& clip) {
        mode.askForName("The clip's name", clip.name, [&editor](const std::string& name) {
            runOnClip(editor, "set-clip", {{"name", name}});
        });
    });
    commands.add("reverse-clip", "Reverse Clip", {}, running("reverse-clip"));
    commands.add("delete-clip", "Delete Clip", {}, running("remove-clip"));
    commands.add("rest", "Show Rest Pose", {}, [](AnimateMode& mode, const Clip&) { mode.showClip({}); });
    commands.add(
        "stretch", "Stretch Keys with the Length", {},
        [](AnimateMode& mode, const Clip&) { mode.stretches = !mode.stretches; }, {},
        [](AnimateMode& mode, const Clip&) { return mode.stretches; });
    constexpr std::array titles{"Loop", "Play Once", "Play Back and Forth"};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        const std::string name = loopingNames[i];
        commands.add("looping." + name, titles[i], {}, running("set-clip", {{"looping", name}}), {},
                     [i](AnimateMode&, const Clip& clip) { return clip.looping == static_cast<Looping>(i); });
    }
}

/// The clip on show plays under the form's preview.
void askWhilePlaying(Editor& editor, const OperationForm& form) {
    if (const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor)) {
        editor.document().playhead.play(**clip);
    }
    askAndRun(editor, form);
}

void addClipForms(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    // With a generated clip on show only that is ticked, so that edits of the others are safe.
    const auto generate = [&editor] {
        const std::optional<Shared<Clip>> shown = clipAtPlayhead(editor);
        const bool stock = shown && std::ranges::count(motionNames, (*shown)->name) > 0;
        askWhilePlaying(editor, {"generate-clips", stock ? Values{{"clips", (*shown)->name}} : Values()});
    };
    commands.add({"animate.generate-clips", "Generate Clips…", {}, generate});
    const auto copy = [&editor] { askWhilePlaying(editor, {"copy-rig-clips"}); };
    commands.add({"animate.copy-rig-clips", "Copy Clips Between Rigs…", {}, copy});
    const auto bake = [&editor] {
        if (const std::optional<Shared<Clip>> clip = clipToOutput(editor.document())) {
            askWhilePlaying(editor, {"bake-clip", {{"clip", (*clip)->name}}});
        }
    };
    const Precondition hasClip{[&editor] { return clipToOutput(editor.document()).has_value(); },
                               "There is no clip"};
    commands.add({"animate.bake-clip", "Bake Clip to Flipbook…", {}, bake, {hasClip}});
}

/// The nearest key in a direction, of the chosen layers if they have any. It may be that end of the clip.
double neighbouringKeyTime(const OpenDocument& open, const Clip& clip, double time, int direction) {
    const std::vector<LayerId>& chosen = open.chosenLayers();
    const bool any = std::ranges::any_of(chosen, [&](LayerId id) { return clip.tracks.contains(id); });
    double nearest = direction > 0 ? clip.length : 0;
    for (const KeyId& key : allKeysOf(clip)) {
        if ((key.time - time) * direction > timeTolerance && (nearest - key.time) * direction > 0 &&
            (!any || std::ranges::count(chosen, key.layer) > 0)) {
            nearest = key.time;
        }
    }
    return nearest;
}

/// From one end it goes round to the other.
void stepFrame(AnimateMode& mode, const Clip& clip, int direction) {
    const double time = pauseForEdit(mode.editor);
    const double frame = (time + direction * timeTolerance) * clip.frameRate;
    if (direction > 0) {
        mode.goTo(time > clip.length - timeTolerance ? 0 : (std::floor(frame) + 1) / clip.frameRate);
    } else {
        mode.goTo(time < timeTolerance ? clip.length : (std::ceil(frame) - 1) / clip.frameRate);
    }
}

void addTransportCommands(const AnimateCommands& commands) {
    const auto toKey = [](int direction) {
        return [=](AnimateMode& mode, const Clip& clip) {
            mode.goTo(
                neighbouringKeyTime(mode.editor.document(), clip, pauseForEdit(mode.editor), direction));
        };
    };
    commands.add("play", "Play or Pause Clip", {}, [](AnimateMode& mode, const Clip& clip) {
        Playhead& playhead = mode.editor.document().playhead;
        playhead.playing() ? playhead.stop() : playhead.play(clip);
    });
    commands.add("previous-frame", "Previous Frame of Clip", {},
                 [](AnimateMode& mode, const Clip& clip) { stepFrame(mode, clip, -1); });
    commands.add("next-frame", "Next Frame of Clip", {},
                 [](AnimateMode& mode, const Clip& clip) { stepFrame(mode, clip, 1); });
    commands.add("previous-key", "Previous Key", {"Ctrl+Shift+Left"}, toKey(-1));
    commands.add("next-key", "Next Key", {"Ctrl+Shift+Right"}, toKey(1));
    commands.add("start", "Start of Clip", {"Ctrl+Home"},
                 [](AnimateMode& mode, const Clip&) { mode.goTo(0); });
    commands.add("end", "End of Clip", {"Ctrl+End"},
                 [](AnimateMode& mode, const Clip& clip) { mode.goTo(clip.length); });
    commands.add("fit", "Fit Clip in Timeline", {}, [](AnimateMode& mode, const Clip&) { mode.fitClip(); });
    commands.add(
        "curves", "Curve Editor", {"Ctrl+Shift+K"},
        [](AnimateMode& mode, const Clip&) { mode.toggleCurves(); }, {},
        [](AnimateMode& mode, const Clip&) { return mode.curve().has_value(); });
}

/// While `applies`, the command `usual` is `other` in all but its title and its keys.
/// An editor without a window has no clipboard commands to divert.
void divertCommand(Commands& commands, const char* usual, const char* other,
                   const std::function<bool()>& applies) {
    const Command* found = commands.find(usual);
    if (!found) {
        return;
    }
    const Command& instead = *commands.find(other);
    Command both = *found;
    for (Precondition& own : both.preconditions) {
        own.met = [applies, met = own.met] { return applies() || met(); };
    }
    for (const Precondition& added : instead.preconditions) {
        both.preconditions.push_back(
            {[applies, met = added.met] { return !applies() || met(); }, added.otherwise});
    }
    both.run = [applies, &instead, run = both.run] { applies() ? instead.run() : run(); };
    commands.replace(std::move(both));
}

void divertToTimeline(Editor& editor) {
    const auto pointedAt = [&editor] {
        const auto* mode = editor.modes.as<AnimateMode>();
        return mode && mode->pointedAt();
    };
    for (const auto& [usual, other] : {std::pair("clear", "animate.delete-keys"),
                                       {"cut", "animate.cut-keys"},
                                       {"copy", "animate.copy-keys"},
                                       {"paste", "animate.paste-keys"},
                                       {"select.all", "animate.select-keys"},
                                       {"select.none", "animate.deselect-keys"},
                                       {"view.frame", "animate.fit"},
                                       {"object.drop", "animate.end"},
                                       {"nudge.left", "animate.previous-frame"},
                                       {"nudge.right", "animate.next-frame"},
                                       {"nudge.away", "animate.next-key"},
                                       {"nudge.nearer", "animate.previous-key"}}) {
        divertCommand(editor.workspace.commands, usual, other, pointedAt);
    }
    for (const auto& [usual, other] : {std::pair("frame.play", "animate.play"),
                                       {"frame.previous", "animate.previous-frame"},
                                       {"frame.next", "animate.next-frame"}}) {
        divertCommand(editor.workspace.commands, usual, other, animating(editor).met);
    }
}

} // namespace

Precondition AnimateCommands::needs(const Test& test, const char* otherwise) const {
    return {[&owner = editor, test] {
                auto* mode = owner.modes.as<AnimateMode>();
                const std::optional<Shared<Clip>> clip = mode ? clipAtPlayhead(owner) : std::nullopt;
                return clip && test(*mode, **clip);
            },
            otherwise};
}

void AnimateCommands::add(const std::string& name, std::string title, std::vector<std::string> keys,
                          const Action& action, const Preconditions& more, const Test& checked) const {
    Preconditions all{animating(editor),
                      needs([](AnimateMode&, const Clip&) { return true; }, "Add or choose a clip first")};
    all.insert(all.end(), more.begin(), more.end());
    const auto run = [&owner = editor, action] {
        auto* mode = owner.modes.as<AnimateMode>();
        if (const std::optional<Shared<Clip>> clip = mode ? clipAtPlayhead(owner) : std::nullopt) {
            action(*mode, **clip);
        }
    };
    editor.workspace.commands.add({"animate." + name, std::move(title), std::move(keys), run, std::move(all),
                                   checked ? needs(checked, "").met : nullptr});
}

void addAnimateMode(Editor& editor) {
    const Precondition open = animating(editor);
    const auto close = [&editor] { editor.modes.cancel(); };
    const auto toggle = [=, &editor] { open.met() ? close() : enterAnimateMode(editor, [] {}); };
    editor.workspace.commands.add({"mode.animate", "Animate", {"Ctrl+Shift+A"}, toggle, {}, open.met});
    const AnimateCommands commands(editor);
    addClipCommands(commands);
    addClipForms(editor);
    addKeyframeCommands(commands);
    addPoseCommands(commands);
    addTransportCommands(commands);
    editor.workspace.commands.add({"animate.close", "Close Timeline", {}, close, {open}});
    divertToTimeline(editor);
}

} // namespace tuff
