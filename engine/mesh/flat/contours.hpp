#pragma once

#include "engine/mesh/flat/face_plane.hpp"
#include "engine/mesh/flat/triangulator.hpp"

namespace tuff {

/// The points in space at which the contour of one of a plane's regions turns. Some may come twice.
std::vector<Int3> cornersOf(const FacePlane& plane, const std::vector<Span>& spans);

/// The corners of all regions of a mesh. A region that takes each of these that lies on its contour as a
/// vertex meets its neighbours without a T-junction.
class SharedCorners {
public:
    /// `cells` is a box around the mesh.
    SharedCorners(std::vector<std::vector<Int3>> corners, const Box& cells);

    /// The contours of a plane's regions, one region after another, as the triangulator takes them.
    std::vector<ContourPoint> contoursIn(const FacePlane& plane, const std::vector<Span>& spans) const;

private:
    /// The corners once for each axis, sorted by that axis and then by the v and u of its planes.
    std::array<std::vector<Int3>, 3> sorted_;
};

} // namespace tuff
