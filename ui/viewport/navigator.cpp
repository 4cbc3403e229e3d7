#include "ui/viewport/navigator.hpp"

#include "ui/viewport/viewport.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

template <class Change>
void keepingEye(Camera& camera, Change change) {
    const Real3 eye = camera.view(Real2(1)).eye();
    change();
    camera.moveEyeTo(eye);
}

} // namespace

void Navigator::drag(Drag kind, Real2 distance) {
    Camera& camera = viewport_.camera;
    if (kind == Drag::Pan && !walking()) {
        camera.pan(distance, viewport_.area.size);
    } else if (usesKeys()) {
        keepingEye(camera, [&] { camera.orbit(distance / 2.0); });
    } else {
        camera.orbit(distance);
    }
}

void Navigator::zoom(double steps, Real2 point, const Picker& picker) {
    if (walking()) {
        return;
    }
    const double factor = std::pow(0.86, steps);
    if (speed_) {
        const double voxel = picker.grid.voxelSize.metres();
        speed_ = std::clamp(*speed_ / factor, voxel, 1e5 * voxel);
        workspace_.messages.inform(fmt::format("{:.0f} voxels a second", *speed_ / voxel));
        return;
    }
    const Ray ray = picker.view.rayAt(point);
    const std::optional<Pick> pick = picker.pickVoxel(point);
    const Real3 anchor =
        pick ? pick->point : ray.at(picker.view.distance / -glm::dot(ray.direction, picker.view.axes[2]));
    viewport_.camera.zoom(factor, anchor, picker.grid.voxelSize);
}

void Navigator::setFlying(bool on) {
    Camera& camera = viewport_.camera;
    releaseKeys();
    // A walker takes off from where it stands.
    const bool tookOff = on && std::exchange(walk_, std::nullopt);
    speed_ = on ? std::optional(camera.distance * (tookOff ? 3 : 1.0 / 3)) : std::nullopt;
    camera.wide = tookOff || walking();
    if (on) {
        // The near plane follows the distance, and must let the eye come close to a wall.
        const double nearby = 40 * workspace_.document().grid().voxelSize.metres();
        keepingEye(camera, [&] { camera.distance = std::min(camera.distance, nearby); });
        camera.orthographic = false;
    }
}

void Navigator::setWalking(bool on) {
    const OpenDocument& open = workspace_.document();
    if (const std::optional<Walk> old = std::exchange(walk_, std::nullopt)) {
        viewport_.camera = old->camera;
        viewport_.clipping.kind = old->clipping;
        viewport_.lamp = old->lamp;
    }
    releaseKeys();
    if (!on) {
        return;
    }
    setFlying(false);
    const Document& shown = open.store.shown();
    const WorldBox model = WorldBox::of(placeVisibleLayers(shown));
    const WorldStart before{model.empty() ? Real3(0) : Real3(model.centre().x, model.min.y, model.max.z + 3)};
    // A prop or a small house is better seen from in front than from its roof.
    constexpr double smallestPlace = 8;
    const bool prop = std::max(model.max.x - model.min.x, model.max.z - model.min.z) < smallestPlace;
    const WorldStart start =
        (prop ? WorldStart::of(shown) : WorldStart::chosenFor(shown, open.activeLayer())).value_or(before);
    walk_ = {Walker(start), viewport_.camera, std::exchange(viewport_.clipping.kind, Clipping::Kind::Off),
             viewport_.lamp};
    viewport_.lamp = viewport_.lamp || Terrain(shown).hasRoofOver(start.eye());
    workspace_.messages.startScreen.reset();
    viewport_.camera.lookAsPlayer(start.facing, start.player.height);
    viewport_.camera.moveEyeTo(start.eye());
}

void Navigator::reset() {
    walk_.reset();
    setFlying(false);
}

void Navigator::hold(MoveKey key, bool down) {
    held_[static_cast<int>(key)] = down && usesKeys();
}

bool Navigator::moving() const {
    return std::ranges::count(held_.begin(), held_.end() - 1, true) > 0 ||
           (walk_ &&
            (!walk_->walker.resting() || walk_->layers != workspace_.document().store.shown().layers));
}

void Navigator::walkOn(Walk& walk, double seconds) {
    const OpenDocument& open = workspace_.document();
    const Document& shown = open.store.shown();
    const Terrain terrain(shown);
    // Whoever is walled in by an edit begins again.
    if (std::exchange(walk.layers, shown.layers) != shown.layers && !walk.walker.comeFree(terrain)) {
        if (const std::optional<WorldStart> start = WorldStart::chosenFor(shown, open.activeLayer())) {
            walk.walker = Walker(*start);
            viewport_.camera.lookAsPlayer(start->facing, start->player.height);
        }
    }
    const Real3 ahead = viewport_.camera.heading();
    const Real3 direction = ahead * (amount(MoveKey::Forward) - amount(MoveKey::Back)) +
                            Real3(-ahead.z, 0, ahead.x) * (amount(MoveKey::Right) - amount(MoveKey::Left));
    walk.walker.advance(terrain,
                        {direction / std::max(glm::length(direction), 1.0), amount(MoveKey::Fast) > 0,
                         amount(MoveKey::Up) > 0},
                        seconds);
    viewport_.camera.moveEyeTo(walk.walker.eye());
}

void Navigator::advance(double seconds) {
    if (walk_) {
        walkOn(*walk_, seconds);
    }
    if (!speed_) {
        return;
    }
    Camera& camera = viewport_.camera;
    const glm::dmat3 axes = camera.view(Real2(1)).axes;
    const Real3 direction = axes[0] * (amount(MoveKey::Right) - amount(MoveKey::Left)) +
                            Real3(0, amount(MoveKey::Up) - amount(MoveKey::Down), 0) +
                            axes[2] * (amount(MoveKey::Back) - amount(MoveKey::Forward));
    camera.target += direction * (*speed_ * seconds * (1 + 3 * amount(MoveKey::Fast)));
}

} // namespace tuff
