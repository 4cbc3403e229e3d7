#pragma once

#include "engine/document/stage/stage.hpp"

#include <glm/vec3.hpp>

namespace tuff {

/// A stage's sun, sky and exposure, as the shaders take them. With the default stage a sunlit top face shows
/// its exact colour. No stage makes that face brighter except by its exposure, or the shade too dark to work
/// in.
struct Lighting {
    /// The direction to the sun.
    Real3 sun{0, 1, 0};
    /// The light on a face that looks at the sun.
    glm::vec3 sunlight{0};
    /// Multiplies the light from all around.
    glm::vec3 skylight{1};
    /// The sky's colours in sRGB.
    glm::vec3 zenith{1};
    glm::vec3 horizon{1};
    /// The backdrop is that sky, and not the editor's grey.
    bool showsSky = false;

    static Lighting of(const Stage& stage);

    bool castsShadows() const { return sun.y > 0.02 && sunlight != glm::vec3(0); }

    bool operator==(const Lighting&) const = default;
};

} // namespace tuff
