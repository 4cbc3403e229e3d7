#include "engine/script/document_buffer.hpp"

#include "engine/document/linked_copies.hpp"
#include "engine/volume/fill.hpp"

namespace tuff {

const Document& DocumentBuffer::document() {
    for (auto& [owner, canvas] : canvases_) {
        if (canvas.written) {
            document_.setVolume(owner, canvas.writer.commit());
            canvas.written = false;
        }
    }
    return document_;
}

void DocumentBuffer::replace(Document document, LayerId activeLayer) {
    document_ = std::move(document);
    canvases_.clear();
    ++generation_;
    active_ = document_.find(activeLayer) ? activeLayer : active_;
    active_ = document_.find(active_) ? active_ : defaultLayer(document_);
}

Result<DocumentBuffer::Canvas*> DocumentBuffer::canvas(LayerId layer) {
    const Layer* found = document_.find(layer);
    if (!found) {
        return fail("that layer is gone");
    }
    const Layer& owner = *ownerOf(document_, *found);
    const VolumeContent* content = owner.asVolume();
    if (!content) {
        return fail("\"{}\" is a group; take a layer inside it", found->name);
    }
    if (!canvases_.contains(owner.id)) {
        canvases_.emplace(owner.id,
                          Canvas{VolumeWriter(content->volume), content->bounds.value_or(Box::everything())});
    }
    return &canvases_.at(owner.id);
}

LayerId DocumentBuffer::add(Layer layer) {
    Document next = document();
    const Layer* beside = next.find(active_);
    layer.voxelSize = beside ? beside->voxelSize : layer.voxelSize;
    const LayerId id = layer.id = next.takeLayerId();
    dropStarterLayer(next);
    insertAbove(next, active_, std::move(layer));
    replace(std::move(next), id);
    return id;
}

void BufferedLayer::find() {
    const Result<DocumentBuffer::Canvas*> canvas = buffer->canvas(id);
    const Result<EditTarget> target =
        canvas ? editTarget(buffer->lastFlushed(), id) : Failure(canvas.error());
    readable_ = canvas.value_or(nullptr);
    writable_ = target ? readable_ : nullptr;
    refusal_ = target ? Error() : target.error();
    generation_ = buffer->generation();
}

bool fillVoxels(DocumentBuffer::Canvas& canvas, const Box& box, Voxel voxel) {
    const Box part = box.clipped(canvas.bounds);
    // Packing all that was written would cost more than so few cells do.
    if (part.cellCount() <= chunkCells) {
        bool changed = false;
        forEachCell(part.empty() ? Box() : part, [&](Int3 cell) {
            changed = changed || canvas.writer.at(cell) != voxel;
            setVoxel(canvas, cell, voxel);
        });
        return changed;
    }
    const Volume before = canvas.writer.commit();
    const Volume after = filled(before, part, voxel);
    canvas.writer = VolumeWriter(after);
    canvas.written = true;
    return after != before;
}

} // namespace tuff
