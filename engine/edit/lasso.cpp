#include "engine/edit/lasso.hpp"

#include "engine/edit/regions.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/ray_cast.hpp"

#include <glm/matrix.hpp>

namespace tuff {
namespace {

/// A polygon whose edges are sorted into horizontal bands, so that a point is tested against few of them.
class Polygon {
public:
    explicit Polygon(const std::vector<glm::dvec2>& corners) {
        for (const glm::dvec2& corner : corners) {
            low_ = glm::min(low_, corner);
            high_ = glm::max(high_, corner);
        }
        for (std::size_t i = 0; i < corners.size() && low_.y < high_.y; ++i) {
            const Edge edge{corners[i], corners[(i + 1) % corners.size()]};
            for (std::size_t band = bandOf(std::min(edge[0].y, edge[1].y));
                 band <= bandOf(std::max(edge[0].y, edge[1].y)); ++band) {
                bands_[band].push_back(edge);
            }
        }
    }

    bool contains(glm::dvec2 point) const {
        if (!glm::all(glm::greaterThan(point, low_)) || !glm::all(glm::lessThan(point, high_))) {
            return false;
        }
        const auto crossed = [&](const Edge& edge) {
            const auto& [a, b] = edge;
            return (a.y > point.y) != (b.y > point.y) &&
                   point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        };
        return std::ranges::count_if(bands_[bandOf(point.y)], crossed) % 2 == 1;
    }

private:
    using Edge = std::array<glm::dvec2, 2>;

    std::size_t bandOf(double y) const {
        return static_cast<std::size_t>((y - low_.y) / (high_.y - low_.y) *
                                        static_cast<double>(bands_.size() - 1));
    }

    glm::dvec2 low_{HUGE_VAL};
    glm::dvec2 high_{-HUGE_VAL};
    std::array<std::vector<Edge>, 128> bands_;
};

/// `eye` is a point or, with w = 0, the direction to an eye infinitely far away.
bool canBeSeen(const Volume& volume, Int3 cell, glm::dvec4 eye) {
    const Real3 centre = Real3(cell) + 0.5;
    const Real3 toEye = Real3(eye) - centre * eye.w;
    for (int axis = 0; axis < 3; ++axis) {
        const Int3 normal = unitStep(axis) * (toEye[axis] > 0 ? 1 : -1);
        if (std::abs(toEye[axis]) > 1e-9 && !volume.at(cell + normal).solid()) {
            const Real3 start = centre + Real3(normal) * 0.501;
            const std::optional<RayHit> hit = castRay(volume, {start, Real3(eye) - start * eye.w});
            if (!hit || hit->distance * eye.w > 1) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Result<Selection> cellsInLasso(const Volume& volume, const Lasso& lasso, bool through, Progress& progress,
                               const MaterialSet& transparent) {
    if (glm::determinant(lasso.projection) == 0) {
        return failUsage("the projection cannot be inverted");
    }
    const Polygon polygon(lasso.corners);
    const glm::dvec4 eye = glm::inverse(lasso.projection) * glm::dvec4(0, 0, -1, 0);
    TUFF_TRY(opaque, opaquePart(volume, through ? MaterialSet() : transparent, progress));
    const auto mark = [&](Int3 cell, Voxel voxel) {
        const glm::dvec4 seen = lasso.projection * glm::dvec4(Real3(cell) + 0.5, 1);
        return seen.w > 0 && polygon.contains(glm::dvec2(seen) / seen.w) &&
                       (through || canBeSeen(transparent[voxel.material()] ? volume : opaque, cell, eye))
                   ? Selection::mark
                   : Voxel();
    };
    return mapCells(volume, mark, progress).map(Selection::fromMarks);
}

} // namespace tuff
