#include "engine/animation/rigging/bone_labels.hpp"

#include "engine/animation/rigging/limb_chain.hpp"
#include "engine/animation/rigging/loose_pieces.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tuff {
namespace {

/// The limbs take what is surely theirs, then the head and the trunk, and the rest follows what it hangs on.
class BoneCutter {
public:
    BoneCutter(const Figure& figure, RigTemplate kind, const Joints& joints)
        : labels(figure.size, noBone), figure_(figure), kind_(kind), joints_(joints) {
        for (const LimbBones& limb : limbsOf(kind)) {
            const LimbChain& chain =
                limbs.emplace_back(figure, kind, limb, joints, static_cast<int>(joints.at("Head").y));
            for (const Int3 cell : chain.core()) {
                labels[cell] =
                    labels[cell] == noBone ? static_cast<std::int16_t>(chain.boneAt(cell)) : labels[cell];
            }
        }
    }

    void cutTail() {
        if (const auto tail = joints_.find("Tail"); tail != joints_.end()) {
            const Real3 root = tail->second;
            const double top = kind_ == RigTemplate::Biped ? joints_.at("Head").y : figure_.size.y;
            label(
                pieceAt(root, Touching::Corners, [&](Real3 at, Int3) { return at.z < root.z && at.y < top; }),
                "Tail");
        }
    }

    void cutBiped() {
        const Real3 neck = joints_.at("Head");
        const Real3 waist = joints_.at("Spine");
        label(pieceAt(neck, Touching::Faces,
                      [&](Real3 at, Int3 cell) { return at.y > neck.y && !figure_.lopsided(cell); }),
              "Head");
        const std::array armpits{armpitOf(1), armpitOf(-1)};
        const auto inTrunk = [&, floor = crotch()](Real3 at, Int3 cell) {
            const double out = figure_.offsetOf(cell);
            return at.y > floor && at.y <= neck.y && out < armpits[0] && -out < armpits[1] &&
                   !figure_.lopsided(cell);
        };
        labelTrunk(pieceAt(waist, Touching::Faces, inTrunk), 1);
    }

    void cutQuadruped() {
        const Real3 neck = joints_.at("Neck");
        const Real3 head = joints_.at("Head");
        const Real3 waist = joints_.at("Spine");
        Int3 back(glm::floor(waist - Real3(0, 0, 0.5)));
        while (figure_.solid(back)) {
            ++back.y;
        }
        const bool rises = neck.y >= back.y;
        const auto beyondNeck = [&](Real3 at, Int3) {
            return rises ? at.y > neck.y && at.z > joints_.at("Hips").z
                         : at.z > neck.z || (at.y > back.y && at.z > waist.z);
        };
        const int axis = rises ? 1 : 2;
        const bool hasNeck = head[axis] - neck[axis] >= 1;
        for (const Int3 cell : pieceAt(head, Touching::Faces, beyondNeck)) {
            labels[cell] = boneNumber(hasNeck && centreOfCell(cell)[axis] < head[axis] ? "Neck" : "Head");
        }
        const auto inTrunk = [&](Real3 at, Int3 cell) {
            const double floor = joints_.at(at.z > waist.z ? "LeftFrontUpperLeg" : "LeftHindUpperLeg").y;
            return at.y > floor && !beyondNeck(at, cell);
        };
        labelTrunk(pieceAt(waist, Touching::Faces, inTrunk), 2);
    }

    /// A foot has at least the lowest row of its leg.
    void giveFeetSoles() {
        for (const LimbChain& limb : limbs) {
            const CellList cells = cellsWhere(
                figure_.cells, [&](Int3 cell) { return limb.limb().leg && limb.hasBone(labels.at(cell)); });
            const int sole = boxOfCells(cells).min.y;
            label(cellsWhere(cells, [&](Int3 cell) { return cell.y == sole; }), limb.limb().names[2]);
        }
    }

    BoneLabels labels;
    std::vector<LimbChain> limbs;

private:
    std::int16_t boneNumber(std::string_view bone) const {
        return static_cast<std::int16_t>(boneIndex(kind_, bone));
    }

    void label(const CellList& cells, std::string_view bone) {
        const std::int16_t number = boneNumber(bone);
        for (const Int3 cell : cells) {
            labels[cell] = number;
        }
    }

    void labelTrunk(const CellList& cells, int axis) {
        const double waist = joints_.at("Spine")[axis];
        label(cells, "Hips");
        label(cellsWhere(cells, [&](Int3 cell) { return centreOfCell(cell)[axis] > waist; }), "Spine");
    }

    /// The piece nearest to a joint, of the cells in some region that have no bone yet.
    CellList pieceAt(Real3 joint, Touching touching, const std::function<bool(Real3, Int3)>& inRegion) const {
        const auto free = [&](Int3 cell) {
            return labels.at(cell) == noBone && inRegion(centreOfCell(cell), cell);
        };
        return pieceNearest(cellsWhere(figure_.cells, free), touching, joint);
    }

    double crotch() const { return std::min(joints_.at("LeftUpperLeg").y, joints_.at("RightUpperLeg").y); }

    /// How far from the middle the arm on one side begins.
    double armpitOf(int side) const {
        double least = std::numeric_limits<double>::max();
        for (const LimbChain& limb : limbs) {
            if (!limb.limb().leg && limb.limb().side == side) {
                for (const Int3 cell : limb.core()) {
                    least = std::min(least, figure_.offsetOf(cell) * side);
                }
            }
        }
        return least;
    }

    const Figure& figure_;
    RigTemplate kind_;
    const Joints& joints_;
};

} // namespace

Result<BoneLabels> cutByJoints(const Figure& figure, RigTemplate kind, const Joints& joints,
                               Progress& progress) {
    progress.start("Finding parts");
    BoneCutter cutter(figure, kind, joints);
    cutter.cutTail();
    kind == RigTemplate::Biped ? cutter.cutBiped() : cutter.cutQuadruped();
    TUFF_CHECK(progress.status());
    labelLoosePieces(cutter.labels, figure, cutter.limbs);
    TUFF_CHECK(progress.status());
    joinCrumbs(cutter.labels, figure, cutter.limbs);
    cutter.giveFeetSoles();
    return std::move(cutter.labels);
}

} // namespace tuff
