#pragma once

#include "ui/render/lod_selection.hpp"
#include "ui/render/programs.hpp"

namespace tuff {

/// A part of a picture, from (-1, -1) at its lower left to (1, 1).
struct ClipRect {
    Real2 low{-1};
    Real2 high{1};

    /// The screen bounds of some boxes, clipped to the frame. They may be empty.
    static ClipRect around(std::span<const WorldBox> boxes, const glm::dmat4& toClip);

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    /// The rectangle widened to whole pixels of a picture of that size, and by one more.
    ClipRect inPixelsOf(glm::ivec2 size) const;
    /// Sets OpenGL's scissor to the rectangle, which must be in whole pixels.
    void scissor(glm::ivec2 size) const;
};

/// The camera of one render pass.
struct PassCamera {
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

/// `All` is for the selection: it is drawn a little in front of the faces that it coincides with.
enum class TilePart { Opaque, Glass, All };

/// Quads of one layer that are drawn together.
struct Batch {
    Placement grid;
    TilePart part = TilePart::Opaque;
    /// The index of its layer, from the top, and its LayerLods::stackDepth.
    std::size_t rank = 0;
    int stackDepth = 0;
    std::vector<QuadRange> ranges;
    std::size_t quads = 0;
    std::size_t chunks = 0;
    MaterialSet materials;
};

/// The quads that may show in a part of a camera's picture, in batches of about `mostQuads`. Opaque ones run
/// from near to far, and glass from far to near.
std::vector<Batch> batchesOf(std::span<const LayerLods> layers, const PassCamera& camera,
                             const ClipRect& within, TilePart part, std::size_t mostQuads = SIZE_MAX);

/// Draws with a voxel program, which must be in use. Returns the number of draw calls.
int drawBatch(const Batch& batch, const QuadStore& store, const Program& program, const PassCamera& camera,
              const ShadowFrame& shadow);

} // namespace tuff
