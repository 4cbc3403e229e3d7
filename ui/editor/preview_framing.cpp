#include "ui/editor/preview_framing.hpp"

#include <utility>

namespace tuff {

void PreviewFraming::follow(const WorldBox& box, Length voxelSize, Zoom zoom) {
    for (Viewport* view : views_.shown()) {
        Followed& followed = followed_[view];
        if (view->awaitsFraming() || view->navigator.walking() || std::exchange(followed.box, box) == box) {
            continue;
        }
        Camera fitted = view->camera;
        fitted.frame(box, voxelSize, view->area.size);
        if (!view->showsAllOf(box) ||
            (zoom == Zoom::InOrOut && view->camera.distance > 2 * fitted.distance)) {
            followed.cameraBefore = followed.cameraBefore.value_or(view->camera);
            view->camera = fitted;
        }
    }
}

void PreviewFraming::restore() {
    for (const auto& [view, followed] : followed_) {
        if (const std::optional<Camera> before = followed.cameraBefore; before && !view->camera.wide) {
            view->camera = *before;
        }
    }
}

} // namespace tuff
