#pragma once

#include "engine/trace/fog.hpp"
#include "engine/trace/lights/light_tree.hpp"
#include "engine/trace/lights/sky.hpp"

namespace tuff::trace {

/// What is to be traced.
struct Subject {
    /// The top layer comes first.
    std::vector<PlacedVolume> volumes;
    Shared<Palette> palette{Palette::standard()};
    /// Room that counts as the subject's too, so that the ground and the fog stand still while a clip plays.
    WorldBox room;
    /// For a pose of a clip, the height of the lowest voxel at rest, in metres. The ground stays there if a
    /// limb only dips below it.
    std::optional<double> restLevel;

    bool operator==(const Subject&) const = default;
};

/// A subject on a stage, ready for rays. Any number of threads may read it.
struct Scene {
    /// The parts that take time to make.
    struct Model {
        Subject subject;
        Geometry geometry;
        LightTree lights;
        /// Whether any voxel is glass or cloud.
        bool hasMedia = false;
        WorldBox bounds;
    };

    std::shared_ptr<const Model> model;
    Stage stage;
    Sky sky;
    /// A ball around the subject, in the geometry's units.
    Vector centre{0};
    float radius = 1;
    /// The ground lies where the views have it, or else under the lowest voxel.
    float floor = 0;
    Fog fog;

    const Geometry& geometry() const { return model->geometry; }
    const Surface& surfaceOf(Voxel voxel) const {
        return model->subject.palette->entries[voxel.material()].surface;
    }
};

/// Makes scenes, and keeps what the next one can use again. For one thread at a time.
class SceneBuilder {
public:
    Result<Scene> build(const Subject& subject, const Stage& stage, const Progress& progress);

private:
    Result<Scene::Model> modelOf(const Subject& subject, const Progress& progress);

    VoxelTree::Cache cubes_;
    std::shared_ptr<const Scene::Model> model_;
    std::shared_ptr<const Panorama> panorama_;
};

} // namespace tuff::trace
