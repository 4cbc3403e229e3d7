#include "ui/render/mesh_tiles.hpp"

#include <numeric>

namespace tuff {
namespace {

Box voxelsOf(ChunkId chunk, int level) {
    return NodePlace{chunk.origin() * (1 << level), level}.box();
}

} // namespace

void MeshTiles::apply(std::vector<MeshUpdate> updates, const MaterialSet& transparent) {
    Changes changes;
    for (MeshUpdate& update : updates) {
        ++revision_;
        editRevision_ += update.edited ? 1 : 0;
        take(std::move(update), changes);
    }
    for (const auto& [key, box] : changes) {
        std::map<LodTile, MeshTile>& tiles = layers_[key.first].tiles;
        const auto found = tiles.find(key.second);
        if (found == tiles.end()) {
            continue;
        }
        MeshTile& tile = found->second;
        store_.remove(tile.stored);
        tile.changed = box;
        tile.earlierRevision = std::exchange(tile.revision, revision_);
        tile.chunks.empty() ? void(tiles.erase(found)) : upload(tile, key.second.level, transparent);
    }
}

void MeshTiles::take(MeshUpdate update, Changes& changes) {
    if (update.reset) {
        drop(update.layer);
    }
    LayerTiles& layer = layers_[update.layer];
    layer.rootLevel = update.rootLevel;
    const auto noteRoot = [&](const LodTile& tile) {
        if (tile.level == layer.rootLevel) {
            layer.roots.insert(tile);
        }
    };
    for (auto& [level, meshes] : update.chunks) {
        for (ChunkMesh& mesh : meshes) {
            const LodTile place = LodTile::holding(mesh.chunk, level);
            if (mesh.quads.empty() && !layer.tiles.contains(place)) {
                continue;
            }
            std::map<ChunkId, VoxelQuads>& chunks = layer.tiles[place].chunks;
            if (chunks[mesh.chunk] != mesh.quads) {
                Box& changed = changes[{update.layer, place}];
                changed = changed.joined(voxelsOf(mesh.chunk, level));
            }
            mesh.quads.empty() ? void(chunks.erase(mesh.chunk))
                               : void(chunks[mesh.chunk] = std::move(mesh.quads));
            noteRoot(place);
        }
    }
    layer.refined.insert(update.refined.begin(), update.refined.end());
    std::ranges::for_each(update.refined, noteRoot);
    for (const LodTile& tile : update.coarsened) {
        layer.refined.erase(tile);
        for (int i = 0; i < 8; ++i) {
            if (const auto child = layer.tiles.extract(tile.child(i))) {
                store_.remove(child.mapped().stored);
            }
        }
    }
}

void MeshTiles::drop(LayerId layer) {
    for (const auto& [place, tile] : of(layer).tiles) {
        store_.remove(tile.stored);
    }
    layers_.erase(layer);
}

void MeshTiles::clear() {
    while (!layers_.empty()) {
        drop(layers_.begin()->first);
    }
    editRevision_ = ++revision_;
}

void MeshTiles::restore(Content content, const MaterialSet& transparent) {
    clear();
    layers_ = std::move(content.layers);
    editRevision_ = revision_ += content.revision;
    for (auto& [id, layer] : layers_) {
        for (auto& [place, tile] : layer.tiles) {
            upload(tile, place.level, transparent);
        }
    }
}

const LayerTiles& MeshTiles::of(LayerId layer) const {
    static const LayerTiles none;
    const auto found = layers_.find(layer);
    return found == layers_.end() ? none : found->second;
}

void MeshTiles::upload(MeshTile& tile, int level, const MaterialSet& transparent) {
    const auto groupOf = [&](const Quad<Voxel>& quad) {
        return transparent[quad.voxel.material()] ? MeshTile::glassGroup
                                                  : static_cast<int>(quad.shape.face());
    };
    tile.starts = {};
    tile.bounds = {};
    tile.materials = {};
    for (const auto& [chunk, quads] : tile.chunks) {
        tile.bounds = tile.bounds.joined(voxelsOf(chunk, level));
        for (const Quad<Voxel>& quad : quads) {
            ++tile.starts[groupOf(quad) + 1];
            tile.materials[quad.voxel.material()] = true;
        }
    }
    std::partial_sum(tile.starts.begin(), tile.starts.end(), tile.starts.begin());

    std::vector<PackedQuad> packed(tile.starts.back());
    auto next = tile.starts;
    for (const auto& [chunk, quads] : tile.chunks) {
        const Int3 origin = chunk.origin();
        for (const Quad<Voxel>& quad : quads) {
            packed[next[groupOf(quad)]++] = PackedQuad::of(quad, origin, level);
        }
    }
    tile.stored = store_.add(packed);
}

} // namespace tuff
