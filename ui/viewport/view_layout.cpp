#include "ui/viewport/view_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {

ViewLayout::ViewLayout(Workspace& workspace) : workspace_(workspace) {
    views_.push_back(std::make_unique<Viewport>(workspace, appearance, Camera()));
    for (const Int3 side : {Int3(0, 0, 1), Int3(0, 1, 0), Int3(1, 0, 0)}) {
        Camera camera;
        camera.lookFrom(side);
        views_.push_back(std::make_unique<Viewport>(workspace, appearance, camera));
    }
}

bool ViewLayout::shows(std::size_t index) const {
    return split_ == Split::One ? index == active_ : index < static_cast<std::size_t>(split_);
}

void ViewLayout::setSplit(Split split) {
    if (std::exchange(split_, split) == split) {
        return;
    }
    if (!shows(active_)) {
        activate(*views_.front());
    }
    for (Viewport* view : shown()) {
        if (view->hasAutomaticCamera()) {
            view->requestFraming();
        }
    }
    arrange(area_);
}

void ViewLayout::arrange(const ScreenRect& area) {
    constexpr double gap = 2;
    // By view. Of four, the top view lies above the front view, as in a technical drawing.
    constexpr std::array<std::array<bool, 2>, 4> inSecondHalf{
        {{false, false}, {true, true}, {true, false}, {false, true}}};
    area_ = area;
    const std::array halved{split_ != Split::One, split_ == Split::Four};
    for (Viewport* view : shown()) {
        view->area = area;
        for (int axis = 0; axis < 2; ++axis) {
            if (halved[axis]) {
                const double first = std::floor((area.size[axis] - gap) / 2);
                const bool second = inSecondHalf[indexOf(*view)][axis];
                view->area.corner[axis] += second ? first + gap : 0;
                view->area.size[axis] = std::max(second ? area.size[axis] - first - gap : first, 1.0);
            }
        }
    }
}

std::vector<Viewport*> ViewLayout::shown() const {
    std::vector<Viewport*> views;
    for (std::size_t i = 0; i < views_.size(); ++i) {
        if (shows(i)) {
            views.push_back(views_[i].get());
        }
    }
    return views;
}

Viewport& ViewLayout::at(Real2 point) const {
    return *std::ranges::min(shown(), {}, [point](const Viewport* view) {
        return glm::distance(point,
                             glm::clamp(point, view->area.corner, view->area.corner + view->area.size));
    });
}

std::size_t ViewLayout::indexOf(const Viewport& view) const {
    return std::ranges::find(views_, &view, &std::unique_ptr<Viewport>::get) - views_.begin();
}

void ViewLayout::activate(const Viewport& view) {
    if (&view != &active()) {
        // The keys' releases will go to the other view.
        active().navigator.releaseKeys();
        active_ = indexOf(view);
    }
}

void ViewLayout::requestMeshes() const {
    DocumentMeshes::Clippings clippings;
    for (std::size_t i = 0; i < views_.size(); ++i) {
        clippings.push_back(shows(i) ? std::optional(views_[i]->clipping) : std::nullopt);
    }
    OpenDocument& open = workspace_.document();
    open.meshes.setViews(std::move(clippings), open.layerFilter(), open.playhead.moment());
}

void ViewLayout::reset() {
    split_ = Split::One;
    active_ = 0;
    std::ranges::for_each(views_, &Viewport::reset);
    arrange(area_);
}

} // namespace tuff
