#include "ui/modes/animate/key_editor.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/key_curve.hpp"
#include "engine/core/text.hpp"
#include "ui/modes/animate/clip_edits.hpp"

#include <algorithm>
#include <utility>
#include <variant>

namespace tuff {
namespace {

const Keyframe* keyframeOf(const Clip& clip, const KeyId& id) {
    const KeyCurve* curve = clip.find(id.layer, id.channel);
    return curve ? keyAt(*curve, id.time) : nullptr;
}

KeySet retimedKeys(const KeySet& keys, const Retiming& retiming) {
    KeySet moved;
    for (const KeyId& key : keys) {
        moved.insert(moved.end(), {key.layer, key.channel, std::max(retiming(key.time), 0.0)});
    }
    return moved;
}

void reachTime(Clip& clip, double time) {
    clip.length = time > clip.length + timeTolerance ? time : clip.length;
}

/// Applies a drag to a clip and its selection, and gives the name of the undo step.
struct DragApplier {
    Clip clip;
    KeySet keys;
    std::optional<ClipEvent> event;

    const char* operator()(timeline::KeyDrag drag) {
        if (keys.empty()) {
            return "";
        }
        const auto [first, last] = timeline::spanOf(keys);
        drag.retiming.by -= std::min(drag.retiming(first), 0.0);
        const Clip source = clip;
        if (!drag.copies) {
            removeKeys(clip, keys);
        }
        pasteKeys(clip, source, keys, drag.retiming);
        keys = retimedKeys(keys, drag.retiming);
        if (last <= clip.length + timeTolerance) {
            reachTime(clip, drag.retiming(last));
        }
        for (const KeyId& id : keys) {
            if (const Keyframe* key = drag.rise == Real3(0) ? nullptr : keyframeOf(clip, id)) {
                setKey(clip, id.layer, id.channel, id.time, key->value + drag.rise);
            }
        }
        if (drag.copies) {
            return "Copy keys";
        }
        return drag.retiming.scale == 1 ? "Move keys" : "Scale keys";
    }

    const char* operator()(const timeline::SlopeDrag& drag) {
        if (const Keyframe* old = keyframeOf(clip, drag.key)) {
            Keyframe key = *old;
            key.slopes = drag.slopes;
            insertKey(clip.tracks[drag.key.layer].curves[drag.key.channel], key);
        }
        return "Shape curve";
    }

    const char* operator()(const timeline::EventDrag& drag) {
        if (std::erase(clip.events, drag.event) > 0) {
            event = {drag.to, drag.event.name};
            std::erase(clip.events, *event);
            clip.events.push_back(*event);
            reachTime(clip, drag.to);
        }
        return "Move event";
    }
};

} // namespace

void KeyEditor::update() {
    if (editor_.modes.modal()) {
        // The timeline is hidden, so no release will come.
        drag_.reset();
        cancelled_ = false;
        return;
    }
    if (drag_ && !editor_.document().runner.editing()) {
        drag_.reset();
        cancelled_ = true;
    }
    const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor_);
    if (!clip) {
        select({});
    } else if (checked_ != clip && !editor_.document().runner.hasJobs()) {
        checked_ = clip;
        KeySet kept = *keys_;
        std::erase_if(kept, [&](const KeyId& key) { return !keyframeOf(**clip, key); });
        keys_ = Shared(std::move(kept));
        if (event_ && std::ranges::count((*clip)->events, *event_) == 0) {
            event_.reset();
        }
    }
}

std::optional<KeyEditor::State> KeyEditor::shown() const {
    if (drag_) {
        return drag_->result;
    }
    const OpenDocument& open = editor_.document();
    const std::optional<ClipTime>& moment = open.playhead.moment();
    // A tool's preview may be setting keys.
    const std::optional<Shared<Clip>> clip =
        moment ? findClip(open.store.shown(), moment->clip) : std::nullopt;
    return clip ? std::optional(State{*clip, keys_, event_}) : std::nullopt;
}

void KeyEditor::select(KeySet keys) {
    keys_ = Shared(std::move(keys));
    event_.reset();
    checked_.reset();
}

void KeyEditor::narrowTo(timeline::CurveId curve) {
    const auto elsewhere = [&](const KeyId& key) {
        return timeline::CurveId{key.layer, key.channel} != curve;
    };
    if (std::ranges::any_of(*keys_, elsewhere)) {
        KeySet kept = *keys_;
        std::erase_if(kept, elsewhere);
        select(std::move(kept));
    }
}

void KeyEditor::selectEvent(const ClipEvent& event) {
    select({});
    event_ = event;
}

std::optional<Interpolation> KeyEditor::interpolation() const {
    const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor_);
    std::optional<Interpolation> common;
    for (const KeyId& id : *keys_) {
        if (const Keyframe* key = clip && !isDiscrete(id.channel) ? keyframeOf(**clip, id) : nullptr) {
            if (common && common != key->interpolation) {
                return std::nullopt;
            }
            common = key->interpolation;
        }
    }
    return common;
}

void KeyEditor::drag(const timeline::Drag& drag) {
    update();
    const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor_);
    if (cancelled_ || !clip) {
        return;
    }
    if (!drag_) {
        editor_.workspace.interruptPreview();
    }
    DragApplier applier{**clip, *keys_, event_};
    const char* label = std::visit(applier, drag);
    const State result{Shared(std::move(applier.clip)), Shared(std::move(applier.keys)), applier.event};
    drag_ = {result,
             callChangingClip(editor_, label, [made = result.clip](Document&, Clip& own) { own = *made; })};
    editor_.document().runner.preview(drag_->call);
}

void KeyEditor::finishDrag() {
    update();
    cancelled_ = false;
    if (const std::optional<LiveDrag> drag = std::exchange(drag_, std::nullopt)) {
        keys_ = drag->result.keys;
        event_ = drag->result.event;
        checked_.reset();
        editor_.document().runner.commit(drag->call);
    }
}

void KeyEditor::cancelDrag() {
    if (std::exchange(drag_, std::nullopt)) {
        cancelled_ = true;
        editor_.document().runner.cancel();
    }
}

void KeyEditor::remove() {
    if (event_) {
        runOnClip(editor_, "remove-event", {{"name", event_->name}, {"time", event_->time}});
    } else {
        changeClip(editor_, "Delete keys",
                   [keys = keys_](Document&, Clip& clip) { removeKeys(clip, *keys); });
    }
}

void KeyEditor::interpolate(Interpolation interpolation) {
    changeClip(editor_, "Set curve", [interpolation, keys = keys_](Document&, Clip& clip) {
        setInterpolation(clip, *keys, interpolation);
    });
}

void KeyEditor::snapToFrames() {
    const std::optional<Shared<Clip>> source = clipAtPlayhead(editor_);
    if (!source) {
        return;
    }
    changeClip(editor_, "Snap keys to frames", [from = *source, keys = keys_](Document&, Clip& clip) {
        removeKeys(clip, *keys);
        for (const KeyId& key : *keys) {
            pasteKeys(clip, *from, {key}, {.by = timeline::nearestFrameTime(clip, key.time) - key.time});
        }
    });
    KeySet snapped;
    for (const KeyId& key : *keys_) {
        snapped.insert({key.layer, key.channel, timeline::nearestFrameTime(**source, key.time)});
    }
    select(std::move(snapped));
}

void KeyEditor::renameEvent(const std::string& typed) {
    if (!event_ || typed.empty()) {
        return;
    }
    const ClipEvent renamed{event_->time, cleanText(typed)};
    changeClip(editor_, "Rename event", [renamed, old = *event_](Document&, Clip& clip) {
        std::ranges::replace(clip.events, old, renamed);
    });
    selectEvent(renamed);
}

void KeyEditor::copy() {
    if (const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor_); clip && !keys_->empty()) {
        copied_ = {{*clip, keys_}, editor_.document().activeLayer()};
        editor_.workspace.messages.inform("Copied " + countOf(keys_->size(), "key"));
    }
}

void KeyEditor::paste() {
    if (!copied_) {
        return;
    }
    const KeySet& all = *copied_->state.keys;
    const LayerId active = editor_.document().activeLayer();
    const LayerId first = all.begin()->layer;
    const bool toActive = active != copied_->activeLayer && active != first && first == all.rbegin()->layer;
    Clip source = *copied_->state.clip;
    KeySet keys;
    for (const KeyId& key : all) {
        // Frames and pins mean nothing to most other layers.
        const LayerId layer = toActive && key.channel <= Channel::Visible ? active : key.layer;
        if (editor_.document().store.current().find(layer)) {
            keys.insert({layer, key.channel, key.time});
        }
    }
    if (keys.empty()) {
        editor_.workspace.messages.inform("The layers of the copied keys are gone");
        return;
    }
    if (toActive) {
        source.tracks[active] = copied_->state.clip->tracks.at(first);
    }
    const Retiming retiming{.by = pauseForEdit(editor_) - timeline::spanOf(keys).first};
    changeClip(editor_, "Paste keys", [source, keys, retiming](Document&, Clip& clip) {
        pasteKeys(clip, source, keys, retiming);
        reachTime(clip, retiming(timeline::spanOf(keys).second));
    });
    select(retimedKeys(keys, retiming));
}

} // namespace tuff
