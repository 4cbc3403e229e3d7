#include "ui/modes/bones/bones.hpp"

#include "ui/viewport/screen_shapes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <memory>

namespace tuff {
namespace {

const Overlay::Colour plainBone(0.86, 0.9, 0.96, 1);
const Overlay::Colour chosenBone(1, 0.85, 0.3, 1);
const Overlay::Colour pinnedBone(0.3, 0.88, 0.92, 1);
const Overlay::Colour boneEdge(0, 0, 0, 0.55);

/// A kite that is widest near the joint that turns it.
void addBoneShape(ScreenShapes& shapes, Real2 from, Real2 to, Overlay::Colour colour) {
    const double length = glm::distance(from, to);
    if (length < 6) {
        return;
    }
    const Real2 across = Real2(from.y - to.y, to.x - from.x) / length * std::clamp(length / 12, 2.0, 4.5);
    const Real2 widest = glm::mix(from, to, 0.2);
    const std::vector<Real2> kite{from, widest - across, to, widest + across};
    shapes.push_back({ScreenShape::Kind::Filled, kite, {glm::vec3(colour), 0.6F}});
    shapes.push_back({ScreenShape::Kind::Loop, kite, boneEdge, 1});
}

/// A ring, with a line to the joint if that does not reach it.
void addTargetShape(ScreenShapes& shapes, Real2 joint, Real2 target) {
    if (glm::distance(joint, target) > 2) {
        addCasedLine(shapes, {joint, target}, {1, 0.4, 0.35, 1}, 1.5F);
    }
    shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Loop, target, 9.5, boneEdge, 4));
    shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Loop, target, 9.5, pinnedBone, 2));
}

class Bones : public Visualizer {
public:
    explicit Bones(const Editor& editor) : editor_(editor) {}

    void addMarks(ScreenShapes& shapes, const Viewport& viewport) const override {
        const OpenDocument& open = editor_.document();
        if (editor_.modes.modal() || !editor_.tools.showsBones(open)) {
            return;
        }
        const View view = viewport.view();
        const std::vector<ShownJoint>& joints = open.joints();
        for (const ShownJoint& joint : joints) {
            const ShownJoint& parent = joint.parent ? joints[*joint.parent] : joint;
            if (const auto from = view.project(parent.point), to = view.project(joint.point); from && to) {
                addBoneShape(shapes, *from, *to, colourOf(parent));
            }
        }
        for (const ShownJoint& joint : joints) {
            addJoint(shapes, view, joint);
        }
    }

private:
    Overlay::Colour colourOf(const ShownJoint& joint) const {
        if (std::ranges::count(editor_.document().chosenLayers(), joint.layer) > 0) {
            return chosenBone;
        }
        return joint.steered || joint.target ? pinnedBone : plainBone;
    }

    void addJoint(ScreenShapes& shapes, const View& view, const ShownJoint& joint) const {
        const std::optional<Real2> seen = view.project(joint.point);
        if (!seen) {
            return;
        }
        if (const std::optional<Real2> target = joint.target ? view.project(*joint.target) : std::nullopt) {
            addTargetShape(shapes, *seen, *target);
        }
        shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Filled, *seen, 5.2, boneEdge));
        shapes.push_back(ScreenShape::circle(ScreenShape::Kind::Filled, *seen, 3.8, colourOf(joint)));
    }

    const Editor& editor_;
};

} // namespace

void addBones(Editor& editor) {
    editor.visualizers.push_back(std::make_unique<Bones>(editor));
    editor.workspace.commands.add(switchCommand("view.bones", "Joints and Bones", {}, editor.tools.bones));
}

} // namespace tuff
