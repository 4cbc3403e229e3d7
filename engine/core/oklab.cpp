#include "engine/core/oklab.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace tuff {
namespace {

// Written row by row, so vectors multiply from the left.
const glm::dmat3 lightToCones{0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451,
                              0.1073969566, 0.0883024619, 0.2817188376, 0.6299787005};
const glm::dmat3 conesToLab{0.2104542553, 0.7936177850, -0.0040720468, 1.9779984951, -2.4285922050,
                            0.4505937099, 0.0259040371, 0.7827717662,  -0.8086757660};

std::uint8_t encode(double light) {
    light = std::clamp(light, 0.0, 1.0);
    return static_cast<std::uint8_t>(
        std::lround(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055)));
}

} // namespace

Real3 toLinearLight(Rgb colour) {
    return {linearLight(colour.r), linearLight(colour.g), linearLight(colour.b)};
}

Rgb fromLinearLight(Real3 light) {
    return {encode(light.x), encode(light.y), encode(light.z)};
}

Real3 toOklab(Rgb colour) {
    const Real3 cones = toLinearLight(colour) * lightToCones;
    return Real3(std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z)) * conesToLab;
}

Rgb fromOklab(Real3 lab) {
    static const glm::dmat3 labToCones = glm::inverse(conesToLab);
    static const glm::dmat3 conesToLight = glm::inverse(lightToCones);
    const Real3 roots = lab * labToCones;
    return fromLinearLight(roots * roots * roots * conesToLight);
}

} // namespace tuff
