#include "ui/recording/frame_source.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/trace/film/develop.hpp"
#include "engine/trace/picture.hpp"
#include "ui/recording/stage_camera.hpp"
#include "ui/render/scene_renderer.hpp"

#include <map>

namespace tuff {
namespace {

/// A turntable is shot by turning the camera and the light the other way.
struct Setup {
    std::vector<PlacedVolume> volumes;
    View view;
    Stage stage;

    static Setup of(const Recording& recording, const Shot& shot) {
        const Document& document = recording.document;
        Setup setup{
            recording.shown(recording.clip ? documentAt(document, **recording.clip, shot.time) : document),
            recording.scene.view, recording.stage};
        const glm::dmat3 turn = rotationAbout({0, 1, 0}, -shot.turn);
        setup.view.axes = turn * setup.view.axes;
        setup.stage.sunAzimuth -= shot.turn;
        setup.stage.skyRotation -= shot.turn;
        if (setup.stage.focus) {
            setup.stage.focus = AffineMap::about(setup.view.target, turn)(*setup.stage.focus);
        }
        return setup;
    }
};

/// Meshes each volume in full detail when it first shows.
class RasterFrames : public FrameSource {
public:
    explicit RasterFrames(const Recording& recording) : recording_(recording) {}

    Result<Image> draw(const Shot& shot, Progress& progress) override {
        Setup setup = Setup::of(recording_, shot);
        Scene scene = recording_.scene;
        scene.view = setup.view;
        scene.lighting = Lighting::of(setup.stage);
        scene.volumes = std::move(setup.volumes);
        for (PlacedVolume& placed : scene.volumes) {
            TUFF_TRY(mesh, placed.owner == LayerId::None ? placed.owner : meshOf(placed.volume, progress));
            placed.owner = mesh;
        }
        TUFF_CHECK(progress.status());
        return renderer_.renderToImage(scene);
    }
    Result<HalfImage> drawLight(const Shot&, Progress&) override {
        return fail("only a traced picture has linear light");
    }

private:
    Result<LayerId> meshOf(const Volume& volume, Progress& progress) {
        const LayerId unused{static_cast<std::uint32_t>(meshes_.size() + 1)};
        const auto [known, isNew] =
            meshes_.try_emplace({volume.root().identity(), volume.level()}, unused, volume);
        if (isNew) {
            const MaterialSet transparent = recording_.scene.palette->transparentMaterials();
            TUFF_TRY(meshes, meshVolume(volume, {.transparent = transparent}, progress));
            std::vector<MeshUpdate> updates{{.layer = unused}};
            updates.front().chunks[0] = std::move(meshes);
            resources_.tiles.apply(std::move(updates), transparent);
        }
        return known->second.first;
    }

    const Recording& recording_;
    RenderResources resources_;
    SceneRenderer renderer_{resources_};
    /// By a volume's root, the id of its meshes, and the volume that keeps that root alive.
    std::map<std::pair<std::uint64_t, int>, std::pair<LayerId, Volume>> meshes_;
};

class TracedFrames : public FrameSource {
public:
    TracedFrames(const Recording& recording, const WorldBox& room)
        : recording_(recording), room_(room), restLevel_(recording.restLevel) {
        if (const WorldBox rest =
                recording.clip ? tightBoundsOf(recording.shown(recording.document)) : WorldBox();
            !rest.empty()) {
            restLevel_ = rest.min.y;
        }
    }

    std::size_t stepsPerFrame() const override { return trace::stepsOfPicture(recording_.stage); }
    Result<Image> draw(const Shot& shot, Progress& progress) override {
        return drawLight(shot, progress).map([&](const HalfImage& light) {
            return trace::develop(light, recording_.stage);
        });
    }
    Result<HalfImage> drawLight(const Shot& shot, Progress& progress) override {
        const Setup setup = Setup::of(recording_, shot);
        TUFF_TRY(scene, scenes_.build({setup.volumes, recording_.document.palette, room_, restLevel_},
                                      setup.stage, progress));
        return trace::tracePicture(scene, stageCameraOf(setup.view, setup.stage.lens()), progress);
    }

private:
    const Recording& recording_;
    WorldBox room_;
    std::optional<double> restLevel_;
    trace::SceneBuilder scenes_;
};

} // namespace

Result<std::unique_ptr<FrameSource>> frameSourceOf(const Recording& recording, const Progress& progress) {
    if (!recording.traced) {
        return std::make_unique<RasterFrames>(recording);
    }
    TUFF_TRY(room,
             recording.clip ? boundsOfClip(recording.document, **recording.clip, progress) : WorldBox());
    return std::make_unique<TracedFrames>(recording, room);
}

} // namespace tuff
