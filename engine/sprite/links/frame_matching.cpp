#include "engine/sprite/links/frame_matching.hpp"

#include "engine/sprite/raster.hpp"
#include "engine/volume/rebase.hpp"

namespace tuff {
namespace {

/// A drawing that has changed, or is there more than once.
struct UnsureDrawing : MatchedDrawing {
    /// The new keys of the nearest unchanged drawings before and after it, or -1.
    int after = -1;
    int before = -1;
};
using UnsureDrawings = std::vector<UnsureDrawing>;
/// From old keys to new ones.
using KeyMoves = std::map<int, int>;

/// The drawings that are there just once, both before and now.
KeyMoves matchUnchanged(const std::vector<MatchedDrawing>& old, const std::vector<MatchedDrawing>& next) {
    std::map<std::uint64_t, std::array<std::vector<int>, 2>> keys;
    for (const MatchedDrawing& drawing : old) {
        keys[drawing.identity][0].push_back(drawing.key);
    }
    for (const MatchedDrawing& drawing : next) {
        keys[drawing.identity][1].push_back(drawing.key);
    }
    KeyMoves moves;
    for (const auto& [identity, both] : keys) {
        if (identity != 0 && both[0].size() == 1 && both[1].size() == 1) {
            moves[both[0].front()] = both[1].front();
        }
    }
    return moves;
}

/// Those that `anchors` lacks, each with the anchors around it.
UnsureDrawings betweenAnchors(const std::vector<MatchedDrawing>& drawings, const KeyMoves& anchors) {
    UnsureDrawings rest;
    std::size_t closed = 0;
    int last = -1;
    for (const MatchedDrawing& drawing : drawings) {
        if (const auto anchor = anchors.find(drawing.key); anchor == anchors.end()) {
            rest.push_back({drawing, last});
        } else {
            for (last = anchor->second; closed < rest.size(); ++closed) {
                rest[closed].before = last;
            }
        }
    }
    return rest;
}

/// From 0 to 1.
double likenessOf(const Volume& a, const Volume& b, const Progress& progress) {
    const auto all = static_cast<double>(a.solidCount() + b.solidCount());
    const Result<Selection> differing = differingCells(a, b, progress);
    return differing && all > 0 ? 1 - static_cast<double>(differing->cells().solidCount()) / all : 0;
}

/// Pairs drawings in order, for the highest sum of scores (Needleman and Wunsch, 1970). A score of 0 is no
/// pair.
template <class Score>
KeyMoves alignDrawings(const UnsureDrawings& old, const UnsureDrawings& next, Score score) {
    Raster<float> best(static_cast<int>(old.size()), static_cast<int>(next.size()));
    best.forEach([&](int i, int k) {
        best(i, k) = std::max({best.at(i - 1, k), best.at(i, k - 1),
                               best.at(i - 1, k - 1) + static_cast<float>(score(old[i], next[k]))});
    });
    KeyMoves moves;
    for (int i = best.width - 1, k = best.height - 1; i >= 0 && k >= 0;) {
        if (best.at(i, k) == best.at(i, k - 1)) {
            --k;
        } else if (best.at(i, k) == best.at(i - 1, k)) {
            --i;
        } else {
            moves[old[i--].key] = next[k--].key;
        }
    }
    return moves;
}

} // namespace

std::map<int, int> matchDrawings(const std::vector<MatchedDrawing>& old,
                                 const std::vector<MatchedDrawing>& next, bool sameCells,
                                 const Progress& progress) {
    constexpr std::size_t mostCompared = 4096;
    constexpr std::size_t mostAligned = 1 << 24;
    KeyMoves moves = matchUnchanged(old, next);
    KeyMoves targets;
    for (const auto& [from, to] : moves) {
        targets[to] = to;
    }
    const UnsureDrawings oldRest = betweenAnchors(old, moves);
    const UnsureDrawings nextRest = betweenAnchors(next, targets);
    if (oldRest.size() * nextRest.size() > mostAligned) {
        for (const UnsureDrawing& drawing : oldRest) {
            if (std::ranges::binary_search(nextRest, drawing.key, {}, &UnsureDrawing::key)) {
                moves[drawing.key] = drawing.key;
            }
        }
        return moves;
    }
    const bool inPlace = std::ranges::equal(oldRest, nextRest, {}, &UnsureDrawing::key, &UnsureDrawing::key);
    const bool compares = !inPlace && oldRest.size() * nextRest.size() <= mostCompared;
    const auto score = [&](const UnsureDrawing& a, const UnsureDrawing& b) {
        const bool same = a.identity != 0 && a.identity == b.identity;
        const bool neighbours = sameCells && (a.after == b.after || a.before == b.before);
        if (!same && !neighbours && a.key != b.key) {
            return 0.0;
        }
        const double likeness = !same && compares ? likenessOf(a.shape, b.shape, progress) : 0;
        return 1 + (same ? 1.5 : likeness) + (a.key == b.key ? 0.01 : 0);
    };
    moves.merge(alignDrawings(oldRest, nextRest, score));
    return moves;
}

} // namespace tuff
