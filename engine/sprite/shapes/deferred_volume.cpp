#include "engine/sprite/shapes/deferred_volume.hpp"

#include "engine/volume/per_cell.hpp"

namespace tuff {

Result<Volume> DeferredVolume::build(Progress& progress) const {
    std::vector<ChunkId> ids;
    for (const Box& box : chunks) {
        // Past the limit, one more is enough to be refused.
        forEachCell(ids.size() > mostChunksOfWork ? Box() : box,
                    [&](Int3 chunk) { ids.emplace_back(chunk); });
    }
    const auto make = [this](ChunkId id) {
        Chunk<Voxel> chunk;
        fill(id.origin(), chunk);
        return Node::chunk(chunk);
    };
    return rebuildChunks({}, ids, make, progress);
}

} // namespace tuff
