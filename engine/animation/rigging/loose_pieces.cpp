#include "engine/animation/rigging/loose_pieces.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace tuff {
namespace {

using BoneBonds = std::map<int, double>;

/// How firmly a piece is joined to each other bone. Faces count for more than corners, and like colours for
/// more than unlike ones.
BoneBonds bondsOfPiece(const BoneLabels& labels, const Figure& figure, const CellList& piece) {
    BoneBonds bonds;
    for (const Int3 cell : piece) {
        for (const Int3 step : neighbourSteps(Touching::Corners)) {
            if (const int bone = labels.at(cell + step); bone != noBone && bone != labels.at(cell)) {
                const double alike =
                    1.05 - colourContrast(figure.voxels.at(cell), figure.voxels.at(cell + step));
                const bool face = step.x * step.x + step.y * step.y + step.z * step.z == 1;
                bonds[bone] += alike * (face ? 1 : 0.05);
            }
        }
    }
    return bonds;
}

int firmestBone(const BoneBonds& bonds) {
    return std::ranges::max_element(bonds, {}, &BoneBonds::value_type::second)->first;
}

void labelWhole(BoneLabels& labels, const CellList& piece, int bone) {
    for (const Int3 cell : piece) {
        labels[cell] = static_cast<std::int16_t>(bone);
    }
}

const LimbChain* holderOf(const Figure& figure, const CellList& piece, const std::vector<LimbChain>& limbs) {
    const auto lopsided = std::ranges::count_if(piece, [&](Int3 cell) { return figure.lopsided(cell); });
    const auto holder = std::ranges::find_if(limbs, [&](const LimbChain& limb) {
        return std::ranges::any_of(piece, [&](Int3 cell) { return limb.grips(cell); });
    });
    return lopsided * 3 > std::ssize(piece) && piece.size() > 2 && holder != limbs.end() ? &*holder : nullptr;
}

void shareAmongLimbs(BoneLabels& labels, const CellList& piece, const std::vector<const LimbChain*>& limbs) {
    for (const Int3 cell : piece) {
        const LimbChain* nearest =
            std::ranges::min(limbs, {}, [&](const LimbChain* limb) { return limb->distanceTo(cell); });
        labels[cell] = static_cast<std::int16_t>(nearest->boneAt(cell));
    }
}

/// The bones of a limb count together, and share out a piece that lies close around them.
void labelByBonds(BoneLabels& labels, const CellList& piece, const BoneBonds& bonds,
                  const std::vector<LimbChain>& limbs) {
    const auto limbOf = [&](int bone) {
        return std::ranges::find_if(limbs, [&](const LimbChain& limb) { return limb.hasBone(bone); });
    };
    BoneBonds byLimb;
    for (const auto& [bone, strength] : bonds) {
        byLimb[limbOf(bone) == limbs.end() ? bone : limbOf(bone)->endBone()] += strength;
    }
    const auto limb = limbOf(firmestBone(byLimb));
    if (limb == limbs.end()) {
        labelWhole(labels, piece, firmestBone(byLimb));
    } else if (limb->limb().leg || std::ranges::all_of(piece, [&](Int3 cell) { return limb->hugs(cell); })) {
        std::vector<const LimbChain*> touched{&*limb};
        for (const LimbChain& other : limbs) {
            if (&other != &*limb && byLimb.contains(other.endBone())) {
                touched.push_back(&other);
            }
        }
        shareAmongLimbs(labels, piece, touched);
    } else {
        const bool held = std::ranges::any_of(piece, [&](Int3 cell) { return limb->grips(cell); });
        labelWhole(labels, piece, limb->endBone() - (held ? 0 : 2));
    }
}

/// Gives a limb the free cells that lie on it and have its colour there, such as the rim of a round one.
void roundOutLimb(BoneLabels& labels, const Figure& figure, const LimbChain& limb) {
    for (const Int3 cell : limb.core()) {
        for (const Int3 step : neighbourSteps(Touching::Corners)) {
            const Int3 next = cell + step;
            if (figure.solid(next) && labels.at(next) == noBone && !figure.lopsided(next) &&
                figure.offsetOf(next) * limb.limb().side > 0 &&
                colourContrast(figure.voxels.at(cell), figure.voxels.at(next)) < 0.1 &&
                limb.distanceTo(next) < 2) {
                labels[next] = static_cast<std::int16_t>(limb.boneAt(next));
            }
        }
    }
}

/// Spreads the labels through the air, and gives each floating piece the first that reaches it.
void labelFloating(BoneLabels& labels, const Figure& figure, const std::vector<CellList>& pieces) {
    BoneLabels spread = labels;
    CellArray<int> order(figure.size);
    CellList open = cellsWhere(figure.cells, [&](Int3 cell) { return labels.at(cell) != noBone; });
    for (std::size_t i = 0; i < open.size(); ++i) {
        for (const Int3 step : neighbourSteps(Touching::Faces)) {
            if (const Int3 next = open[i] + step;
                Box{{}, figure.size}.contains(next) && spread[next] == noBone) {
                spread[next] = spread[open[i]];
                order[next] = static_cast<int>(i);
                open.push_back(next);
            }
        }
    }
    for (const CellList& piece : pieces) {
        const Int3 nearest = std::ranges::min(piece, {}, [&](Int3 cell) { return order.at(cell); });
        labelWhole(labels, piece, std::max<int>(spread.at(nearest), 0));
    }
}

} // namespace

void labelLoosePieces(BoneLabels& labels, const Figure& figure, const std::vector<LimbChain>& limbs) {
    for (const LimbChain& limb : limbs | std::views::reverse) {
        roundOutLimb(labels, figure, limb);
    }
    const auto ofOneThing = [&](Int3 a, Int3 b) {
        return figure.lopsided(a) == figure.lopsided(b) ||
               colourContrast(figure.voxels.at(a), figure.voxels.at(b)) < 0.1;
    };
    std::vector<CellList> pieces =
        connectedPieces(cellsWhere(figure.cells, [&](Int3 cell) { return labels.at(cell) == noBone; }),
                        Touching::Corners, ofOneThing);
    std::erase_if(pieces, [&](const CellList& piece) {
        const LimbChain* holder = holderOf(figure, piece, limbs);
        if (holder) {
            labelWhole(labels, piece, holder->endBone());
        }
        return holder != nullptr;
    });
    const auto labelIfJoined = [&](const CellList& piece) {
        const BoneBonds bonds = bondsOfPiece(labels, figure, piece);
        if (!bonds.empty()) {
            labelByBonds(labels, piece, bonds, limbs);
        }
        return !bonds.empty();
    };
    while (std::erase_if(pieces, labelIfJoined) > 0) {
    }
    if (!pieces.empty()) {
        labelFloating(labels, figure, pieces);
    }
}

void joinCrumbs(BoneLabels& labels, const Figure& figure, const std::vector<LimbChain>& limbs) {
    std::map<int, std::size_t> largest;
    const auto sameBone = [&](Int3 a, Int3 b) { return labels.at(a) == labels.at(b); };
    for (const CellList& piece : connectedPieces(figure.cells, Touching::Corners, sameBone)) {
        const int bone = labels.at(piece.front());
        const std::size_t most = largest.emplace(bone, piece.size()).first->second;
        const bool isEnd = std::ranges::count(limbs, bone, &LimbChain::endBone) > 0;
        if (!isEnd && piece.size() * 2 < most) {
            if (const BoneBonds bonds = bondsOfPiece(labels, figure, piece); !bonds.empty()) {
                labelWhole(labels, piece, firmestBone(bonds));
            }
        }
    }
}

} // namespace tuff
