#include "tuff/viewport/navigator.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

template <class Change>
void keepingEye(Camera& camera, Change change) {
    const Real3 eye = camera.view(Real2(1)).eye();
    change();
    camera.target += eye - camera.view(Real2(1)).eye();
}

} // namespace

void Navigator::drag(Drag kind, Real2 distance, Real2 size) {
    Camera& camera = bench_.document().camera;
    if (kind == Drag::Pan) {
        camera.pan(distance, size);
    } else if (flying()) {
        keepingEye(camera, [&] { camera.orbit(distance / 2.0); });
    } else {
        camera.orbit(distance);
    }
}

void Navigator::zoom(double steps, Real2 point, const Picker& picker) {
    const double factor = std::pow(0.86, steps);
    if (speed_) {
        const double voxel = picker.grid.voxelSize.metres();
        speed_ = std::clamp(*speed_ / factor, voxel, 1e5 * voxel);
        bench_.inform(fmt::format("{:.0f} voxels a second", *speed_ / voxel));
        return;
    }
    const Ray ray = picker.view.rayAt(point);
    const std::optional<Pick> pick = picker.pickVoxel(point);
    const Real3 anchor =
        pick ? pick->point : ray.at(picker.view.distance / -glm::dot(ray.direction, picker.view.axes[2]));
    bench_.document().camera.zoom(factor, anchor, picker.grid.voxelSize);
}

void Navigator::setFlying(bool on) {
    Camera& camera = bench_.document().camera;
    releaseKeys();
    speed_ = on ? std::optional(camera.distance / 3) : std::nullopt;
    if (on) {
        // The near plane follows the distance, and must let the eye come close to a wall.
        const double nearby = 40 * bench_.document().grid().voxelSize.metres();
        keepingEye(camera, [&] { camera.distance = std::min(camera.distance, nearby); });
        camera.orthographic = false;
    }
}

void Navigator::hold(FlyKey key, bool down) {
    held_[static_cast<int>(key)] = down && flying();
}

bool Navigator::moving() const {
    return std::ranges::count(held_.begin(), held_.end() - 1, true) > 0;
}

void Navigator::advance(double seconds) {
    if (!speed_) {
        return;
    }
    const auto amount = [this](FlyKey key) { return held_[static_cast<int>(key)] ? 1.0 : 0.0; };
    Camera& camera = bench_.document().camera;
    const glm::dmat3 axes = camera.view(Real2(1)).axes;
    const Real3 direction = axes[0] * (amount(FlyKey::Right) - amount(FlyKey::Left)) +
                            Real3(0, amount(FlyKey::Up) - amount(FlyKey::Down), 0) +
                            axes[2] * (amount(FlyKey::Back) - amount(FlyKey::Forward));
    camera.target += direction * (*speed_ * seconds * (1 + 3 * amount(FlyKey::Fast)));
}

} // namespace tuff
