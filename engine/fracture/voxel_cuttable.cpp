#include "engine/fracture/voxel_cuttable.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/sorting.hpp"

#include <limits>

namespace tuff {

VoxelCuttable::VoxelCuttable(CellRuns model, Connectivity connectivity) : rest_(std::move(model)) {
    if (connectivity == Connectivity::Faces) {
        return;
    }
    DisjointSets sets(rest_.size());
    std::size_t shells = rest_.size();
    forEachTouching(rest_, [&](std::size_t lower, std::size_t higher, int) {
        shells -= sets.join(higher, lower) ? 1 : 0;
    });
    if (shells > 1) {
        model_ = rest_;
        shells_ = sets.numbers();
    }
}

template <class Runs, class Visit>
void VoxelCuttable::forEachTouchOfShells(const Runs& runs, Visit visit) const {
    if (model_.empty()) {
        return;
    }
    std::vector<int> shells;
    shells.reserve(runs.size());
    for (const CellRun& run : runs) {
        // It was cut from the last of the model's runs that begins no later.
        const auto next = std::ranges::upper_bound(
            model_, CellRun{run.z, run.y, run.begin, std::numeric_limits<int>::max()});
        shells.push_back(shells_[next - model_.begin() - 1]);
    }
    forEachAdjacent(runs, [&](std::size_t lower, std::size_t higher) {
        if (shells[lower] != shells[higher]) {
            visit(lower, higher);
        }
    });
}

std::vector<Mass> VoxelCuttable::takePlug(const Bore& bore) {
    auto [plug, rest] = split(rest_, bore.solid());
    rest_ = std::move(rest);
    std::vector<Mass> masses;
    addPieces(plug, masses);
    return masses;
}

std::vector<Mass> VoxelCuttable::takeRest() {
    std::vector<Mass> masses;
    addPieces(std::exchange(rest_, {}), masses);
    return masses;
}

double VoxelCuttable::spanOf(int piece, Real3 direction) const {
    Interval span;
    for (const CellRun& run : pieces_[piece]) {
        span.include(glm::dot(direction, Real3(run.begin, run.y, run.z)));
        span.include(glm::dot(direction, Real3(run.end - 1, run.y, run.z)));
    }
    return span.length();
}

std::vector<Mass> VoxelCuttable::cut(int piece, const CuttingPlane& plane) {
    const auto [behind, inFront] = split(pieces_[piece], {plane});
    std::vector<Mass> masses;
    if (!behind.empty() && !inFront.empty()) {
        pieces_[piece] = CellRuns();
        addPieces(behind, masses);
        addPieces(inFront, masses);
    }
    return masses;
}

Contacts VoxelCuttable::finish() {
    struct OwnedRun : CellRun {
        int piece = 0;
    };
    std::vector<OwnedRun> all;
    for (int piece = 0; piece < std::ssize(pieces_); ++piece) {
        for (const CellRun& run : pieces_[piece]) {
            all.push_back({run, piece});
        }
    }
    for (const auto key : {&CellRun::begin, &CellRun::y, &CellRun::z}) {
        sortByKey(all, [key](const OwnedRun& run) { return run.*key; });
    }
    Contacts contacts;
    forEachTouching(all, [&](std::size_t lower, std::size_t higher, int axis) {
        const OwnedRun& run = all[higher];
        const int begin = std::max(all[lower].begin, run.begin);
        const int end = axis == 0 ? begin + 1 : std::min(all[lower].end, run.end);
        const Real3 normal = unitStep(axis);
        const Real3 centroid = Real3((begin + end) / 2.0, run.y + 0.5, run.z + 0.5) - normal / 2.0;
        const double area = end - begin;
        contacts.add(all[lower].piece, run.piece, {area, centroid * area, normal * area});
    });
    forEachTouchOfShells(all, [&](std::size_t lower, std::size_t higher) {
        const OwnedRun& a = all[lower];
        const OwnedRun& b = all[higher];
        const Real3 twice(std::max(a.begin, b.begin) + std::min(a.end, b.end), a.y + b.y + 1, a.z + b.z + 1);
        contacts.addTouch(a.piece, b.piece, twice / 2.0);
    });
    return contacts;
}

void VoxelCuttable::addPieces(const CellRuns& runs, std::vector<Mass>& masses) {
    DisjointSets sets(runs.size());
    forEachTouching(runs, [&](std::size_t lower, std::size_t higher, int) { sets.join(higher, lower); });
    forEachTouchOfShells(runs, [&](std::size_t lower, std::size_t higher) { sets.join(higher, lower); });
    const std::size_t firstPiece = pieces_.size();
    const std::size_t firstMass = masses.size();
    const std::vector<int> parts = sets.numbers();
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (firstPiece + parts[i] == pieces_.size()) {
            pieces_.emplace_back();
            masses.emplace_back();
        }
        const CellRun& run = runs[i];
        pieces_[firstPiece + parts[i]].push_back(run);
        masses[firstMass + parts[i]].add(run.end - run.begin,
                                         {(run.begin + run.end) / 2.0, run.y + 0.5, run.z + 0.5});
    }
}

} // namespace tuff
