#pragma once

#include "engine/formats/format.hpp"
#include "engine/formats/magica/scene.hpp"

namespace tuff::magica {

/// A file numbers its frames, and has no speed.
inline constexpr int millisecondsPerFrame = 100;

/// What a layer keeps of the object that it was read from, so that it can be written back as it was.
struct Notes {
    /// MagicaVoxel's layer.
    std::optional<int> layer;
    /// Apart from whether that layer is.
    bool hiddenItself = false;
    /// The model's declared box, in the layer's grid.
    Box canvas;
    /// Of its transform, and of the shape or group in that.
    std::array<Dictionary, 2> attributes;

    static Notes of(const Layer& layer);
    void attachTo(Layer& target) const;
};

/// The same for a document: the scene's version, layers, materials and settings.
void keepTrimmings(Document& document, const Scene& scene);
Scene trimmingsOf(const Document& document);

/// Safe on untrusted bytes.
Result<Document> read(const ReadContext& context);
Status write(const WriteContext& context);

} // namespace tuff::magica
