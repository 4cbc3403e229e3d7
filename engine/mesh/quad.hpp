#pragma once

#include "engine/volume/chunk.hpp"

namespace tuff {

enum class Face : std::uint8_t { NegativeX, PositiveX, NegativeY, PositiveY, NegativeZ, PositiveZ };
inline constexpr int faceCount = 6;

/// A face's normal, and the two axes along which its quads extend.
struct FaceFrame {
    int axis;
    int sign;
    int u;
    int v;

    constexpr Int3 normal() const { return unitStep(axis) * sign; }
};

constexpr FaceFrame frameOf(Face face) {
    const int axis = static_cast<int>(face) / 2;
    return {axis, static_cast<int>(face) % 2 * 2 - 1, axis == 0 ? 2 : 0, axis == 1 ? 2 : 1};
}

/// The light at a vertex, from 0 (dark) to 3 (open), given the three cells that touch it in front of the
/// face.
constexpr int vertexOcclusion(bool side, bool otherSide, bool corner) {
    return side && otherSide ? 0 : 3 - (side ? 1 : 0) - (otherSide ? 1 : 0) - (corner ? 1 : 0);
}

/// Two bits for each corner of a face, in the order (0,0), (u,0), (0,v), (u,v).
using FaceOcclusion = std::uint8_t;
inline constexpr FaceOcclusion unoccluded = 0xFF;

/// `solidAt(du, dv)` tells of the cells around the one in front of the face.
template <class SolidAt>
constexpr FaceOcclusion faceOcclusion(SolidAt solidAt) {
    int packed = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int du = corner % 2 * 2 - 1;
        const int dv = corner / 2 * 2 - 1;
        packed |= vertexOcclusion(solidAt(du, 0), solidAt(0, dv), solidAt(du, dv)) << 2 * corner;
    }
    return static_cast<FaceOcclusion>(packed);
}

struct QuadCorner {
    /// The corner's position, relative to the chunk's lowest corner.
    Int3 position{0};
    /// 0 or 1: which end of the quad this is along u and along v.
    int endU = 0;
    int endV = 0;
    int occlusion = 3;
};

/// A rectangle of faces inside one chunk, in 32 bits.
class QuadShape {
public:
    QuadShape() = default;
    /// `cell` is the cellIndex of the lowest cell; width runs along u and height along v, from 1 to 16.
    QuadShape(int cell, Face face, int width, int height, FaceOcclusion occlusion)
        : bits_(cell | (width - 1) << 12 | (height - 1) << 16 | occlusion << 20 |
                static_cast<int>(face) << 28) {}

    int cell() const { return static_cast<int>(bits_ & 0xFFF); }
    int width() const { return static_cast<int>(bits_ >> 12 & 15) + 1; }
    int height() const { return static_cast<int>(bits_ >> 16 & 15) + 1; }
    FaceOcclusion occlusion() const { return static_cast<FaceOcclusion>(bits_ >> 20); }
    Face face() const { return static_cast<Face>(bits_ >> 28); }

    /// Counter-clockwise from outside, and starting so that `quadIndices` splits the quad along its
    /// lighter diagonal. The other diagonal would smear a dark corner into a streak.
    std::array<QuadCorner, 4> corners() const;

    bool operator==(const QuadShape&) const = default;

private:
    std::uint32_t bits_ = 0;
};

inline constexpr std::array<std::uint32_t, 6> quadIndices{0, 1, 2, 0, 2, 3};

template <class V>
struct Quad {
    QuadShape shape;
    V voxel;

    bool operator==(const Quad&) const = default;
};

} // namespace tuff
