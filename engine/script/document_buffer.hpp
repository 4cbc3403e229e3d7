#pragma once

#include "engine/document/layer_tree.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {

/// A write buffer over a document that is being changed one voxel at a time. Writes gather unpacked, and are
/// flushed to the document when that is next asked for.
class DocumentBuffer {
public:
    struct Canvas {
        VolumeWriter writer;
        Box bounds;
        bool written = false;
    };

    explicit DocumentBuffer(Document document, LayerId activeLayer = LayerId::None) {
        replace(std::move(document), activeLayer);
    }

    const Document& document();
    /// The document without the voxels that were written since the last flush.
    const Document& lastFlushed() const { return document_; }
    /// Keeps the active layer unless another is given.
    void replace(Document document, LayerId activeLayer = LayerId::None);

    /// Where the voxels of a layer, or of a linked copy's source, are read and written. It lasts until
    /// `generation` changes. Fails for a group, and for a layer that is gone.
    Result<Canvas*> canvas(LayerId layer);
    std::uint64_t generation() const { return generation_; }

    /// None only if there are no layers.
    LayerId active() const { return active_; }
    /// Adds a layer above the active one, and makes it that. The one empty layer of a new document gives way.
    LayerId add(Layer layer);

    /// The selection was not asked for, but marks an operation's result.
    bool selectionMarksResult = false;

private:
    Document document_;
    LayerId active_ = LayerId::None;
    std::map<LayerId, Canvas> canvases_;
    std::uint64_t generation_ = 0;
};

/// One layer of a DocumentBuffer, which finds its canvas again only when it must.
class BufferedLayer {
public:
    BufferedLayer(std::shared_ptr<DocumentBuffer> owner, LayerId layer)
        : buffer(std::move(owner)), id(layer) {}

    /// Null if the layer has no voxels of its own, or if it may not be changed. `refusal` then says why.
    const DocumentBuffer::Canvas* readable() { return current() ? readable_ : (find(), readable_); }
    DocumentBuffer::Canvas* writable() { return current() ? writable_ : (find(), writable_); }
    const Error& refusal() const { return refusal_; }

    std::shared_ptr<DocumentBuffer> buffer;
    LayerId id;

private:
    bool current() const { return generation_ == buffer->generation(); }
    void find();

    std::uint64_t generation_ = 0;
    DocumentBuffer::Canvas* readable_ = nullptr;
    DocumentBuffer::Canvas* writable_ = nullptr;
    Error refusal_;
};

/// Does nothing outside the canvas's bounds.
inline void setVoxel(DocumentBuffer::Canvas& canvas, Int3 cell, Voxel voxel) {
    if (canvas.bounds.contains(cell)) {
        canvas.written = true;
        canvas.writer.setSparingly(cell, voxel);
    }
}

/// Fills a box within the canvas's bounds. Returns whether that changed anything.
bool fillVoxels(DocumentBuffer::Canvas& canvas, const Box& box, Voxel voxel);

} // namespace tuff
