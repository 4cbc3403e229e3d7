#include "ui/panels/colour/material_ball.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// The picture runs from -1 to 1.
constexpr float ballRadius = 0.74F;

/// The terms are those of `lit` in voxel.frag, for an eye on the z axis.
glm::vec3 shadeBall(glm::vec3 colour, const Surface& surface, glm::vec3 normal) {
    const glm::vec3 toSun = glm::normalize(glm::vec3(-0.5F, 0.65F, 0.57F));
    const float sun = std::max(glm::dot(normal, toSun), 0.0F);
    glm::vec3 shaded = colour * std::sqrt(0.26F + 0.14F * normal.y + 0.66F * sun);

    const glm::vec3 mirrored = glm::reflect(glm::vec3(0, 0, -1), normal);
    const float polish = 1 - surface.roughness;
    const float glint = std::pow(std::max(glm::dot(mirrored, toSun), 0.0F), 2 + 60 * polish * polish) * sun;
    // A ball mirrors all of the horizon, and so shows it sharper than a flat face can.
    const float blur = 1.1F - polish;
    const float horizon = glm::smoothstep(-0.15F - blur, -0.15F + blur, mirrored.y + 0.25F * mirrored.x);
    shaded = glm::mix(shaded, shaded * (0.5F + 0.75F * horizon), surface.metalness);
    shaded += glm::mix(glm::vec3(0.6F * polish), colour * 0.8F, surface.metalness) * glint +
              0.07F * polish * horizon;
    return glm::mix(shaded, colour * 1.15F + 0.1F, surface.glowShare());
}

} // namespace

Image materialBall(Rgb colour, const Surface& surface, int pixels) {
    const glm::vec3 base = glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
    const float pixel = 2 / static_cast<float>(pixels);
    Image image{pixels, pixels};
    for (int i = 0; i < pixels * pixels; ++i) {
        const glm::ivec2 at(i % pixels, i / pixels);
        const glm::vec2 place = ((glm::vec2(at) + 0.5F) * pixel - 1.0F) * glm::vec2(1, -1);
        const glm::ivec2 square = at * 8 / pixels;
        const float outside = glm::length(place) - ballRadius;

        glm::vec3 seen((square.x + square.y) % 2 == 0 ? 0.27F : 0.13F);
        const glm::vec2 across = place / std::max(ballRadius, glm::length(place));
        const glm::vec3 normal(across, std::sqrt(std::max(0.0F, 1 - glm::dot(across, across))));
        // Glass is denser towards its rim, which keeps the ball's shape when it is clear.
        const float opacity = 1 - 0.88F * surface.transparency * std::sqrt(normal.z);
        const float cover = std::clamp(0.5F - outside / pixel, 0.0F, 1.0F);
        seen += (1.0F - seen) * base * (0.8F * surface.glowShare() * std::exp(-7 * std::max(outside, 0.0F)));
        seen = glm::mix(seen, glm::min(shadeBall(base, surface, normal), 1.0F), cover * opacity);

        const glm::vec<3, std::uint8_t> bytes(glm::round(glm::clamp(seen, 0.0F, 1.0F) * 255.0F));
        image.pixels.push_back({{bytes.x, bytes.y, bytes.z}});
    }
    return image;
}

} // namespace tuff
