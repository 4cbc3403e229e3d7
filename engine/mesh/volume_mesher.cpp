#include "engine/mesh/volume_mesher.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// Three chunks in a row have two parents, so eight walks from the root find all 27.
std::array<const Node*, 27> gatherNeighbourhood(const Volume& volume, Int3 chunk) {
    const Int3 firstParent = (chunk - 1) >> 1;
    std::array<const Node*, 8> parents{};
    for (int i = 0; i < 8 && volume.level() > 1; ++i) {
        parents[i] = &volume.nodeAt({(firstParent + childCorner(i)) * nodeEdge(1), 1});
    }
    std::array<const Node*, 27> nodes{};
    for (int i = 0; i < 27; ++i) {
        const Int3 neighbour = chunk + neighbourOffset(i);
        nodes[i] =
            volume.level() > 1
                ? &parents[childAtCorner((neighbour >> 1) - firstParent)]->child(childAtCorner(neighbour))
                : &volume.nodeAt(NodePlace::ofChunk(neighbour));
    }
    return nodes;
}

/// Whether a node is all of one surface, as far as can be told without looking inside it.
bool fullOf(const Node& node, int level, SurfaceId surface, const MeshOptions& options) {
    if (node.isUniform()) {
        return options.inSurface(node.value(), surface);
    }
    const double edge = nodeEdge(level);
    return level < 12 && static_cast<double>(node.solidCount(level)) == edge * edge * edge &&
           options.transparent.none();
}

bool buried(const Volume& volume, const Node& node, NodePlace place, const MeshOptions& options) {
    const SurfaceId surface = node.isUniform() ? options.surfaceOf(node.value()) : opaqueSurface;
    bool covered = fullOf(node, place.level, surface, options);
    for (int face = 0; face < faceCount && covered; ++face) {
        const Int3 step = frameOf(static_cast<Face>(face)).normal() * nodeEdge(place.level);
        covered = fullOf(volume.nodeAt({place.origin + step, place.level}), place.level, surface, options);
    }
    return covered;
}

} // namespace

MaterialSet surfacesOf(const Node& node, const MeshOptions& options) {
    MaterialSet surfaces;
    if (node.isUniform()) {
        return surfaces.set(options.surfaceOf(node.value()), !node.isAir());
    }
    for (const Voxel value : node.values()) {
        surfaces.set(options.surfaceOf(value));
    }
    return surfaces;
}

void VolumeMesher::mesh(const Volume& volume, ChunkId chunk, VoxelQuads& out) {
    const Neighbourhood nodes = gatherNeighbourhood(volume, chunk.coordinates());
    if (nodes[centreOfNeighbourhood]->isAir()) {
        return;
    }
    if (!anyTransparent_) {
        meshSurface(nodes, opaqueSurface, out);
        return;
    }
    const MaterialSet surfaces = surfacesOf(*nodes[centreOfNeighbourhood], mesher_.options());
    for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
        if (surfaces[surface]) {
            meshSurface(nodes, static_cast<SurfaceId>(surface), out);
        }
    }
}

void VolumeMesher::meshSurface(const Neighbourhood& nodes, SurfaceId surface, VoxelQuads& out) {
    MaskNeighbourhood masks{};
    for (int i = 0; i < 27; ++i) {
        masks[i] = anyTransparent_ ? &maskOf(*nodes[i], surface, surfaceMasks_[i]) : &nodes[i]->occupancy();
    }
    const Node& centre = *nodes[centreOfNeighbourhood];
    if (centre.isUniform() || centre.values().size() == 1) {
        mesher_.addPlainSurface(masks, centre.isUniform() ? centre.value() : centre.values().front(), out);
    } else {
        mesher_.addSurface(
            masks, [&](const ChunkMask& exposed, Chunk<Voxel>& values) { centre.unpack(exposed, values); },
            out);
    }
}

const ChunkMask& VolumeMesher::maskOf(const Node& node, SurfaceId surface, ChunkMask& storage) const {
    const MaterialSet surfaces = surfacesOf(node, mesher_.options());
    if (!surfaces[surface]) {
        return airNode.occupancy();
    }
    if (surfaces.count() == 1) {
        return node.occupancy();
    }
    storage = {};
    node.occupancy().forEach([&](int index) {
        if (mesher_.options().surfaceOf(node.at(index)) == surface) {
            storage.set(index);
        }
    });
    return storage;
}

bool hasSurfaceIn(const Volume& volume, NodePlace place, const MeshOptions& options) {
    const Node node = volume.subtreeAt(place);
    return !node.isAir() && (place.level >= volume.level() || !buried(volume, node, place, options));
}

bool findSurfaceChunks(const Volume& volume, const Box& cells, const MeshOptions& options,
                       std::vector<ChunkId>& out) {
    walk(volume, [&](const Node& node, NodePlace place) {
        if (node.isAir() || out.size() > mostSurfaceChunks || !cells.overlaps(place.box()) ||
            buried(volume, node, place, options)) {
            return false;
        }
        if (place.level == 0) {
            out.push_back(place.lowestChunk());
        }
        return true;
    });
    return out.size() <= mostSurfaceChunks;
}

std::vector<ChunkMesh> meshChunks(const Volume& volume, std::span<const ChunkId> chunks,
                                  const MeshOptions& options, Progress& progress) {
    // Small enough that a small model keeps every core busy.
    const std::size_t batchSize = std::clamp<std::size_t>(chunks.size() / 16, 8, 128);
    std::vector<ChunkMesh> meshes(chunks.size());
    parallelFor((chunks.size() + batchSize - 1) / batchSize, [&](std::size_t batch) {
        VolumeMesher mesher(options);
        const std::size_t end = std::min(chunks.size(), (batch + 1) * batchSize);
        for (std::size_t i = batch * batchSize; i < end && !progress.cancelled(); ++i) {
            meshes[i].chunk = chunks[i];
            mesher.mesh(volume, chunks[i], meshes[i].quads);
        }
        progress.advance(end - batch * batchSize);
    });
    return meshes;
}

Failure tooLargeAMesh() {
    return fail("the mesh would take more than 4 GiB; export it in parts, or scale the model down");
}

Result<std::vector<ChunkMesh>> meshVolume(const Volume& volume, const MeshOptions& options,
                                          Progress& progress) {
    constexpr std::size_t mostQuads = std::size_t{1} << 26;
    constexpr std::size_t chunksBetweenChecks = 4096;
    std::vector<ChunkId> chunks;
    if (!findSurfaceChunks(volume, Box::everything(), options, chunks)) {
        return fail("a layer's surface spans more than {} chunks, which is too large to mesh",
                    groupDigits(mostSurfaceChunks));
    }
    std::ranges::sort(chunks);
    progress.start("Meshing", chunks.size());
    std::vector<ChunkMesh> meshes;
    std::size_t quads = 0;
    for (std::span<const ChunkId> rest = chunks; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), chunksBetweenChecks);
        for (ChunkMesh& mesh : meshChunks(volume, rest.first(count), options, progress)) {
            quads += mesh.quads.size();
            if (!mesh.quads.empty()) {
                meshes.push_back(std::move(mesh));
            }
        }
        TUFF_CHECK(progress.status());
        if (quads > mostQuads) {
            return fail("a layer's surface has more than {} patches of one colour, which is too many to "
                        "mesh; export it in parts, or scale it down",
                        groupDigits(mostQuads));
        }
        rest = rest.subspan(count);
    }
    return meshes;
}

} // namespace tuff
