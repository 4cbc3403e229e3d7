#pragma once

#include "tuff/render/mesh_tiles.hpp"
#include "tuff/render/programs.hpp"
#include "tuff/render/view.hpp"

namespace tuff {

/// Where one pass looks from.
struct Lens {
    glm::dmat4 toClip{1};
    /// A point, or with w = 0 the direction to an eye that is infinitely far away.
    glm::dvec4 eye{0};
    /// Positions are sent to the graphics card relative to this point.
    Real3 anchor{0};
};

/// The sun's view of the scene.
struct ShadowFrame {
    /// From the world to the shadow map's unit cube.
    glm::dmat4 toMap{1};
    /// A texel's edge in metres.
    double texel = 0;
};

/// `All` is for a tint: it is drawn a little in front of the faces that it coincides with.
enum class TilePart { Opaque, Glass, All };

/// Draws the tiles that a lens can see, with a voxel program. Opaque parts are drawn top layer first and
/// glass far to near.
void drawVoxels(const MeshTiles& tiles, std::span<const PlacedVolume> volumes, const Program& program,
                const Lens& lens, const ShadowFrame& shadow, TilePart part);

} // namespace tuff
