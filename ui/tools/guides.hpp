#pragma once

#include "ui/tools/tool.hpp"
#include "ui/viewport/viewport.hpp"

namespace tuff {

/// A plane that is shown in the viewport and dragged by a handle: a mirror, the work plane or the clipping
/// plane.
struct Guide {
    std::string title;
    Placement grid;
    int axis = 0;
    /// The whole number that places it, and how many voxels one of those is.
    int* setting = nullptr;
    double step = 1;
    /// Where it is drawn, in voxels beyond what the setting says.
    double offset = 0;
    /// The cells that it spans.
    Box extent;
    Overlay::Colour colour{1};
    bool ruled = false;

    /// Where the handle is, in the guide's grid.
    Real3 handle() const { return corners()[2]; }
    std::optional<Real2> handleIn(const View& view) const { return view.project(grid.toWorld(handle())); }
    std::array<Real3, 4> corners() const;
    /// "Mirror X at 3.5", in the world's cells.
    std::string label() const;
    /// These convert between a value of the setting and the number in the label.
    double placeOf(double value) const;
    int settingFor(double place) const;
    void draw(Overlay& overlay) const;
};

/// The guides that are on in a view. They point into the view and the tools.
std::vector<Guide> activeGuides(const OpenDocument& open, Viewport& viewport, ToolSettings& tools);

} // namespace tuff
