#include "ui/modes/sprite/sheet_overlay.hpp"

#include <set>

namespace tuff {
namespace {

const Overlay::Colour gridLineColour(1, 0.68, 0.32, 0.9);
constexpr std::size_t mostCellsOutlined = 4096;

/// The corners of a drawing as places in the picture, from the top left on clockwise.
std::vector<Real2> cornersOfDrawing(const Drawing& drawing, glm::ivec2 size) {
    const Real2 from = Real2(drawing.box.min.x, size.y - drawing.box.max.y) / Real2(size);
    const Real2 to = Real2(drawing.box.max.x, size.y - drawing.box.min.y) / Real2(size);
    return {from, {to.x, from.y}, to, {from.x, to.y}};
}

/// What is written on each drawing that the model uses.
std::map<std::size_t, std::string> marksOf(const SpritePlan& plan) {
    std::map<std::size_t, std::string> marks;
    for (std::size_t frame = 0; frame < plan.poses.size(); ++frame) {
        for (std::size_t view = 0; view < plan.poses[frame].size(); ++view) {
            if (const int drawing = plan.poses[frame][view]; drawing >= 0) {
                marks[drawing] = view == 0 ? fmt::format("F{}", frame + 1) : std::string(1, "FBLR"[view]);
            }
        }
    }
    for (std::size_t i = 0; plan.poses.empty() && i < plan.drawings.size(); ++i) {
        marks[i] = plan.flipbook ? std::to_string(i + 1) : "";
    }
    return marks;
}

} // namespace

void addSheetOverlay(panel::Picture& picture, glm::ivec2 size, const SpritePlan& plan) {
    const std::vector<Drawing>& drawings = plan.drawings;
    if (drawings.front().box.size() == Int3(size, 1) || drawings.size() > mostCellsOutlined) {
        return;
    }
    const std::map<std::size_t, std::string> marks = marksOf(plan);
    for (std::size_t i = 0; i < drawings.size(); ++i) {
        const std::vector<Real2> corners = cornersOfDrawing(drawings[i], size);
        if (const auto mark = marks.find(i); mark == marks.end()) {
            picture.shapes.push_back({ScreenShape::Kind::Filled, corners, {0.1, 0.1, 0.1, 0.5}});
        } else if (!mark->second.empty()) {
            picture.labels.push_back({corners[0], corners[2], mark->second});
        }
    }
    // Neighbours share their lines, which would otherwise be drawn twice and look heavy.
    std::set<std::array<double, 4>> edges;
    for (const Drawing& drawing : drawings) {
        const std::vector<Real2> corners = cornersOfDrawing(drawing, size);
        for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {3, 2}, {0, 3}}) {
            edges.insert({corners[from].x, corners[from].y, corners[to].x, corners[to].y});
        }
    }
    for (const std::array<double, 4>& edge : edges) {
        picture.shapes.push_back({ScreenShape::Kind::Line,
                                  {{edge[0], edge[1]}, {edge[2], edge[3]}},
                                  gridLineColour * Overlay::Colour(1, 1, 1, drawings.size() > 100 ? 0.4 : 1),
                                  1});
    }
}

SheetGrid draggedGrid(const std::optional<SheetGrid>& grid, glm::ivec2 size, Real2 from, Real2 to) {
    if (!grid) {
        return {glm::clamp(glm::ivec2(glm::round(glm::abs(to - from))), glm::ivec2(1), size)};
    }
    SheetGrid moved = *grid;
    const Real2 pitch(grid->cell + grid->spacing);
    const Real2 place = (from - 1.0 * grid->margin) / pitch;
    const Real2 line = glm::round(place);
    const Real2 travel = to - from;
    if (line == Real2(0)) {
        const double along = std::abs(travel.x) > std::abs(travel.y) ? travel.x : travel.y;
        moved.margin =
            std::clamp(grid->margin + static_cast<int>(std::lround(along)), 0, std::min(size.x, size.y) - 1);
    }
    // A line that is grabbed between two corners moves alone.
    const Real2 away = glm::abs(place - line);
    for (int axis = 0; axis < 2; ++axis) {
        if (line[axis] > 0 && (away[axis] <= 0.25 || away[axis] <= away[1 - axis] || line[1 - axis] <= 0)) {
            const int cell = grid->cell[axis] + static_cast<int>(std::lround(travel[axis] / line[axis]));
            moved.cell[axis] = std::max(std::min(cell, size[axis] - grid->margin), 1);
        }
    }
    return moved;
}

} // namespace tuff
