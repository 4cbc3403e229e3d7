#include "tuff/render/mesh_tiles.hpp"

#include <glm/gtc/type_precision.hpp>

#include <numeric>

namespace tuff {
namespace {

/// As voxel.vert reads it.
struct Vertex {
    glm::u8vec3 position;
    std::uint8_t faceAndOcclusion;
    Voxel voxel;
};

} // namespace

void MeshTile::draw(int first, int end) const {
    if (const std::size_t count = quadIndices.size() * (starts[end] - starts[first]); count > 0) {
        glBindVertexArray(layout.name());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                       bufferOffset(starts[first] * sizeof(quadIndices)));
    }
}

void MeshTiles::apply(MeshUpdate update) {
    if (update.reset) {
        layers_.erase(update.layer);
        std::erase_if(changed_, [&](const auto& tile) { return tile.first == update.layer; });
        ++revision_;
    }
    for (ChunkMesh& mesh : update.chunks) {
        const ChunkId place(mesh.chunk.coordinates() & ~3);
        LayerTiles& tiles = layers_[update.layer];
        if (!mesh.quads.empty()) {
            tiles[place].chunks[mesh.chunk] = std::move(mesh.quads);
        } else if (!tiles.contains(place) || tiles[place].chunks.erase(mesh.chunk) == 0) {
            continue;
        }
        changed_.emplace(update.layer, place);
    }
}

void MeshTiles::clear() {
    layers_.clear();
    changed_.clear();
    ++revision_;
}

bool MeshTiles::upload(const MaterialSet& transparent, std::chrono::milliseconds budget) {
    const auto deadline = std::chrono::steady_clock::now() + budget;
    while (!changed_.empty() && std::chrono::steady_clock::now() < deadline) {
        const auto [layer, place] = changed_.extract(changed_.begin()).value();
        LayerTiles& tiles = layers_[layer];
        if (tiles[place].chunks.empty()) {
            tiles.erase(place);
        } else {
            build(tiles[place], place.origin(), transparent);
        }
        ++revision_;
    }
    return changed_.empty();
}

const MeshTiles::LayerTiles& MeshTiles::of(LayerId layer) const {
    static const LayerTiles none;
    const auto found = layers_.find(layer);
    return found == layers_.end() ? none : found->second;
}

void MeshTiles::build(MeshTile& tile, Int3 origin, const MaterialSet& transparent) {
    const auto groupOf = [&](const Quad<Voxel>& quad) {
        return transparent[quad.voxel.material()] ? MeshTile::glassGroup
                                                  : static_cast<int>(quad.shape.face());
    };
    tile.starts = {};
    tile.bounds = {};
    tile.materials = {};
    for (const auto& [chunk, quads] : tile.chunks) {
        tile.bounds = tile.bounds.joined(NodePlace::ofChunk(chunk.coordinates()).box());
        for (const Quad<Voxel>& quad : quads) {
            ++tile.starts[groupOf(quad) + 1];
            tile.materials.set(quad.voxel.material());
        }
    }
    std::partial_sum(tile.starts.begin(), tile.starts.end(), tile.starts.begin());

    std::vector<Vertex> vertices(4 * std::size_t{tile.starts.back()});
    auto next = tile.starts;
    for (const auto& [chunk, quads] : tile.chunks) {
        const Int3 offset = chunk.origin() - origin;
        for (const Quad<Voxel>& quad : quads) {
            Vertex* vertex = &vertices[4 * std::size_t{next[groupOf(quad)]++}];
            for (const QuadCorner& corner : quad.shape.corners()) {
                *vertex++ = {
                    offset + corner.position,
                    static_cast<std::uint8_t>(static_cast<int>(quad.shape.face()) | corner.occlusion << 3),
                    quad.voxel};
            }
        }
    }

    glBindVertexArray(tile.layout.name());
    reserveIndices(tile.starts.back());
    glBindBuffer(GL_ARRAY_BUFFER, tile.vertices.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytesOf(vertices)), vertices.data(), GL_STATIC_DRAW);
    glVertexAttribIPointer(0, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), nullptr);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          bufferOffset(offsetof(Vertex, voxel)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

/// All tiles share one index buffer. This binds it to the current vertex array.
void MeshTiles::reserveIndices(std::size_t quads) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    if (quads <= indexedQuads_) {
        return;
    }
    indexedQuads_ = std::bit_ceil(quads);
    std::vector<std::uint32_t> indices(indexedQuads_ * quadIndices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] =
            static_cast<std::uint32_t>(i / quadIndices.size() * 4) + quadIndices[i % quadIndices.size()];
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(bytesOf(indices)), indices.data(), GL_STATIC_DRAW);
}

} // namespace tuff
