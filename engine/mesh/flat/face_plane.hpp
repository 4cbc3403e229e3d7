#pragma once

#include "engine/mesh/flat/spans.hpp"
#include "engine/mesh/quad.hpp"
#include "engine/volume/voxel.hpp"

#include <span>

namespace tuff {

/// Faces in one row that look the same.
struct FaceRun : Span {
    Voxel voxel;
    FaceOcclusion occlusion = unoccluded;
};

/// A range of consecutive items of a vector.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    std::span<const T> of(const std::vector<T>& items) const {
        return {items.data() + first, count};
    }
};

/// Faces that are joined by their edges and are drawn as one piece.
struct FlatRegion {
    Rect bounds;
    /// The voxel and the occlusion of the region's first face.
    Voxel voxel;
    FaceOcclusion occlusion = unoccluded;
    /// Empty if the first face says how all of it looks.
    IndexRange runs;
    IndexRange points;
    /// The triangles' indices, which count from the region's first point and run counter-clockwise in (u, v).
    IndexRange indices;
};

/// All faces that lie in one plane and point one way.
struct FacePlane {
    Face face = Face::NegativeX;
    /// The coordinate along the face's axis of the cells that have the faces.
    int layer = 0;
    std::vector<FlatRegion> regions;
    std::vector<FaceRun> runs;
    std::vector<Int2> points;
    std::vector<std::uint32_t> indices;

    /// The plane's own coordinate.
    int position() const { return layer + (frameOf(face).sign > 0 ? 1 : 0); }
    Int3 cellAt(Int2 cell) const { return inSpace(cell, layer); }
    Int3 pointAt(Int2 point) const { return inSpace(point, position()); }
    /// Whether a counter-clockwise winding in (u, v) is also counter-clockwise from outside.
    bool keepsWinding() const {
        return (frameOf(face).v == (frameOf(face).u + 1) % 3) == (frameOf(face).sign > 0);
    }

private:
    Int3 inSpace(Int2 point, int along) const {
        if (face <= Face::PositiveX) {
            return {along, point.y, point.x};
        }
        return face <= Face::PositiveY ? Int3(point.x, along, point.y) : Int3(point.x, point.y, along);
    }
};

/// The light at a corner of a face, from 0 (dark) to 3 (open). The ends are 0 or 1.
constexpr int cornerOcclusion(FaceOcclusion occlusion, int endU, int endV) {
    return occlusion >> (2 * endU + 4 * endV) & 3;
}

} // namespace tuff
