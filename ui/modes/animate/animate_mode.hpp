#pragma once

#include "ui/editor/editor.hpp"
#include "ui/editor/timeline_panel.hpp"
#include "ui/modes/animate/key_editor.hpp"
#include "ui/modes/animate/timeline_rows.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// Shows a clip, with its timeline below the views. The tools go on working beside it.
class AnimateMode : public Mode {
public:
    struct CopiedPose {
        Shared<Clip> clip;
        double time = 0;
        /// With none it is the whole pose.
        std::vector<LayerId> layers;
    };

    explicit AnimateMode(Editor& owner)
        : Mode({.title = "Animate", .modal = false}), editor(owner), keys(owner) {}

    bool begin() override;
    void cancel() override;
    void update() override;
    ModePanel makePanel() override;
    std::string hint() const override;

    /// Nothing is the rest pose. If a clip was playing, the new one plays.
    void showClip(const std::optional<std::string>& name);
    /// Stops at a time, or at the nearer end of the clip.
    void goTo(double time);
    /// The curve that the curve editor shows. Nothing while the dope sheet shows.
    std::optional<timeline::CurveId> curve() const;
    void toggleCurves();
    /// Selects a key and unfolds its layer, so that its value can be typed.
    void reveal(const KeyId& key);
    void fitClip() { ++fitCount_; }
    /// Asks for a name in the timeline's lower bar.
    void askForName(std::string label, std::string name,
                    const std::function<void(const std::string&)>& accept);
    /// Whether the pointer is over the timeline.
    bool pointedAt() const { return pointedAt_; }

    Editor& editor;
    KeyEditor keys;
    std::optional<CopiedPose> copiedPose;
    /// A new length moves the keys with it.
    bool stretches = false;

private:
    void followClips();
    void showChangedClip();
    void chooseRow(const timeline::Row& row, bool adds);
    void connect(TimelinePanel& timeline);

    TimelineRows rows_;
    /// The document's clips, and the playhead's place, as they were last seen.
    std::vector<std::string> clipNames_;
    ClipList clips_;
    std::optional<ClipTime> place_;
    /// A form has been open since then, whose preview may have lacked the clip.
    bool covered_ = false;
    bool showsCurves_ = false;
    Channel channel_ = Channel::Rotation;
    int fitCount_ = 0;
    bool pointedAt_ = false;
    std::optional<timeline::Field> prompt_;
};

/// Call it after the editing commands were added, as it gives some of those another meaning in the timeline.
void addAnimateMode(Editor& editor);

} // namespace tuff
