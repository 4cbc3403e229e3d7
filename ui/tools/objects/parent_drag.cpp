#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/object_bounds.hpp"
#include "ui/tools/objects/object_gesture.hpp"
#include "ui/workspace/open_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tuff {
namespace {

/// Draws a rubber band from some layers to the one that is to carry them. It has no preview, as a part that
/// a clip moves would jump away from under the pointer.
class ParentDrag : public ObjectGesture {
public:
    ParentDrag(const GestureStart& start, LayerId joint)
        : ObjectGesture(start), joints_(start.joints), byKnob_(joint == LayerId::None),
          children_(byKnob_ ? open.chosenLayers() : std::vector{joint}), end_(origin) {}

    void begin() override { chosen = open.objectsOf(children_); }

    bool release() override {
        released_ = true;
        if (byKnob_) {
            children_ = choiceOfClick().value_or(children_);
        }
        return true;
    }

    std::optional<std::vector<LayerId>> choice() const override { return children_; }
    const char* operation() const override { return "set-parent"; }
    bool takesNumbers() const override { return false; }

    std::optional<Values> arguments() const override {
        return released_ && parent_ ? std::optional(Values{{"parent", layerNumber(parent_->id)}})
                                    : std::nullopt;
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        if (!dragged) {
            drawGizmo(shapes, picker.view,
                      byKnob_ ? std::optional(Gizmo::Grip{Gizmo::Grip::Kind::Link}) : std::nullopt);
            return;
        }
        const Overlay::Colour colour = parent_ ? Overlay::Colour(0.5, 0.95, 0.5, 1) : Overlay::Colour(1);
        if (parent_) {
            drawBox(shapes, picker.view, *parent_, colour);
        }
        for (const ChosenObject& child : chosen.each) {
            const Real3 joint = child.grid.toWorld(Real3(child.pivot) / 2.0);
            addCasedLine(shapes, {picker.view.project(joint).value_or(origin), end_}, colour, 2);
            addPivotMark(shapes, picker.view, joint);
        }
        shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Filled, end_, 4, colour));
    }

    const char* label() const override { return "Drag onto the part that is to be its parent"; }

    std::string measurement() const override {
        if (!dragged) {
            return "";
        }
        return parent_ ? "Make this its parent" : "Drop it on its new parent";
    }

    const char* hint() const override { return hint_.c_str(); }

private:
    static constexpr const char* nowhereHint = "Drop it on another part or joint, or elsewhere to cancel";

    static void drawBox(ScreenShapes& shapes, const View& view, const ChosenObject& object,
                        Overlay::Colour colour) {
        Overlay box;
        if (!object.box.empty()) {
            box.addOutline(object.box, object.grid, colour);
        }
        for (const Overlay::Line& edge : box.lines) {
            if (const auto from = view.project(edge.from), to = view.project(edge.to); from && to) {
                shapes.push_back({ScreenShape::Kind::Line, {*from, *to}, colour});
            }
        }
    }

    void drag(const Picker& picker, const Pointer& pointer) override {
        end_ = pointer.position;
        const Document& posed = open.currentPosed();
        const std::optional<ObjectHit> hit = hitJointOrObject(open, picker, end_, joints_);
        const auto moves = [&](const Layer* layer) { return std::ranges::count(children_, layer->id) > 0; };
        if (!hit || std::ranges::any_of(posed.pathTo(hit->layer), moves)) {
            parent_.reset();
            hint_ = nowhereHint;
        } else if (!parent_ || parent_->id != hit->layer) {
            parent_ = open.objectsOf({hit->layer}).each.front();
            hint_ = fmt::format("Release to make \"{}\" the parent", posed.find(hit->layer)->name);
        }
    }

    bool joints_;
    bool byKnob_;
    std::vector<LayerId> children_;
    Real2 end_;
    std::optional<ChosenObject> parent_;
    std::string hint_ = nowhereHint;
    bool released_ = false;
};

} // namespace

std::unique_ptr<Gesture> startParentDrag(const GestureStart& start, LayerId joint) {
    return std::make_unique<ParentDrag>(start, joint);
}

} // namespace tuff
