#pragma once

#include "engine/formats/format.hpp"
#include "engine/formats/magica/scene.hpp"

namespace tuff::magica {

/// What a layer keeps of the MagicaVoxel object that it was read from, so that it can be written back as it
/// was.
struct ObjectExtras {
    /// MagicaVoxel's layer.
    std::optional<int> layer;
    /// The object is hidden, whether or not its MagicaVoxel layer is.
    bool hiddenItself = false;
    /// The model's declared box, in the layer's grid.
    Box canvas;
    /// The attributes of the object's transform node, and of the shape or group node in that.
    std::array<Dictionary, 2> attributes;
    /// How many keys those two nodes had if they looped, and otherwise 0.
    std::array<std::int64_t, 2> loopedKeys{};

    static ObjectExtras of(const Layer& layer);
    void attachTo(Layer& target) const;
};

/// These store in a document, and get back, the scene's version, layers, materials and settings.
void keepSceneExtras(Document& document, const Scene& scene);
Scene sceneExtrasOf(const Document& document);

/// Safe on untrusted bytes.
Result<Document> read(const ReadContext& context);
/// The document has no clip, or one that `withOneClip` has left.
Status write(const WriteContext& context);

} // namespace tuff::magica
