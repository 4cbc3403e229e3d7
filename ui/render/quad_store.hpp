#pragma once

#include "engine/mesh/volume_mesher.hpp"
#include "ui/render/gl.hpp"

#include <deque>
#include <map>

namespace tuff {

/// A quad as voxel.vert reads it, with its place in its layer. The shader makes its corners.
struct PackedQuad {
    std::array<std::uint32_t, 4> words;

    /// `chunkOrigin` is in cells of that level.
    static PackedQuad of(const Quad<Voxel>& quad, Int3 chunkOrigin, int level) {
        const glm::uvec3 cell =
            (chunkOrigin + cellOfIndex(quad.shape.cell())) * (1 << level) + coordinateLimit;
        const auto high = [](int bits) { return static_cast<std::uint32_t>(bits) << 24; };
        return {{cell.x | high((quad.shape.width() - 1) | (quad.shape.height() - 1) << 4),
                 cell.y | high(quad.shape.occlusion()),
                 cell.z | high(static_cast<int>(quad.shape.face()) | level << 3), quad.voxel.bits()}};
    }
};

struct QuadRange {
    std::uint32_t buffer = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// All quads on the graphics card, in a few large buffers.
class QuadStore {
public:
    /// The texture unit that a voxel program reads them from.
    static constexpr int unit = 3;

    QuadStore();

    QuadRange add(std::span<const PackedQuad> quads);
    void remove(const QuadRange& range);
    /// Draws the ranges in order, with one call for each run of ranges in the same texture. Returns how many
    /// calls that was.
    int draw(std::span<const QuadRange> ranges) const;

    std::size_t quadCount() const { return quadCount_; }

private:
    struct Page {
        GlBuffer storage;
        GlTexture texture;
    };
    struct Buffer {
        /// There is one, unless the driver's buffer textures are smaller than a tile may be.
        std::vector<Page> pages;
        /// From the first quad of each gap to its length.
        std::map<std::uint32_t, std::uint32_t> gaps;
    };

    void addBuffer(std::uint32_t quads);

    std::uint32_t pageQuads_;
    std::deque<Buffer> buffers_;
    GlBuffer indices_;
    GlVertexArray layout_;
    std::size_t quadCount_ = 0;
};

} // namespace tuff
