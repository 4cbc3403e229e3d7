#include "engine/script/voxel3d.hpp"

namespace tuff {

Voxel3D::Voxel3D(const std::shared_ptr<DocumentBuffer>& buffer)
    : layer_(buffer, buffer->add({.name = unusedLayerName(buffer->lastFlushed(), "Voxel3D"),
                                  .content = VolumeContent{{}, Box{Int3(0), Int3(usualEdge)}}})) {}

MaterialId Voxel3D::voxel(Int3 cell) {
    const DocumentBuffer::Canvas* canvas = layer_.readable();
    return canvas && canvas->bounds.contains(cell) ? canvas->writer.at(cell).material() : 0;
}

bool Voxel3D::fillRegion(Int3 corner, Int3 opposite, MaterialId id) {
    DocumentBuffer::Canvas* canvas = layer_.writable();
    dirty_ = (canvas && fillVoxels(*canvas, Box::spanning(corner, opposite), voxelOf(id))) || dirty_;
    return canvas != nullptr;
}

void Voxel3D::rebuildMesh() {
    layer_.buffer->document();
    dirty_ = false;
}

Int3 Voxel3D::dimensions() {
    const DocumentBuffer::Canvas* canvas = layer_.readable();
    return canvas ? canvas->bounds.size() : Int3(0);
}

bool Voxel3D::setDimensions(Int3 size) {
    return changeLayer([&](Layer& layer) {
        const VolumeContent cleared{{}, Box{Int3(0), size}};
        dirty_ = dirty_ || !layer.asVolume() || *layer.asVolume() != cleared;
        layer.content = cleared;
    });
}

bool Voxel3D::setPosition(Int3 offset) {
    return changeLayer([&](Layer& layer) { layer.transform.offset = offset; });
}

bool Voxel3D::changeLayer(const std::function<void(Layer&)>& change) {
    if (!layer_.writable()) {
        return false;
    }
    Document document = layer_.buffer->document();
    document.changeLayer(layer_.id, change);
    layer_.buffer->replace(std::move(document));
    return true;
}

} // namespace tuff
