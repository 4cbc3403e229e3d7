#include "ui/modes/animate/animate_mode.hpp"

#include "engine/animation/clips.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/modes/animate/timeline_controls.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

namespace tuff {
namespace {

std::vector<std::string> clipNamesIn(const Document& document) {
    std::vector<std::string> names;
    for (const Shared<Clip>& clip : clipsOf(document)) {
        names.push_back(clip->name);
    }
    return names;
}

} // namespace

bool AnimateMode::begin() {
    OpenDocument& open = editor.document();
    editor.tools.take(*builtinTools().find("object"));
    clipNames_ = clipNamesIn(open.store.current());
    if (const std::optional<Shared<Clip>> playing = clipAtPlayhead(editor)) {
        showClip((*playing)->name);
    } else if (!clipNames_.empty()) {
        showClip(clipNames_.front());
    }
    return true;
}

void AnimateMode::cancel() {
    keys.cancelDrag();
    editor.document().playhead.goTo({});
}

void AnimateMode::update() {
    if (editor.modes.modal()) {
        covered_ = true;
        prompt_.reset();
    } else {
        followClips();
        showChangedClip();
    }
    keys.update();
    // Keys that are out of sight must not be changed with those on show.
    if (const std::optional<timeline::CurveId> shown = curve()) {
        keys.narrowTo(*shown);
    }
}

/// A clip has no id, so a name that comes as another goes is taken for a renaming.
void AnimateMode::followClips() {
    Playhead& playhead = editor.document().playhead;
    const std::vector<std::string> before =
        std::exchange(clipNames_, clipNamesIn(editor.document().store.current()));
    const auto exists = [&](const std::string& name) { return std::ranges::count(clipNames_, name) > 0; };
    const bool covered = std::exchange(covered_, false);
    if (playhead.moment() || (!covered && place_ && exists(place_->clip))) {
        place_ = playhead.moment();
    }
    std::vector<std::string> added;
    if (before != clipNames_) {
        std::ranges::copy_if(clipNames_, std::back_inserter(added),
                             [&](const std::string& name) { return std::ranges::count(before, name) == 0; });
    }

    const std::optional<ClipTime> place = place_;
    if (clipNames_.empty()) {
        showClip({});
    } else if (place && !exists(place->clip)) {
        const auto index = std::ranges::find(before, place->clip) - before.begin();
        showClip(added.empty() ? clipNames_[std::min(index, std::ssize(clipNames_) - 1)] : added.front());
        goTo(added.empty() ? 0 : place->time);
    } else if (added.size() == 1 || (!added.empty() && !place)) {
        showClip(added.front());
    } else if (place && !playhead.moment()) {
        playhead.goTo(place);
    }
}

/// Goes to the one clip that has changed, so that undo and redo never work unseen.
void AnimateMode::showChangedClip() {
    const ClipList before = std::exchange(clips_, editor.document().store.current().clips);
    if (!place_ || before.size() != clips_.size()) {
        return;
    }
    std::vector<std::string> changed;
    for (std::size_t i = 0; i < clips_.size(); ++i) {
        if (before[i] != clips_[i]) {
            changed.push_back(clips_[i]->name);
        }
    }
    if (changed.size() == 1 && changed.front() != place_->clip) {
        showClip(changed.front());
    }
}

void AnimateMode::showClip(const std::optional<std::string>& name) {
    OpenDocument& open = editor.document();
    const bool playing = open.playhead.playing();
    const std::optional<Shared<Clip>> clip = name ? findClip(open.store.current(), *name) : std::nullopt;
    keys.cancelDrag();
    keys.select({});
    prompt_.reset();
    place_ = clip ? std::optional(ClipTime{(*clip)->name, 0}) : std::nullopt;
    open.playhead.goTo(place_);
    if (playing && clip) {
        open.playhead.play(**clip);
    }
}

void AnimateMode::goTo(double time) {
    if (const std::optional<Shared<Clip>> clip = clipAtPlayhead(editor)) {
        place_ = {(*clip)->name, std::clamp(time, 0.0, (*clip)->length)};
        editor.document().playhead.goTo(place_);
    }
}

std::optional<timeline::CurveId> AnimateMode::curve() const {
    const std::optional<Shared<Clip>> clip = showsCurves_ ? clipAtPlayhead(editor) : std::nullopt;
    if (!clip) {
        return std::nullopt;
    }
    const LayerId layer = editor.document().activeLayer();
    const auto track = (*clip)->tracks.find(layer);
    const bool lacksChannel = track != (*clip)->tracks.end() && !track->second.find(channel_);
    return timeline::CurveId{layer, lacksChannel ? track->second.curves.begin()->first : channel_};
}

void AnimateMode::toggleCurves() {
    keys.cancelDrag();
    showsCurves_ = !showsCurves_;
    const KeySet& selected = keys.keys();
    if (showsCurves_ && !selected.empty() && selected.begin()->layer == selected.rbegin()->layer) {
        editor.document().chooseLayer(selected.begin()->layer);
        channel_ =
            selected.begin()->channel == selected.rbegin()->channel ? selected.begin()->channel : channel_;
    }
}

void AnimateMode::reveal(const KeyId& key) {
    keys.select({key});
    rows_.unfold(key.layer);
    channel_ = key.channel;
}

void AnimateMode::askForName(std::string label, std::string name,
                             const std::function<void(const std::string&)>& accept) {
    prompt_ = {"timeline.name", std::move(label), std::move(name), "",
               [this, accept](const std::string& typed) {
                   prompt_.reset();
                   accept(typed);
               }};
}

void AnimateMode::chooseRow(const timeline::Row& row, bool adds) {
    std::vector<LayerId> chosen = adds ? editor.document().chosenLayers() : std::vector<LayerId>();
    if (std::erase(chosen, row.layer) == 0) {
        chosen.insert(chosen.begin(), row.layer);
    }
    editor.document().chooseLayers(chosen);
    channel_ = row.kind == timeline::Row::Kind::Channel ? row.channel : channel_;
}

void AnimateMode::connect(TimelinePanel& timeline) {
    timeline.point = [this](bool over) { pointedAt_ = over; };
    timeline.showClip = std::bind_front(&AnimateMode::showClip, this);
    timeline.goTo = std::bind_front(&AnimateMode::goTo, this);
    timeline.chooseRow = std::bind_front(&AnimateMode::chooseRow, this);
    timeline.toggleFold = std::bind_front(&TimelineRows::toggleFold, &rows_);
    timeline.select = std::bind_front(&KeyEditor::select, &keys);
    timeline.selectEvent = std::bind_front(&KeyEditor::selectEvent, &keys);
    timeline.drag = std::bind_front(&KeyEditor::drag, &keys);
    timeline.finishDrag = std::bind_front(&KeyEditor::finishDrag, &keys);
    timeline.dismissPrompt = [this] { prompt_.reset(); };
}

ModePanel AnimateMode::makePanel() {
    const OpenDocument& open = editor.document();
    TimelinePanel made{.clipNames = clipNames_,
                       .time = open.playhead.moment().value_or(ClipTime()).time,
                       .playing = open.playhead.playing(),
                       .curve = curve(),
                       .fitCount = fitCount_,
                       .prompt = prompt_,
                       .pointedAt = pointedAt_};
    if (const std::optional<KeyEditor::State> shown = keys.shown()) {
        rows_.refresh(open, *shown->clip, made.curve);
        made.clip = shown->clip;
        made.selection = shown->keys;
        made.selectedEvent = shown->event;
        made.rows = rows_.rows();
        made.impliedKeys = rows_.impliedKeys();
    }
    connect(made);
    addTimelineControls(made, *this);
    return {.title = traits().title, .timeline = std::make_shared<const TimelinePanel>(std::move(made))};
}

std::string AnimateMode::hint() const {
    if (!pointedAt_ || !place_) {
        return {};
    }
    return std::string(showsCurves_
                           ? "Drag a key or a handle   ·   Shift: one direction   ·   Ctrl: one handle alone"
                           : "Drag: move or select keys   ·   Ctrl+drag: copy   ·   Right click: menu") +
           "   ·   Wheel: zoom   ·   Right drag: scroll";
}

} // namespace tuff
