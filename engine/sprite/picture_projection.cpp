#include "engine/sprite/picture_projection.hpp"

#include "engine/core/oklab.hpp"
#include "engine/document/world_box.hpp"
#include "engine/image/box_filter.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/ray_cast.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace tuff {
namespace {

/// The box around a volume, in the space of a picture.
WorldBox boxInPicture(const PlacedVolume& placed, const AffineMap& toPicture) {
    WorldBox box;
    if (!placed.volume.empty()) {
        for (const Real3& corner : cornersInWorld(placed.volume.bounds(), placed.placement)) {
            box.include(toPicture(corner));
        }
    }
    return box;
}

bool overlapInPicture(const WorldBox& a, const WorldBox& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/// Tells which voxels of one volume a projector sees, by shadow rays.
class ProjectorSight {
public:
    ProjectorSight(const AffineMap& toPicture, const PlacedVolume& target,
                   std::span<const PlacedVolume> model)
        : volume_(target.volume),
          towards_(glm::normalize(target.placement.directionToGrid(toPicture.inverse().matrix[2]))) {
        const WorldBox own = boxInPicture(target, toPicture);
        for (const PlacedVolume& other : model) {
            if (overlapInPicture(own, boxInPicture(other, toPicture))) {
                occluders_.push_back({other.volume, other.placement.toWorldMap().inverse().after(
                                                        target.placement.toWorldMap())});
            }
        }
    }

    bool sees(Int3 cell) const { return seesFace(cell, 0) || seesFace(cell, 1) || seesFace(cell, 2); }

private:
    struct Occluder {
        Volume volume;
        AffineMap fromTarget;
    };

    bool seesFace(Int3 cell, int axis) const {
        // A face that is nearly edge-on would only get streaks.
        constexpr double grazing = 0.1;
        constexpr std::array<std::array<double, 2>, 5> samples{
            {{0, 0}, {-0.45, -0.45}, {0.45, -0.45}, {-0.45, 0.45}, {0.45, 0.45}}};
        const Int3 normal = unitStep(axis) * (towards_[axis] > 0 ? 1 : -1);
        if (std::abs(towards_[axis]) < grazing || volume_.at(cell + normal).solid()) {
            return false;
        }
        return std::ranges::any_of(samples, [&](const std::array<double, 2>& sample) {
            Real3 point = Real3(cell) + 0.5 + Real3(normal) * 0.501;
            point[(axis + 1) % 3] += sample[0];
            point[(axis + 2) % 3] += sample[1];
            return std::ranges::none_of(occluders_, [&](const Occluder& occluder) {
                return castRay(occluder.volume,
                               {occluder.fromTarget(point), occluder.fromTarget.matrix * towards_})
                    .has_value();
            });
        });
    }

    Volume volume_;
    /// In the volume's grid.
    Real3 towards_;
    std::vector<Occluder> occluders_;
};

} // namespace

AffineMap gridToPixels(const Image& image, glm::dvec2 low, glm::dvec2 high) {
    const glm::dvec2 scale = glm::dvec2(image.width, -image.height) / (high - low);
    return {scaleMatrix({scale, 1}), {-low.x * scale.x, -high.y * scale.y, 0}};
}

bool Projector::reaches(const PlacedVolume& placed) const {
    return overlapInPicture(boxInPicture(placed, toPicture),
                            {Real3(0), Real3(image->width, image->height, 0)});
}

Result<Volume> Projector::paint(const PlacedVolume& target, const Selection& mask,
                                std::span<const PlacedVolume> model, Progress& progress) const {
    const AffineMap cellToPicture = toPicture.after(target.placement.toWorldMap());
    const glm::dmat3 rows = glm::transpose(cellToPicture.matrix);
    const glm::dvec2 footprint(glm::length(rows[0]), glm::length(rows[1]));
    // A voxel that is no larger than a pixel takes just one, so pixel art keeps its colours.
    const bool averages = std::max(footprint.x, footprint.y) > 1.001;
    const ProjectorSight sight(toPicture, target, model);
    return mapCells(
        target.volume,
        [&](Int3 cell, Voxel voxel) {
            const glm::dvec2 middle(cellToPicture(Real3(cell) + 0.5));
            const bool inPicture =
                middle.x >= 0 && middle.y >= 0 && middle.x < image->width && middle.y < image->height;
            if (!inPicture || (!mask.empty() && !mask.contains(cell)) || (!through && !sight.sees(cell))) {
                return voxel;
            }
            const Pixel pixel = averages
                                    ? averageOver(*image, middle - footprint / 2.0, middle + footprint / 2.0)
                                    : image->at(static_cast<int>(middle.x), static_cast<int>(middle.y));
            return Voxel(voxel.material(),
                         mixColours(voxel.colour(), pixel.colour, opacity * pixel.alpha / 255));
        },
        progress);
}

} // namespace tuff
