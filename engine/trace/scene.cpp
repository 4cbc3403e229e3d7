#include "engine/trace/scene.hpp"

#include "engine/document/object_bounds.hpp"
#include "engine/trace/materials/medium.hpp"
#include "engine/volume/measure.hpp"

#include <set>

namespace tuff::trace {

Result<Scene::Model> SceneBuilder::modelOf(const Subject& subject, const Progress& progress) {
    MaterialSet clear;
    for (int id = 1; id <= Palette::size; ++id) {
        clear[id] = isClear(subject.palette->entries[id].surface);
    }
    TUFF_TRY(geometry, Geometry::of(subject.volumes, clear, cubes_, progress));
    TUFF_TRY(lights, LightTree::of(geometry, *subject.palette, progress));
    std::set<const VoxelTree*> seen;
    const bool hasMedia =
        clear.any() && std::ranges::any_of(geometry.instances(), [&](const Geometry::Instance& instance) {
            return seen.insert(instance.tree.get()).second &&
                   hasVoxelIn(instance.volume, instance.volume.bounds(), ~clear);
        });
    return Scene::Model{subject, std::move(geometry), std::move(lights), hasMedia,
                        tightBoundsOf(subject.volumes).joined(subject.room)};
}

Result<Scene> SceneBuilder::build(const Subject& subject, const Stage& stage, const Progress& progress) {
    if (!model_ || model_->subject != subject) {
        Result<Scene::Model> model = modelOf(subject, progress);
        if (!model) {
            cubes_ = {};
            return Failure(model.error());
        }
        model_ = std::make_shared<const Scene::Model>(std::move(*model));
        cubes_.forgetUnused();
    }
    if (stage.sky != SkyKind::Picture || !stage.skyPicture) {
        panorama_.reset();
    } else if (!panorama_ || panorama_->picture() != *stage.skyPicture) {
        panorama_ = std::make_shared<const Panorama>(*stage.skyPicture);
    }

    Scene scene{model_, stage, Sky(stage, panorama_)};
    const WorldBox box = model_->bounds.empty() ? WorldBox{Real3(-1, 0, -1), Real3(1)} : model_->bounds;
    const Bounds bounds{scene.geometry().toScene(box.min), scene.geometry().toScene(box.max)};
    scene.centre = bounds.centre();
    scene.radius = glm::length(bounds.size()) / 2;
    scene.floor = std::min(bounds.min.y, scene.geometry().toScene(Real3(0)).y);
    if (subject.restLevel) {
        const float rest = scene.geometry().toScene(Real3(std::min(*subject.restLevel, 0.0))).y;
        scene.floor = scene.floor > rest - scene.radius / 4 ? rest : scene.floor;
    }
    scene.fog = {static_cast<float>(stage.fog) / (2 * scene.radius), scene.floor,
                 std::max(0.7F * (bounds.max.y - scene.floor), 0.3F * scene.radius)};
    return scene;
}

} // namespace tuff::trace
