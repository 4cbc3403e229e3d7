#include "engine/sprite/links/piece_matching.hpp"

#include "engine/volume/rebase.hpp"

#include <climits>

namespace tuff {
namespace {

/// A piece of the earlier or of the new model.
struct MatchedPiece {
    int key = 0;
    /// 0 if it is not known.
    std::uint64_t identity = 0;
    /// Empty if the user has deleted the piece.
    Volume shape;
    /// The new keys of the nearest unchanged drawings before and after it, or -1.
    int after = -1;
    int before = -1;
};
using MatchedPieces = std::vector<MatchedPiece>;
/// From old keys to new ones.
using KeyMoves = std::map<int, int>;

/// Passes over sprites that the user has put into this one.
template <class Visit>
void forEachPiece(LayerList& layers, Visit visit) {
    for (Shared<Layer>& shared : layers) {
        if (!SpriteLink::of(*shared)) {
            Layer layer = *shared;
            forEachPiece(layer.children(), visit);
            if (const std::optional<SpriteBase> base = SpriteBase::of(layer)) {
                visit(layer, *base);
            }
            shared = layer == *shared ? shared : Shared(std::move(layer));
        }
    }
}

/// The drawings that are there just once, both before and now.
KeyMoves matchUnchanged(const MatchedPieces& old, const MatchedPieces& next) {
    std::map<std::uint64_t, std::array<std::vector<int>, 2>> keys;
    for (const MatchedPiece& piece : old) {
        keys[piece.identity][0].push_back(piece.key);
    }
    for (const MatchedPiece& piece : next) {
        keys[piece.identity][1].push_back(piece.key);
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
MatchedPieces betweenAnchors(const MatchedPieces& pieces, const KeyMoves& anchors) {
    MatchedPieces rest;
    std::size_t closed = 0;
    int last = -1;
    for (const MatchedPiece& piece : pieces) {
        if (const auto anchor = anchors.find(piece.key); anchor == anchors.end()) {
            rest.emplace_back(piece).after = last;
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

/// Pairs pieces in order, for the highest sum of scores (Needleman and Wunsch, 1970). A score of 0 is no
/// pair.
template <class Score>
KeyMoves alignPieces(const MatchedPieces& old, const MatchedPieces& next, Score score) {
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

KeyMoves matchPieces(const MatchedPieces& old, const MatchedPieces& next, bool sameCells,
                     const Progress& progress) {
    constexpr std::size_t mostCompared = 4096;
    KeyMoves moves = matchUnchanged(old, next);
    KeyMoves targets;
    for (const auto& [from, to] : moves) {
        targets[to] = to;
    }
    const MatchedPieces oldRest = betweenAnchors(old, moves);
    const MatchedPieces nextRest = betweenAnchors(next, targets);
    const bool inPlace = std::ranges::equal(oldRest, nextRest, {}, &MatchedPiece::key, &MatchedPiece::key);
    const bool compares = !inPlace && oldRest.size() * nextRest.size() <= mostCompared;
    const auto score = [&](const MatchedPiece& a, const MatchedPiece& b) {
        const bool same = a.identity != 0 && a.identity == b.identity;
        const bool neighbours = sameCells && (a.after == b.after || a.before == b.before);
        if (!same && !neighbours && a.key != b.key) {
            return 0.0;
        }
        const double likeness = !same && compares ? likenessOf(a.shape, b.shape, progress) : 0;
        return 1 + (same ? 1.5 : likeness) + (a.key == b.key ? 0.01 : 0);
    };
    moves.merge(alignPieces(oldRest, nextRest, score));
    return moves;
}

/// Such as "Frame 3", "Row 1, column 2" or a tile's "007".
bool isNameOfAPlace(const std::string& name) {
    const std::vector<std::string_view> words = splitText(name, "0123456789 ,");
    const std::string text = joinText({words.begin(), words.end()}, " ");
    return text.empty() || text == "Frame" || text == "Row column";
}

int keyOfPiece(const Shared<Layer>& layer) {
    return SpriteBase::of(*layer).value_or(SpriteBase{-1}).key;
}

/// The layers that are no pieces of the model keep their places.
void sortPieces(GroupContent& group) {
    LayerList pieces;
    std::ranges::copy_if(group.children, std::back_inserter(pieces),
                         [](const auto& layer) { return keyOfPiece(layer) >= 0; });
    std::ranges::stable_sort(pieces, {}, keyOfPiece);
    for (auto next = pieces.begin(); Shared<Layer> & layer : group.children) {
        layer = keyOfPiece(layer) >= 0 ? *next++ : layer;
    }
}

bool piecesAreSorted(GroupContent group) {
    const LayerList before = group.children;
    sortPieces(group);
    return std::ranges::equal(before, group.children, {}, &Layer::id, &Layer::id);
}

} // namespace

Result<std::vector<double>> followDrawings(GroupContent& group, const SpriteLink& link,
                                           const SpriteModel& model, bool sameCells,
                                           const Progress& progress) {
    std::map<int, Volume> shapes;
    forEachPiece(group.children,
                 [&](const Layer&, const SpriteBase& base) { shapes.emplace(base.key, base.shape); });
    MatchedPieces old;
    for (std::size_t i = 0; i < std::min(link.pieces.size(), mostSpritePieces); ++i) {
        const auto key = static_cast<int>(std::clamp(link.pieces[i], 0.0, 1.0 * INT_MAX));
        const double identity = i < link.identities.size() ? std::clamp(link.identities[i], 0.0, 0x1p53) : 0;
        old.push_back({key, static_cast<std::uint64_t>(identity), shapes[key]});
    }
    MatchedPieces next;
    for (const SpritePiece& piece : model.pieces) {
        next.push_back({piece.key, piece.identity, piece.volume});
    }
    const KeyMoves moves = matchPieces(old, next, sameCells, progress);
    TUFF_CHECK(progress.status());

    std::vector<double> known;
    for (const auto& [from, to] : moves) {
        known.push_back(to);
    }
    const bool wasSorted = piecesAreSorted(group);
    forEachPiece(group.children, [&](Layer& layer, SpriteBase base) {
        if (const auto move = moves.find(base.key); move != moves.end()) {
            base.key = move->second;
            if (isNameOfAPlace(layer.name)) {
                layer.name = std::ranges::find(model.pieces, base.key, &SpritePiece::key)->name;
            }
        } else if (std::ranges::count(known, base.key) > 0) {
            // Its drawing is gone, and another has taken its place.
            base.key = -1;
        }
        base.attachTo(layer);
    });
    if (wasSorted) {
        sortPieces(group);
    }
    return known;
}

} // namespace tuff
