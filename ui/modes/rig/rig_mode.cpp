#include "ui/modes/rig/rig_mode.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/rigging/auto_rig.hpp"
#include "engine/animation/rigging/character.hpp"
#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/per_cell.hpp"
#include "ui/editor/editor.hpp"
#include "ui/modes/animate/animate_mode.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

/// The form's own rows, which the operation does not take.
constexpr const char* mirrorJointsRow = "mirror_joints";
constexpr const char* showWalkRow = "show_walk";
constexpr const char* rigWalkClip = "walk";

Status tintBones(OperationContext& context) {
    TUFF_TRY(rig, rigFor(context.document, context.layer));
    for (const auto& [bone, id] : rig.bones) {
        if (const VolumeContent* content = context.document.find(id)->asVolume()) {
            const auto tinted = [tint = boneTint(rig.kind, bone)](Int3, Voxel voxel) {
                return Voxel(voxel.material(), mixColours(voxel.colour(), tint, 0.65));
            };
            TUFF_TRY(volume, mapCells(content->volume, tinted, context.progress));
            context.document.setVolume(id, volume);
        }
    }
    return {};
}

std::shared_ptr<const Operation> withTintedBones(Operation operation) {
    operation.run = [rig = operation.run](OperationContext& context, const Values& arguments) {
        return rig(context, arguments).and_then([&] { return tintBones(context); });
    };
    return std::make_shared<const Operation>(std::move(operation));
}

/// "Left upper arm" for "LeftUpperArm".
std::string boneInWords(std::string_view bone) {
    std::string words;
    for (const char letter : bone) {
        words += letter <= 'Z' && !words.empty() ? " " : "";
        words += letter;
    }
    return capitalised(asciiLower(words));
}

/// Plays the walk of a rig that has just been made, in the Animate mode.
class NewRigPlayer : public Visualizer, private Workspace::Observer {
public:
    explicit NewRigPlayer(Editor& editor) : Observer(editor.workspace), editor_(editor) {}

    void update() override {
        if (editor_.modes.modal() || !std::exchange(rigged_, false)) {
            return;
        }
        if (!editor_.modes.as<AnimateMode>()) {
            editor_.modes.enter<AnimateMode>(std::ref(editor_));
        }
        if (const auto walk = findClip(editor_.document().store.current(), rigWalkClip)) {
            editor_.document().playhead.goTo(ClipTime{rigWalkClip, 0});
            editor_.document().playhead.play(**walk);
        }
        editor_.workspace.wake();
    }

private:
    void committed(const Outcome& outcome) override {
        rigged_ = outcome.label == editor_.workspace.operations.find("auto-rig")->title;
    }

    Editor& editor_;
    bool rigged_ = false;
};

} // namespace

RigMode::RigMode(Editor& owner)
    : LiveEditMode(
          owner,
          {.title = "Auto-Rig",
           .help = "Each colour is a part that will move. Drag any joint that is off, and the cut follows."}),
      operation_(*owner.workspace.operations.find("auto-rig")), tinting_(withTintedBones(operation_)),
      layers_(owner.document().layersToEdit()) {
    if (layers_.size() == 1) {
        layers_ = characterAround(owner.document().store.current(), layers_.front());
    }
    owner.document().playhead.goTo({});
}

RigMode::~RigMode() {
    editor.document().playhead.goTo({});
}

std::vector<Parameter> RigMode::parameters() const {
    std::vector<Parameter> asked = operation_.parameters;
    asked.push_back({.name = mirrorJointsRow,
                     .help = "A dragged joint takes the one on the other side along",
                     .defaultValue = true});
    asked.push_back({.name = showWalkRow, .help = "Play the walk in the model's own colours"});
    return asked;
}

bool RigMode::walks() const {
    return isOn(values(), showWalkRow);
}

Joints RigMode::movedJoints() const {
    const auto* text = findValue<std::string>(values(), "joints");
    return parseJoints(text ? *text : "").value_or(Joints());
}

OperationCall RigMode::call() const {
    return {.name = operation_.name,
            .layers = layers_,
            .arguments = acceptedValues(operation_.parameters, values())};
}

void RigMode::valuesChanged() {
    Values stance = values();
    std::erase_if(stance,
                  [](const auto& value) { return value.first != "template" && value.first != "facing"; });
    if (std::exchange(stance_, stance) != stance && values().contains("joints")) {
        undoSteps_.clear();
        set("joints", std::nullopt);
    }
    OperationCall shown = call();
    shown.arguments["clips"] = walks();
    shown.own = walks() ? nullptr : tinting_;
    preview(shown);
}

void RigMode::update() {
    LiveEditMode::update();
    const Outcome* outcome = previewed();
    if (const auto rig = outcome ? rigAround(outcome->document, outcome->layer) : std::nullopt) {
        const Document& rigged = outcome->document;
        handles_ = {rig->kind, movedJoints(), placementOf(rigged, rig->root),
                    rigged.find(rig->root)->pivot.x / 2.0};
        handles_->joints.merge(jointsOfRig(rigged, *rig));
    } else if (problem().fatal && !values().contains("joints")) {
        handles_.reset();
    }
    Playhead& playhead = editor.document().playhead;
    const auto walk = walks() ? findClip(editor.document().store.shown(), rigWalkClip) : std::nullopt;
    if (!walk) {
        playhead.goTo({});
    } else if (!playhead.playing()) {
        playhead.play(**walk);
    }
}

bool RigMode::apply() {
    commitCall(call());
    return true;
}

ModePanel RigMode::makePanel() {
    ModePanel made = LiveEditMode::makePanel();
    if (const Outcome* outcome = previewed()) {
        for (const std::string& note : outcome->notes) {
            made.body.emplace_back(panel::Text{capitalised(note) + "."});
        }
    }
    made.body.emplace_back(
        panel::ButtonRow{{{.name = "rig.reset-joints",
                           .label = "Reset joints",
                           .press = [this] { set("joints", std::nullopt); },
                           .help = "Back to the proposed joints",
                           .disabledReason = values().contains("joints") ? "" : "No joint has been moved"}}});
    if (!std::exchange(pointed_, false)) {
        hovered_.reset();
    }
    if (hovered_ && handles_ && handles_->joints.contains(*hovered_)) {
        const Real3 at = handles_->joints.at(*hovered_);
        made.card = {
            panel::Text{fmt::format("{}   {:g}, {:g}, {:g}", boneInWords(*hovered_), at.x, at.y, at.z),
                        panel::Tone::Plain}};
    }
    return made;
}

std::string RigMode::hint() const {
    return "Drag a joint: move it   ·   " + LiveEditMode::hint();
}

void RigMode::addToOverlay(Overlay& overlay, const Viewport& viewport) const {
    if (handles_ && !walks()) {
        handles_->draw(overlay, viewport.view());
    }
}

void RigMode::addToScreen(ScreenShapes& shapes, const Viewport& viewport, const Drag& drag) const {
    std::optional<std::string> now;
    if (handles_ && !walks()) {
        now = grip_ ? grip_->bone : handles_->under(viewport.view(), drag.to.position);
        handles_->highlight(shapes, viewport.view(), now.value_or(""));
    }
    pointed_ = true;
    // The panel with its name is already drawn.
    if (std::exchange(hovered_, now) != now) {
        editor.workspace.wake();
    }
}

void RigMode::continueDrag(const Viewport& viewport, const Drag& drag) {
    if (!grip_ && handles_ && !walks()) {
        if (const std::optional<std::string> bone = handles_->under(viewport.view(), drag.from)) {
            grip_ = {*bone, *handles_, movedJoints()};
        }
    }
    if (grip_ && drag.to.position != drag.from) {
        Joints joints = grip_->before.dragged(grip_->bone, viewport.view(), drag.to.position - drag.from,
                                              isOn(withDefaults(parameters(), values()), mirrorJointsRow),
                                              placeVisibleLayers(editor.document().store.current()));
        joints.merge(movedJoints());
        set("joints", formatJoints(joints));
    }
}

void RigMode::finishDrag(const Viewport& viewport, const Drag& drag) {
    continueDrag(viewport, drag);
    if (const std::optional<Grip> ended = std::exchange(grip_, {}); ended && ended->moved != movedJoints()) {
        undoSteps_.push_back(ended->moved);
    }
}

bool RigMode::undo() {
    if (undoSteps_.empty()) {
        return false;
    }
    const Joints joints = std::move(undoSteps_.back());
    undoSteps_.pop_back();
    set("joints", joints.empty() ? std::nullopt : std::optional<Value>(formatJoints(joints)));
    return true;
}

void addRigMode(Editor& editor) {
    editor.visualizers.push_back(std::make_unique<NewRigPlayer>(editor));
    editor.workspace.commands.add(
        {"mode.rig", "Auto-Rig (Animate a Character)…", {"Ctrl+Shift+R"}, [&editor] {
             editor.modes.enter<RigMode>(std::ref(editor));
         }});
}

} // namespace tuff
