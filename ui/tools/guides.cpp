#include "ui/tools/guides.hpp"

namespace tuff {
namespace {

/// The cells of a grid around the model, with a margin.
Box extentIn(const Placement& grid, const WorldBox& model, int margin) {
    if (model.empty()) {
        return Box{{-8, 0, -8}, {8, 12, 8}}.grown(margin);
    }
    WorldBox cells;
    for (const Real3& corner : model.corners()) {
        cells.include(
            glm::clamp(glm::round(grid.toGrid(corner)), -1.0 * coordinateLimit, 1.0 * coordinateLimit));
    }
    return Box{cells.min, cells.max}.grown(margin);
}

} // namespace

std::array<Real3, 4> Guide::corners() const {
    // The second direction is up wherever it can be, so that the handle is on top.
    const int first = axis == 0 ? 2 : 0;
    const int second = axis == 1 ? 2 : 1;
    std::array<Real3, 4> points{};
    for (int i = 0; i < 4; ++i) {
        points[i][axis] = *setting * step + offset;
        points[i][first] = i == 1 || i == 2 ? extent.max[first] : extent.min[first];
        points[i][second] = i >= 2 ? extent.max[second] : extent.min[second];
    }
    return points;
}

double Guide::placeOf(double value) const {
    // A setting that counts whole voxels names a cell, whose middle is what turns with the grid.
    const double toMiddle = step < 1 ? 0 : 0.5;
    const GridTransform outwards = grid.toWorldCells();
    const int along = mainAxis(grid.axes(unitStep(axis)));
    return (value * step + toMiddle) * outwards.axes.sign[along] + outwards.offset[along] - toMiddle;
}

std::string Guide::label() const {
    return fmt::format("{} at {}", title, placeOf(*setting));
}

int Guide::settingFor(double place) const {
    return withinCoordinates(std::round((place - placeOf(0)) / (placeOf(1) - placeOf(0))));
}

void Guide::draw(Overlay& overlay) const {
    constexpr double mostRules = 96;
    std::array<Real3, 4> points = corners();
    std::ranges::transform(points, points.begin(), [this](Real3 point) { return grid.toWorld(point); });
    const glm::vec3 tint = colour;
    overlay.faces.push_back({points, {tint, step < 1 || ruled ? 0.07 : 0}});
    for (int i = 0; i < 4; ++i) {
        overlay.lines.push_back({points[i], points[(i + 1) % 4], {tint, 0.8}, 1.2F, 0.15F});
    }
    for (int side = 0; ruled && side < 2; ++side) {
        const double cells =
            std::round(glm::distance(points[side], points[side + 1]) / grid.voxelSize.metres());
        const int spacing = static_cast<int>(std::ceil(cells / mostRules));
        for (int line = spacing; line < cells; line += spacing) {
            overlay.lines.push_back({glm::mix(points[side], points[side + 1], line / cells),
                                     glm::mix(points[(side + 3) % 4], points[side + 2], line / cells),
                                     {tint, 0.2},
                                     1,
                                     0});
        }
    }
}

std::vector<Guide> activeGuides(const OpenDocument& open, Viewport& viewport, ToolSettings& tools) {
    Clipping& clipping = viewport.clipping;
    if (tools.symmetry.images().size() == 1 && !tools.workPlane && !clipping.clips()) {
        return {};
    }
    const WorldBox model = WorldBox::of(open.layerFilter().volumes(open.currentPosed()));
    const Placement grid = open.grid();
    const View view = viewport.camera.view(Real2(1));
    // A plane that is drawn on lies behind its cells, as the ground does.
    const auto farSide = [&](const Placement& own, int axis, int position) {
        return facingSign(view, own, {axis, position}) > 0 ? 0.0 : 1.0;
    };

    std::vector<Guide> guides;
    for (int axis = 0; axis < 3; ++axis) {
        if (const int own = grid.axes.source[axis]; tools.symmetry.mirrored[axis]) {
            guides.push_back({fmt::format("Mirror {}", "XYZ"[axis]), grid, own, &tools.symmetry.planes[own],
                              0.5, 0, extentIn(grid, model, 2 + axis), axisColour(Real3(unitStep(axis)))});
        }
    }
    const bool slice = clipping.kind == Clipping::Kind::Slice;
    if (std::optional<WorkPlane>& plane = tools.workPlane; plane && !slice) {
        guides.push_back({"Work plane",
                          grid,
                          plane->axis,
                          &plane->position,
                          1,
                          farSide(grid, plane->axis, plane->position),
                          extentIn(grid, model, 7),
                          {1, 0.85, 0.4, 1},
                          true});
    }
    if (clipping.clips()) {
        const Placement world{.voxelSize = clipping.step};
        const double cut = clipping.reversed ? 0 : 1;
        guides.push_back({slice ? "Slice" : "Clipping plane",
                          world,
                          clipping.axis,
                          &clipping.position,
                          1,
                          slice ? farSide(world, clipping.axis, clipping.position) : cut,
                          extentIn(world, model, 1),
                          {0.85, 0.9, 1, 1},
                          slice});
    }
    return guides;
}

} // namespace tuff
