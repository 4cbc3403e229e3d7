#include "ui/modes/check/model_check.hpp"

#include "engine/document/flatten.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

Result<ModelCheck> ModelCheck::of(const Request& request, Progress& progress) {
    TUFF_TRY(flat, flatten(Document{.layers = request.layers}, progress));
    TUFF_TRY(inspection, inspect(flat.volume, progress, request.rules));
    return ModelCheck{std::move(inspection), {.voxelSize = flat.voxelSize}};
}

const Flaw* ModelCheck::find(FlawKind kind, Int3 at) const {
    const auto found = std::ranges::find_if(
        inspection.flaws, [&](const Flaw& flaw) { return flaw.kind == kind && flaw.at == at; });
    return found == inspection.flaws.end() ? nullptr : &*found;
}

void ModelCheck::draw(const Flaw& flaw, Overlay& overlay) const {
    // This runs for each frame, so a larger flaw gets only its box.
    constexpr double mostChunksShaped = 27;
    const Volume& cells = flaw.cells.cells();
    overlay.addOutline(cells.bounds(), grid, {1, 0.3, 0.5, 1}, 0.9F);
    const Box chunks = chunksOf(cells.bounds());
    VolumeMesher mesher({.occlusion = false});
    forEachCell(chunks.cellCount() <= mostChunksShaped ? chunks : Box(), [&](Int3 chunk) {
        VoxelQuads quads;
        mesher.mesh(cells, ChunkId(chunk), quads);
        for (const Quad<Voxel>& quad : quads) {
            Overlay::Face face{.colour = {1, 0.2, 0.45, 0.4}, .throughVoxels = 0.7F};
            std::ranges::transform(quad.shape.corners(), face.corners.begin(), [&](const QuadCorner& corner) {
                return grid.toWorld(chunk * chunkEdge + corner.position);
            });
            overlay.faces.push_back(face);
        }
    });
}

} // namespace tuff
