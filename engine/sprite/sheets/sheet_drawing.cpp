#include "engine/sprite/sheets/sheet_drawing.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/ray_cast.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

namespace tuff {
namespace {

/// Rounded, so that right angles are exact and every maths library agrees.
double sineOf(double degrees) {
    constexpr double steps = 1 << 30;
    return std::round(std::sin(glm::radians(degrees)) * steps) / steps;
}

/// The columns point right, up, and back towards the eye.
glm::dmat3 axesOf(double yaw, double pitch) {
    const Real3 back(sineOf(yaw) * sineOf(pitch + 90), sineOf(pitch), sineOf(yaw + 90) * sineOf(pitch + 90));
    const Real3 right(sineOf(yaw + 90), 0, -sineOf(yaw));
    return {right, glm::cross(back, right), back};
}

/// The light comes from above the viewer's left shoulder. A face that the viewer or the sky sees squarely
/// keeps its colour.
Rgb shaded(const RayHit& hit, const glm::dmat3& axes, double shading) {
    const Real3 seen = Real3(hit.normal) * axes;
    const double lit = hit.normal.y > 0 ? 1 : std::clamp(seen.z - 0.3 * seen.x, 0.0, 1.0);
    const auto channel = [factor = 1 - shading * (1 - lit)](std::uint8_t value) {
        return static_cast<std::uint8_t>(std::lround(value * factor));
    };
    const Rgb colour = hit.voxel.colour();
    return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

/// The width and height of a box in a view.
glm::dvec2 extentOf(const Box& box, const glm::dmat3& axes) {
    return {glm::dot(glm::abs(axes[0]), Real3(box.size())), glm::dot(glm::abs(axes[1]), Real3(box.size()))};
}

/// The step of a ray out of the cell of `hit`, and into the next.
RayHit nextCellOn(const Ray& ray, RayHit hit, const Volume& volume) {
    int nearest = 0;
    hit.distance = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        const double way = ray.direction[axis];
        const double wall =
            way == 0 ? HUGE_VAL : (hit.cell[axis] + (way > 0 ? 1 : 0) - ray.origin[axis]) / way;
        if (wall < hit.distance) {
            hit.distance = wall;
            nearest = axis;
        }
    }
    hit.normal = unitStep(nearest) * (ray.direction[nearest] > 0 ? -1 : 1);
    hit.cell -= hit.normal;
    hit.voxel = volume.at(hit.cell);
    return hit;
}

/// The next surface that a ray meets once it has passed through the material of `hit`.
std::optional<RayHit> surfaceBehind(const Ray& ray, RayHit hit, const Volume& volume) {
    for (const MaterialId material = hit.voxel.material(); hit.voxel.material() == material;) {
        hit = nextCellOn(ray, hit, volume);
    }
    if (hit.voxel.solid()) {
        return hit;
    }
    const Box all = Box::everything();
    const Box ahead{glm::mix(all.min, hit.cell, glm::greaterThan(ray.direction, Real3(0))),
                    glm::mix(all.max, hit.cell + 1, glm::lessThan(ray.direction, Real3(0)))};
    return castRay(volume, ray, ahead);
}

/// The ray through a pixel of a picture of that size, centred on `box`.
Ray rayOfPixel(const Box& box, const glm::dmat3& axes, glm::ivec2 pixel, glm::ivec2 size, double zoom) {
    // Off a pixel's exact centre, so that no ray runs along the edge between two voxels.
    constexpr double nearlyHalf = 0.499;
    const Real3 offset((pixel.x + nearlyHalf - size.x / 2.0) / zoom,
                       (size.y / 2.0 - pixel.y - nearlyHalf) / zoom, glm::length(Real3(box.size())));
    return {Real3(box.min + box.max) / 2.0 + axes * offset, -axes[2]};
}

/// Blends the surfaces on a ray from front to back. As in the viewport, glass counts once where the ray
/// enters it, however thick it is.
Pixel pixelOf(const Volume& volume, const Opacities& opacities, const Ray& ray, const glm::dmat3& axes,
              double shading) {
    Rgb colour;
    double alpha = 0;
    for (std::optional<RayHit> hit = castRay(volume, ray); hit;) {
        const double opacity = opacities[hit->voxel.material()];
        const double share = (1 - alpha) * opacity;
        alpha += share;
        colour = mixColours(colour, shaded(*hit, axes, shading), share / alpha);
        hit = opacity < 1 ? surfaceBehind(ray, *hit, volume) : std::nullopt;
    }
    return {colour, static_cast<std::uint8_t>(std::lround(255 * alpha))};
}

} // namespace

Result<Image> drawThumbnail(const Volume& volume, int edge, Progress& progress) {
    const Box box = volume.bounds();
    const glm::dmat3 axes = axesOf(30, 30);
    const glm::dvec2 extent = extentOf(box, axes);
    const double zoom = edge / std::max({extent.x, extent.y, 1.0});
    Opacities opaque;
    opaque.fill(1);
    Image picture{edge, edge, std::vector<Pixel>(std::size_t{1} * edge * edge)};
    TUFF_CHECK(parallelFor("Drawing", edge, progress, [&](std::size_t row) {
        for (int x = 0; x < edge; ++x) {
            picture.pixels[x + row * edge] =
                pixelOf(volume, opaque, rayOfPixel(box, axes, {x, row}, glm::ivec2(edge), zoom), axes, 0.6);
        }
    }));
    return picture;
}

Result<Sheet> drawSheet(const SheetModel& model, const Opacities& opacities, const SheetOptions& options,
                        Progress& progress) {
    const Box& box = model.box;
    if (box.empty()) {
        return fail("there are no voxels to draw");
    }
    std::vector<glm::dmat3> views;
    glm::dvec2 extent(0);
    for (int direction = 0; direction < options.directions; ++direction) {
        const glm::dmat3& axes =
            views.emplace_back(axesOf(360.0 * direction / options.directions, options.pitch));
        extent = glm::max(extent, extentOf(box, axes));
    }
    extent = glm::ceil(extent * (1.0 * options.zoom) - 1e-6) + 2.0 * options.padding;
    const std::size_t longest = std::ranges::max(model.animations, {}, &std::vector<Volume>::size).size();
    const std::size_t strips = model.animations.size() * options.directions;
    const bool inOneRow = longest == 1 && model.animations.size() == 1;
    const glm::ivec2 count = inOneRow ? glm::ivec2(strips, 1) : glm::ivec2(longest, strips);
    if (extent.x * count.x * extent.y * count.y > mostPixels) {
        return fail("the sheet would have more than {} pixels; use fewer <directions> or a lower <zoom>",
                    groupDigits(mostPixels));
    }

    const glm::ivec2 cell(extent);
    Image image{cell.x * count.x, cell.y * count.y};
    image.pixels.resize(std::size_t{1} * image.width * image.height, {{}, 0});
    TUFF_CHECK(parallelFor("Drawing", image.height, progress, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < image.width; ++x) {
            const int strip = inOneRow ? x / cell.x : y / cell.y;
            const glm::dmat3& axes = views[strip % options.directions];
            const std::vector<Volume>& frames = model.animations[strip / options.directions];
            if (const int frame = inOneRow ? 0 : x / cell.x; frame < std::ssize(frames)) {
                image.pixels[x + row * image.width] =
                    pixelOf(frames[frame], opacities,
                            rayOfPixel(box, axes, {x % cell.x, y % cell.y}, cell, options.zoom), axes,
                            options.shading);
            }
        }
    }));
    const double below = ((box.min.y + box.max.y) / 2.0 - model.ground) * views.front()[1].y * options.zoom;
    return Sheet{std::move(image),
                 cell,
                 {cell.x / 2, std::lround(cell.y / 2.0 + below)},
                 options.directions,
                 inOneRow};
}

} // namespace tuff
