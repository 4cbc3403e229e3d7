#pragma once

#include "ui/editor/editor.hpp"
#include "ui/editor/timeline_panel.hpp"

#include <optional>

namespace tuff {

/// The selection of keys, or of one event, in the playhead's clip, and the edits that are made to it.
class KeyEditor {
public:
    /// A clip and its selection.
    struct State {
        Shared<Clip> clip;
        Shared<KeySet> keys;
        std::optional<ClipEvent> event;
    };

    explicit KeyEditor(Editor& editor) : editor_(editor) {}

    /// Drops a drag whose preview was interrupted, and from the selection what the clip no longer has.
    void update();
    /// With what a drag is doing. Nothing while the rest pose shows.
    std::optional<State> shown() const;

    const KeySet& keys() const { return *keys_; }
    const std::optional<ClipEvent>& event() const { return event_; }
    void select(KeySet keys);
    /// Deselects the keys of all other curves.
    void narrowTo(timeline::CurveId curve);
    void selectEvent(const ClipEvent& event);
    /// Nothing unless all the selected keys that have a choice agree.
    std::optional<Interpolation> interpolation() const;

    void drag(const timeline::Drag& drag);
    /// Commits what `drag` has previewed, unless it was cancelled.
    void finishDrag();
    void cancelDrag();

    void remove();
    void interpolate(Interpolation interpolation);
    void snapToFrames();
    void renameEvent(const std::string& typed);
    void copy();
    bool canPaste() const { return copied_.has_value(); }
    /// The first key lands on the playhead. The keys of one layer go to the active one, if that has changed
    /// since they were copied.
    void paste();

private:
    struct LiveDrag {
        State result;
        OperationCall call;
    };
    struct CopiedKeys {
        State state;
        LayerId activeLayer = LayerId::None;
    };

    Editor& editor_;
    Shared<KeySet> keys_{KeySet()};
    std::optional<ClipEvent> event_;
    /// The clip that the selection was last checked against.
    std::optional<Shared<Clip>> checked_;
    std::optional<LiveDrag> drag_;
    /// The button is still held after a cancel.
    bool cancelled_ = false;
    std::optional<CopiedKeys> copied_;
};

} // namespace tuff
