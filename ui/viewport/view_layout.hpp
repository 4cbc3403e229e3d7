#pragma once

#include "ui/viewport/viewport.hpp"

#include <memory>
#include <vector>

namespace tuff {

/// How many views share the window.
enum class Split { One = 1, Two = 2, Four = 4 };

/// A workspace's views, and which of them show. One that is hidden keeps its camera and its clipping.
class ViewLayout {
public:
    explicit ViewLayout(Workspace& workspace);
    ViewLayout(const ViewLayout&) = delete;
    ViewLayout& operator=(const ViewLayout&) = delete;
    ~ViewLayout() = default;

    Split split() const { return split_; }
    /// One view is the active one, and two are the first two.
    void setSplit(Split split);
    /// Shares out a part of the window among the views that show.
    void arrange(const ScreenRect& area);

    /// The first is in perspective, and the others start from the front, the top and the right.
    const std::vector<std::unique_ptr<Viewport>>& all() const { return views_; }
    std::vector<Viewport*> shown() const;
    /// The view that shows at a point of the window, or the nearest one.
    Viewport& at(Real2 point) const;

    /// The view that commands work on. It always shows.
    Viewport& active() const { return *views_[active_]; }
    std::size_t indexOf(const Viewport& view) const;
    void activate(const Viewport& view);

    /// Tells the workspace's meshes what the views show.
    void requestMeshes() const;
    /// Goes back to one view, and each view to its home.
    void reset();

    /// All views are drawn alike.
    Appearance appearance;

private:
    bool shows(std::size_t index) const;

    Workspace& workspace_;
    std::vector<std::unique_ptr<Viewport>> views_;
    ScreenRect area_{Real2(0), Real2(1)};
    Split split_ = Split::One;
    std::size_t active_ = 0;
};

} // namespace tuff
