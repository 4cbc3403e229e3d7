#include "engine/mesh/face_merger.hpp"

namespace tuff {
namespace {

using Row = std::uint16_t;
using Plane = std::array<Row, chunkEdge>;

constexpr std::uint64_t rowStarts = 0x0001000100010001;

Plane planeOf(const ChunkMask& mask, int z) {
    Plane plane;
    std::memcpy(plane.data(), &mask.words[z * 4], sizeof plane);
    return plane;
}

void setPlane(ChunkMask& mask, int z, const Plane& plane) {
    std::memcpy(&mask.words[z * 4], plane.data(), sizeof plane);
}

/// Gathers the rows of the nine chunks at step `x`, with a border in y and z.
template <class PaddedRows>
void gatherRows(const MaskNeighbourhood& masks, int x, PaddedRows& out) {
    for (int z = -1; z <= chunkEdge; ++z) {
        const int first = x + 1 + 9 * ((z >> 4) + 1);
        auto& rows = out[z + 1];
        rows.front() = masks[first]->row(chunkEdge - 1, z & 15);
        std::memcpy(&rows[1], &masks[first + 3]->words[(z & 15) * 4], sizeof(Plane));
        rows.back() = masks[first + 6]->row(0, z & 15);
    }
}

/// Keeps in `join` the cells that are in `allowed` together with the cell before them on `axis`.
template <int axis>
void keepPairs(ChunkMask& join, const ChunkMask& allowed) {
    for (int i = 0; i < ChunkMask::wordCount; ++i) {
        std::uint64_t before = 0;
        if constexpr (axis == 0) {
            before = allowed.words[i] << 1;
        } else if constexpr (axis == 1) {
            before = allowed.words[i] << 16 | (i > 0 ? allowed.words[i - 1] >> 48 : 0);
        } else {
            before = i >= 4 ? allowed.words[i - 4] : 0;
        }
        join.words[i] &= allowed.words[i] & before;
    }
}

template <int distance, std::uint64_t lowHalves>
void swapBlocks(ChunkMask& mask) {
    for (int z = 0; z < chunkEdge; z += 2 * distance) {
        for (int word = z * 4; word < (z + distance) * 4; ++word) {
            const std::uint64_t swapped =
                (mask.words[word] >> distance ^ mask.words[word + distance * 4]) & lowHalves;
            mask.words[word] ^= swapped << distance;
            mask.words[word + distance * 4] ^= swapped;
        }
    }
}

/// Exchanges x and z, by the block transposition in Warren, "Hacker's Delight", section 7-3.
void transpose(ChunkMask& mask) {
    swapBlocks<8, 0x00FF * rowStarts>(mask);
    swapBlocks<4, 0x0F0F * rowStarts>(mask);
    swapBlocks<2, 0x3333 * rowStarts>(mask);
    swapBlocks<1, 0x5555 * rowStarts>(mask);
}

/// The two bits of how dark a corner is, for a row of faces.
struct Darkness {
    Row high;
    Row low;

    Darkness(Row side, Row otherSide, Row corner)
        : high(static_cast<Row>((side & otherSide) | (corner & (side | otherSide)))),
          low(static_cast<Row>((side & otherSide) | (side ^ otherSide ^ corner))) {}
    Row differsFrom(Darkness other) const {
        return static_cast<Row>((high ^ other.high) | (low ^ other.low));
    }
};

/// Takes rectangles out of `faces`, where u runs along a row and a step in v is `stepV` bits.
template <int stepV, class Emit>
void takeRectangles(ChunkMask& faces, const ChunkMask& joinU, const ChunkMask& joinV, Emit emit) {
    std::uint64_t occupiedWords = 0;
    for (int word = 0; word < ChunkMask::wordCount; ++word) {
        occupiedWords |= static_cast<std::uint64_t>(faces.words[word] != 0) << word;
    }
    for (; occupiedWords != 0; occupiedWords &= occupiedWords - 1) {
        const int word = std::countr_zero(occupiedWords);
        while (faces.words[word] != 0) {
            const int bit = std::countr_zero(faces.words[word]);
            const int width =
                1 + std::countr_one((faces.words[word] & joinU.words[word] & ~rowStarts) >> bit >> 1);
            const std::uint64_t run = (std::uint64_t{1} << width) - 1;
            faces.words[word] ^= run << bit;

            const int start = word * 64 + bit;
            const int room = chunkEdge - start / stepV % chunkEdge;
            int height = 1;
            for (int next = start + stepV; height < room; next += stepV, ++height) {
                const std::uint64_t span = run << (next & 63);
                if ((faces.words[next >> 6] & joinV.words[next >> 6] & span) != span) {
                    break;
                }
                faces.words[next >> 6] ^= span;
            }
            emit(start, width, height);
        }
    }
}

} // namespace

bool FaceMerger::findFaces(const MaskNeighbourhood& masks) {
    for (int x = -1; x <= 1; ++x) {
        gatherRows(masks, x, cells_[x + 1]);
    }
    for (int z = 0; z < chunkEdge + 2; ++z) {
        for (int y = 0; y < chunkEdge + 2; ++y) {
            const Row centre = cells_[1][z][y];
            cells_[0][z][y] = static_cast<Row>(centre << 1 | cells_[0][z][y] >> 15);
            cells_[2][z][y] = static_cast<Row>(centre >> 1 | cells_[2][z][y] << 15);
        }
    }

    exposed_ = {};
    const ChunkMask& own = *masks[centreOfNeighbourhood];
    for (int face = 0; face < faceCount; ++face) {
        ChunkMask covered;
        for (int z = 0; z < chunkEdge; ++z) {
            std::memcpy(&covered.words[z * 4], neighbours(frameOf(static_cast<Face>(face)).normal(), z),
                        sizeof(Plane));
        }
        for (int word = 0; word < ChunkMask::wordCount; ++word) {
            faces_[face].words[word] = own.words[word] & ~covered.words[word];
            exposed_.words[word] |= faces_[face].words[word];
        }
    }
    return exposed_.any();
}

/// Neighbouring faces share the light at the vertices between them. So a merge keeps the shading exactly
/// when the light on each face is constant in the direction of the merge.
template <Face face>
void FaceMerger::keepEvenShading(ChunkMask& joinU, ChunkMask& joinV) const {
    constexpr FaceFrame frame = frameOf(face);
    ChunkMask evenU;
    ChunkMask evenV;
    for (int z = 0; z < chunkEdge; ++z) {
        if (planeOf(faces_[static_cast<int>(face)], z) == Plane{}) {
            continue;
        }
        Plane alongU;
        Plane alongV;
        for (int y = 0; y < chunkEdge; ++y) {
            const auto inFront = [&](int du, int dv) {
                return neighbours(frame.normal() + unitStep(frame.u) * du + unitStep(frame.v) * dv, z)[y];
            };
            const auto corner = [&](int du, int dv) {
                return Darkness(inFront(du, 0), inFront(0, dv), inFront(du, dv));
            };
            alongU[y] = static_cast<Row>(
                ~(corner(-1, -1).differsFrom(corner(1, -1)) | corner(-1, 1).differsFrom(corner(1, 1))));
            alongV[y] = static_cast<Row>(
                ~(corner(-1, -1).differsFrom(corner(-1, 1)) | corner(1, -1).differsFrom(corner(1, 1))));
        }
        setPlane(evenU, z, alongU);
        setPlane(evenV, z, alongV);
    }
    keepPairs<frame.u>(joinU, evenU);
    keepPairs<frame.v>(joinV, evenV);
}

template <Face face>
FaceOcclusion FaceMerger::occlusionOf(int cell) const {
    // By the nine cells in front of a face, at bit (du + 1) + 3 (dv + 1).
    static constexpr auto table = [] {
        std::array<FaceOcclusion, 512> values{};
        for (int front = 0; front < 512; ++front) {
            values[front] =
                faceOcclusion([&](int du, int dv) { return (front >> (du + 4 + 3 * dv) & 1) != 0; });
        }
        return values;
    }();
    constexpr FaceFrame frame = frameOf(face);
    const Int3 at = cellOfIndex(cell);
    unsigned front = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 9; ++i) {
        const Int3 offset =
            frame.normal() + unitStep(frame.u) * (i % 3 - 1) + unitStep(frame.v) * (i / 3 - 1);
        front |= (neighbours(offset, at.z)[at.y] >> at.x & 1U) << i;
    }
    return table[front];
}

template <Face face>
void FaceMerger::mergeFace(const EqualityMasks& equality, bool occlusion) {
    constexpr FaceFrame frame = frameOf(face);
    ChunkMask& faces = faces_[static_cast<int>(face)];
    if (!faces.any()) {
        return;
    }
    ChunkMask joinU = equality[frame.u];
    ChunkMask joinV = equality[frame.v];
    if (occlusion) {
        keepEvenShading<face>(joinU, joinV);
    }
    if constexpr (frame.u != 0) {
        transpose(faces);
        transpose(joinU);
        transpose(joinV);
    }
    QuadShape* out = &shapes_[shapeCount_];
    takeRectangles<frame.v == 1 ? 16 : 256>(faces, joinU, joinV, [&](int start, int width, int height) {
        const int cell = frame.u == 0 ? start : start >> 8 | (start & 0xF0) | (start & 15) << 8;
        *out++ = QuadShape(cell, face, width, height, occlusion ? occlusionOf<face>(cell) : unoccluded);
    });
    shapeCount_ = out - shapes_.data();
}

std::span<const QuadShape> FaceMerger::merge(const EqualityMasks& equality, bool occlusion) {
    shapeCount_ = 0;
    mergeFace<Face::NegativeX>(equality, occlusion);
    mergeFace<Face::PositiveX>(equality, occlusion);
    mergeFace<Face::NegativeY>(equality, occlusion);
    mergeFace<Face::PositiveY>(equality, occlusion);
    mergeFace<Face::NegativeZ>(equality, occlusion);
    mergeFace<Face::PositiveZ>(equality, occlusion);
    return {shapes_.data(), shapeCount_};
}

} // namespace tuff
