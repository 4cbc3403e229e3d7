#include "engine/mesh/lod/streaming.hpp"

#include <queue>

namespace tuff {
namespace {

struct Need {
    double cellPixels;
    LayerId layer;
    LodTile tile;

    auto operator<=>(const Need&) const = default;
};

class Streamer {
public:
    Streamer(std::map<LayerId, LayerLod>& layers, const Viewpoints& viewpoints,
             std::map<LayerId, MeshUpdate>& updates)
        : layers_(layers), viewpoints_(viewpoints), updates_(updates) {}

    Result<bool> run(const StreamingLimits& limits, Progress& progress) {
        const auto deadline = std::chrono::steady_clock::now() + limits.time;
        for (const auto& entry : layers_) {
            entry.second.forEachRefinable([&](const LodTile& tile) { consider(entry.first, tile); });
        }
        while (!wanted_.empty()) {
            if (std::chrono::steady_clock::now() >= deadline) {
                return true;
            }
            const Need need = wanted_.top();
            wanted_.pop();
            if (!makeRoomFor(need, limits.quads)) {
                return false;
            }
            // Its parent may just have been dropped.
            if (LayerLod& detail = layers_.at(need.layer); detail.canRefine(need.tile)) {
                TUFF_CHECK(detail.refine(need.tile, updateOf(need.layer), progress));
                for (int i = 0; i < 8; ++i) {
                    consider(need.layer, need.tile.child(i));
                }
            }
        }
        return false;
    }

private:
    Need needOf(LayerId layer, const LodTile& tile) const {
        Need need{0, layer, tile};
        if (const auto found = viewpoints_.find(layer); found != viewpoints_.end()) {
            for (const Viewpoint& viewpoint : found->second) {
                need.cellPixels = std::max(need.cellPixels, viewpoint.cellPixels(tile));
            }
        }
        return need;
    }

    void consider(LayerId layer, const LodTile& tile) {
        if (const Need need = needOf(layer, tile);
            need.cellPixels > finestCellPixels && layers_.at(layer).canRefine(tile)) {
            wanted_.push(need);
        }
    }

    MeshUpdate& updateOf(LayerId layer) {
        return updates_.try_emplace(layer, layers_.at(layer).emptyUpdate()).first->second;
    }

    std::size_t quads() const {
        std::size_t all = 0;
        for (const auto& [layer, detail] : layers_) {
            all += detail.quads();
        }
        return all;
    }

    /// Only what is needed much less gives way, so that no two tiles take turns.
    bool makeRoomFor(const Need& need, std::size_t mostQuads) {
        while (quads() >= mostQuads) {
            std::vector<Need> spare;
            for (const auto& [layer, detail] : layers_) {
                for (const LodTile& tile : detail.coarsenable()) {
                    spare.push_back(needOf(layer, tile));
                }
            }
            std::erase_if(spare, [&](const Need& other) { return 2 * other.cellPixels >= need.cellPixels; });
            if (spare.empty()) {
                return false;
            }
            std::ranges::sort(spare);
            for (auto least = spare.begin(); least != spare.end() && quads() >= mostQuads; ++least) {
                layers_.at(least->layer).coarsen(least->tile, updateOf(least->layer));
            }
        }
        return true;
    }

    std::map<LayerId, LayerLod>& layers_;
    const Viewpoints& viewpoints_;
    std::map<LayerId, MeshUpdate>& updates_;
    std::priority_queue<Need> wanted_;
};

} // namespace

Result<bool> streamLods(std::map<LayerId, LayerLod>& layers, const Viewpoints& viewpoints,
                        const StreamingLimits& limits, std::map<LayerId, MeshUpdate>& updates,
                        Progress& progress) {
    return Streamer(layers, viewpoints, updates).run(limits, progress);
}

} // namespace tuff
