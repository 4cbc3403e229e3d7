#pragma once

#include "engine/document/stage/stage.hpp"
#include "ui/viewport/viewport.hpp"
#include "ui/workspace/open_document.hpp"

// How a stage's picture lies in a view of any shape.
namespace tuff {

/// The largest part of a view that has the picture's shape, in whole pixels from the view's corner.
inline ScreenRect pictureFrameIn(const Viewport& viewport, const Stage& stage) {
    const Real2 room = glm::max(viewport.area.size, 1.0);
    const Real2 shape(stage.width, stage.height);
    const Real2 size = glm::max(glm::round(shape * std::min(room.x / shape.x, room.y / shape.y)), 1.0);
    return {glm::floor((room - size) / 2.0), size};
}

/// What the picture sees from a view's camera.
inline View pictureViewOf(const Viewport& viewport, const Stage& stage) {
    Camera camera = viewport.camera;
    camera.lens = camera.lensFor(stage);
    return camera.view({stage.width, stage.height});
}

/// See trace::Subject. Nothing unless a clip is on show.
inline std::optional<double> restLevelOf(const OpenDocument& open) {
    const WorldBox rest =
        open.playhead.moment() ? WorldBox::of(open.layerFilter().volumes(open.store.current())) : WorldBox();
    return rest.empty() ? std::nullopt : std::optional(rest.min.y);
}

} // namespace tuff
