#include "ui/modes/reference/reference_pictures.hpp"

#include "engine/document/reference_placement.hpp"
#include "engine/sprite/reference_picture.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

Result<ReferenceTexture> referenceTextureOf(const Bytes& png, Progress& progress) {
    progress.start("Reading a reference picture");
    TUFF_TRY(image, decodeReference(png, progress));
    for (Pixel& pixel : image.pixels) {
        const auto scaled = [alpha = pixel.alpha](std::uint8_t channel) {
            return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
        };
        pixel.colour = {scaled(pixel.colour.r), scaled(pixel.colour.g), scaled(pixel.colour.b)};
    }
    const bool pixelArt = std::max(image.width, image.height) <= longestPixelArtSide;
    return ReferenceTexture{std::move(image), pixelArt};
}

} // namespace

void ReferencePictures::takeDecoded(Result<ReferenceTexture> texture) {
    if (texture) {
        decoded_.back().texture = std::make_shared<const ReferenceTexture>(std::move(*texture));
    } else {
        editor_.workspace.messages.report(
            prefixed(texture.error(), "a reference picture cannot be shown: ").value());
    }
}

void ReferencePictures::update() {
    if (decoding_) {
        if (!decoding_->finished()) {
            return;
        }
        takeDecoded(std::exchange(decoding_, nullptr)->take());
    }
    // Hidden ones count too, so that showing them again is immediate.
    std::vector<Shared<Bytes>> wanted;
    forEachLayer(editor_.document().store.shown().layers, [&](const Layer& layer) {
        if (const std::optional<Reference> reference = Reference::of(layer)) {
            wanted.push_back(reference->png);
        }
    });
    std::erase_if(decoded_, [&](const Decoded& decoded) {
        return std::ranges::find(wanted, decoded.png) == wanted.end();
    });
    const auto missing = std::ranges::find_if(wanted, [this](const Shared<Bytes>& png) {
        return std::ranges::find(decoded_, png, &Decoded::png) == decoded_.end();
    });
    if (missing != wanted.end()) {
        decoded_.push_back({*missing});
        decoding_ = std::make_unique<Task<ReferenceTexture>>(
            [png = *missing](Progress& progress) { return referenceTextureOf(*png, progress); },
            editor_.workspace.wake);
    }
}

void ReferencePictures::addToScene(Scene& scene, const Viewport& /*viewport*/) const {
    if (decoded_.empty()) {
        return;
    }
    for (const ReferenceInWorld& shown : shownReferences(editor_.document().shownPosed())) {
        const auto decoded = std::ranges::find(decoded_, shown.reference.png, &Decoded::png);
        if (decoded != decoded_.end() && decoded->texture) {
            scene.references.push_back(
                {decoded->texture,
                 shown.placement.toWorldMap().after({scaleMatrix(Real3(shown.reference.size, 1))}),
                 shown.reference.opacity});
        }
    }
}

} // namespace tuff
