#pragma once

#include "ui/render/overlay.hpp"
#include "ui/viewport/screen_shapes.hpp"
#include "ui/viewport/viewport.hpp"

namespace tuff {

/// Follows the document, and adds something of its own to what the views draw.
class Visualizer {
public:
    Visualizer() = default;
    Visualizer(const Visualizer&) = delete;
    Visualizer& operator=(const Visualizer&) = delete;
    virtual ~Visualizer() = default;

    /// Called after each input and each wake, to take in results and to start new work.
    virtual void update() {}
    /// Null unless a worker is busy for it.
    virtual const Progress* progress() const { return nullptr; }

    /// Stops that work. Null if the user cannot.
    virtual std::function<void()> canceller() { return nullptr; }

    /// What closing the window would lose, such as "A render is not finished". Empty if nothing.
    virtual std::string unfinishedWork() const { return {}; }

    /// These are called for each view in each frame.
    virtual void addToScene(Scene& /*scene*/, const Viewport& /*viewport*/) const {}
    virtual void addToOverlay(Overlay& /*overlay*/, const Viewport& /*viewport*/) const {}
    /// These lie over the voxels, and under the tool's handles.
    virtual void addMarks(ScreenShapes& /*shapes*/, const Viewport& /*viewport*/) const {}
};

} // namespace tuff
