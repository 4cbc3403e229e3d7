#include "engine/formats/meshes/mesh_readers.hpp"

#include "engine/asset/asset.hpp"
#include "engine/core/oklab.hpp"
#include "engine/image/decoder_module.hpp"

namespace tuff {

std::optional<Shared<Image>> TextureLoader::load(const std::string& name,
                                                 const std::function<Result<Bytes>()>& read) {
    const auto [known, isNew] = known_.try_emplace(name);
    if (isNew) {
        if (Result<Image> image = decode(read)) {
            known->second = Shared(std::move(*image));
        } else {
            context_.warnings.push_back(fmt::format("left out a texture: {}", image.error().asWarning()));
        }
    }
    return known->second;
}

Result<Image> TextureLoader::decode(const std::function<Result<Bytes>()>& read) {
    TUFF_CHECK(context_.progress.status());
    if (texels_ + mostPixels > mostTexels) {
        return fail("the textures may have {} texels between them", groupDigits(mostTexels - mostPixels));
    }
    TUFF_TRY(file, read());
    TUFF_TRY(picture, decodePicture(file, decodeWithModule, context_.progress));
    texels_ += picture.frames.front().image.pixels.size();
    return std::move(picture.frames.front().image);
}

bool TextureLoader::cutsOut(const Image& texture) {
    const auto [known, isNew] = cutsOut_.try_emplace(&texture);
    if (isNew && !texture.pixels.empty()) {
        const auto [least, most] = std::ranges::minmax(texture.pixels, {}, &Pixel::alpha);
        known->second = least.alpha < 255 && most.alpha > 16;
    }
    return known->second;
}

glm::vec4 fromSrgb(Real3 colour) {
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(255 * asFraction(value)));
    };
    return {toLinearLight({byte(colour.r), byte(colour.g), byte(colour.b)}), 1};
}

bool takeGlowIfBlack(MeshMaterial& material, Real3 glow) {
    constexpr float brightestBlack = 0.02F;
    const double strength = std::max({glow.r, glow.g, glow.b});
    if (strength <= brightestBlack ||
        std::max({material.colour.r, material.colour.g, material.colour.b}) > brightestBlack) {
        return false;
    }
    material.colour = {glm::max(glow, 0.0) / strength, material.colour.a};
    material.surface.emission = asFraction(strength);
    return true;
}

float transparencyOf(double opacity) {
    // Rounded, as files give only a few digits.
    return asFraction(std::round(1000 * (1 - opacity) / (1 - opacityOf({.transparency = 1}))) / 1000);
}

} // namespace tuff
