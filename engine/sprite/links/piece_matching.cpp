#include "engine/sprite/links/piece_matching.hpp"

#include "engine/sprite/links/frame_matching.hpp"

#include <climits>

namespace tuff {
namespace {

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
    const auto identityIn = [](const std::vector<FrameRecord>& frames, int key) {
        const auto found = std::ranges::lower_bound(frames, key, {}, &FrameRecord::key);
        return found != frames.end() && found->key == key ? found->identity : 0;
    };
    std::vector<MatchedDrawing> old;
    for (std::size_t i = 0; i < std::min(link.pieces.size(), mostSpritePieces); ++i) {
        const auto key = static_cast<int>(std::clamp(link.pieces[i], 0.0, 1.0 * INT_MAX));
        old.push_back({key, identityIn(link.frames, key), shapes[key]});
    }
    std::vector<MatchedDrawing> next(model.pieces.size());
    std::ranges::transform(model.pieces, next.begin(), [&](const SpritePiece& piece) {
        return MatchedDrawing{piece.key, identityIn(model.frames, piece.key), piece.volume};
    });
    const std::map<int, int> moves = matchDrawings(old, next, sameCells, progress);
    TUFF_CHECK(progress.status());

    std::vector<double> known;
    known.reserve(moves.size());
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
            layer.name += isNameOfAPlace(layer.name) ? " (removed)" : "";
        }
        base.attachTo(layer);
    });
    if (wasSorted) {
        sortPieces(group);
    }
    return known;
}

} // namespace tuff
