#pragma once

#include "engine/script/document_buffer.hpp"

namespace tuff {

/// Polyphase's Voxel3D node, as a layer with bounds: material ids in cells from (0, 0, 0) up. Each id takes
/// the colour of its palette entry. Changes fail if the layer has been removed, hidden or locked.
class Voxel3D {
public:
    static constexpr int usualEdge = 32;

    /// Adds an empty layer.
    explicit Voxel3D(const std::shared_ptr<DocumentBuffer>& buffer);

    /// Outside the bounds, `setVoxel` does nothing and `voxel` gives 0.
    bool setVoxel(Int3 cell, MaterialId id) {
        DocumentBuffer::Canvas* canvas = layer_.writable();
        if (canvas && canvas->bounds.contains(cell)) {
            const Voxel voxel = voxelOf(id);
            dirty_ = dirty_ || canvas->writer.at(cell) != voxel;
            tuff::setVoxel(*canvas, cell, voxel);
        }
        return canvas != nullptr;
    }
    MaterialId voxel(Int3 cell);
    /// Fills a box, including both corners.
    bool fillRegion(Int3 corner, Int3 opposite, MaterialId id);
    bool fill(MaterialId id) { return fillRegion(Int3(0), Int3(coordinateLimit - 1), id); }

    bool dirty() const { return dirty_; }
    void markDirty() { dirty_ = true; }
    /// Tuff meshes by itself once the script is over, so this only packs what was written.
    void rebuildMesh();

    Int3 dimensions();
    /// Clears the volume. Each is at least 1, and within the coordinate limit.
    bool setDimensions(Int3 size);
    /// Moves the layer to an offset in its own voxels.
    bool setPosition(Int3 offset);

    /// The node's layer, whose `refusal` says why a change returned false.
    BufferedLayer& layer() { return layer_; }

private:
    Voxel voxelOf(MaterialId id) const {
        const PaletteEntry& entry = layer_.buffer->lastFlushed().palette->entries[id];
        return {id, entry.blank && id != 0 ? polyphaseColour(id) : entry.colour};
    }
    bool changeLayer(const std::function<void(Layer&)>& change);

    BufferedLayer layer_;
    bool dirty_ = false;
};

} // namespace tuff
