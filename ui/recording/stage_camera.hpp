#pragma once

#include "engine/document/stage/stage.hpp"
#include "ui/render/view.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace tuff {

/// The camera that sees what a view does, with the depth of field of a lens.
inline StageCamera stageCameraOf(const View& view, Lens lens) {
    lens.projection = view.orthographic ? Projection::Orthographic : Projection::Perspective;
    lens.fieldOfView = glm::degrees(2 * std::atan(view.tanHalfFov));
    return {lens,
            {},
            view.target,
            glm::degrees(std::atan2(-view.axes[0].z, view.axes[0].x)),
            glm::degrees(std::atan2(view.axes[2].y, view.axes[1].y)),
            view.distance};
}

} // namespace tuff
