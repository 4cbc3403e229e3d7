#pragma once

#include "ui/viewport/view_layout.hpp"

#include <map>
#include <optional>

namespace tuff {

/// Turns the cameras to a mode's preview, and back if that is cancelled.
class PreviewFraming {
public:
    enum class Zoom { OutOnly, InOrOut };

    explicit PreviewFraming(ViewLayout& views) : views_(views) {}

    /// Frames a box in each view that does not show it well. A view does so once for each box, so that the
    /// user can then look around.
    void follow(const WorldBox& box, Length voxelSize, Zoom zoom);
    void restore();

private:
    struct Followed {
        WorldBox box;
        std::optional<Camera> cameraBefore;
    };

    ViewLayout& views_;
    std::map<Viewport*, Followed> followed_;
};

} // namespace tuff
