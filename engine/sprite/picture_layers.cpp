#include "engine/sprite/picture_layers.hpp"

#include "engine/core/text.hpp"
#include "engine/image/decoders.hpp"

namespace tuff {
namespace {

/// A layer lies within itself, and all lie within -1.
bool liesWithin(const std::vector<PictureLayer>& layers, int inner, int outer) {
    while (inner > outer) {
        inner = layers[inner].parent;
    }
    return inner == outer;
}

} // namespace

Result<int> depthLayerOf(const PictureFile& file, const std::optional<std::string>& name) {
    const std::vector<PictureLayer>& layers = file.picture.layers;
    const auto found = std::ranges::find(layers, asciiLower(name.value_or("depth")),
                                         [](const PictureLayer& layer) { return asciiLower(layer.name); });
    if (found == layers.end() && name && !name->empty()) {
        return fail("<depth_layer> names \"{}\", and the picture has no such layer", *name);
    }
    return found == layers.end() || name == "" ? -1 : static_cast<int>(found - layers.begin());
}

std::vector<int> partLayersOf(const PictureFile& file, int depthLayer) {
    const std::vector<PictureLayer>& layers = file.picture.layers;
    std::vector<int> parts;
    for (int around = -1; parts.size() < 2; around = parts.front()) {
        std::vector<int> inner;
        for (auto index = static_cast<int>(layers.size()) - 1; index > around; --index) {
            if (layers[index].parent == around && layers[index].shown && index != depthLayer) {
                inner.push_back(index);
            }
        }
        if (inner.empty()) {
            break;
        }
        parts = std::move(inner);
    }
    return parts;
}

Result<Picture> paintLayer(const PictureFile& file, int layer, int depthLayer, std::optional<int> frame,
                           const Progress& progress) {
    const std::vector<PictureLayer>& layers = file.picture.layers;
    const bool hidden = layer >= 0 && !layers[layer].shown;
    std::vector<bool> shown(layers.size());
    for (int index = 0; index < std::ssize(layers); ++index) {
        const bool isDepth = depthLayer >= 0 && layer != depthLayer && liesWithin(layers, index, depthLayer);
        shown[index] = liesWithin(layers, layer, index) ||
                       (liesWithin(layers, index, layer) && (layers[index].shown || hidden) && !isDepth);
    }
    return decodeAsepriteLayers(file.layered, shown, frame, progress);
}

} // namespace tuff
