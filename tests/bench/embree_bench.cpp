#include "engine/document/flatten.hpp"
#include "engine/formats/load.hpp"
#include "engine/mesh/volume_mesher.hpp"
#include "engine/trace/camera.hpp"
#include "engine/trace/sampler.hpp"
#include "tests/bench/scenes.hpp"

#include <embree3/rtcore.h>

#include <cstdlib>

// The path tracer's own traversal beside Embree's, on the rays of a picture. It uses one thread.
namespace tuff {
namespace {

/// Merged rectangles, in the geometry's units.
RTCScene embreeSceneOf(RTCDevice device, const FlatModel& model, const trace::Geometry& geometry) {
    Progress progress;
    std::vector<trace::Vector> corners;
    for (const std::vector<ChunkMesh> meshes =
             meshVolume(model.volume, {.occlusion = false}, progress).value();
         const ChunkMesh& mesh : meshes) {
        for (const Quad<Voxel>& quad : mesh.quads) {
            for (const QuadCorner& corner : quad.shape.corners()) {
                corners.push_back(geometry.toScene(Real3(mesh.chunk.origin() + corner.position) *
                                                   model.voxelSize.metres()));
            }
        }
    }
    RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    std::ranges::copy(corners, static_cast<trace::Vector*>(rtcSetNewGeometryBuffer(
                                   quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(trace::Vector),
                                   corners.size())));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof(unsigned), corners.size() / 4));
    std::iota(indices, indices + corners.size(), 0U);
    rtcCommitGeometry(quads);
    RTCScene scene = rtcNewScene(device);
    // Without this, light would leak between the rectangles.
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(scene, quads);
    rtcReleaseGeometry(quads);
    rtcCommitScene(scene);
    return scene;
}

/// From the camera, and from what that meets to the sun and onwards, for two bounces.
std::vector<trace::Ray> raysOfPicture(const trace::Scene& scene) {
    const WorldBox& box = scene.model->bounds;
    const glm::ivec2 size(240, 180);
    const trace::Camera camera({{}, "", box.centre(), 35, 30, 1.3 * glm::distance(box.min, box.max)}, size,
                               scene);
    std::vector<trace::Ray> rays;
    forEachCell({Int3(0), Int3(8, size)}, [&](Int3 place) {
        trace::Sampler sampler({place.y, place.z}, place.x);
        trace::Ray ray = camera.rayThrough(glm::vec2(place.y, place.z) + sampler.pair(), {});
        trace::Crossing crossing;
        for (int bounce = 0;
             bounce < 3 && scene.geometry().cross(rays.emplace_back(ray), trace::farAway, crossing);
             ++bounce) {
            const trace::FacePoint face = scene.geometry().faceOf(ray, crossing);
            ray = {face.point + face.normal * scene.geometry().epsilon(),
                   trace::Frame(face.normal).toWorld(trace::sampleCosineHemisphere(sampler.pair()))};
            if (const trace::Vector sun = scene.sky.sun().sample(sampler.pair()).direction;
                glm::dot(sun, face.normal) > 0) {
                rays.push_back({ray.origin, sun});
            }
        }
    });
    return rays;
}

void traversal(benchmark::State& state, const char* name) {
    const char* folder = std::getenv("TUFF_SAMPLES");
    Progress progress;
    const FormatRegistry formats = builtinFormats();
    const auto loaded = loadDocument(formats, Path(folder ? folder : "") / name, progress);
    if (!loaded) {
        state.SkipWithError("It is not in TUFF_SAMPLES");
        return;
    }
    const FlatModel model = flatten(loaded->document, progress).value();
    RTCDevice device = rtcNewDevice(nullptr);
    while (state.KeepRunning()) {
        std::optional<trace::Scene> scene;
        RTCScene theirs = nullptr;
        const trace::Subject subject{{{.volume = model.volume, .placement = {.voxelSize = model.voxelSize}}}};
        state.counters["build_ms"] =
            1000 * secondsFor([&] { scene = trace::SceneBuilder().build(subject, {}, progress).value(); });
        state.counters["embree_build_ms"] =
            1000 * secondsFor([&] { theirs = embreeSceneOf(device, model, scene->geometry()); });

        const std::vector<trace::Ray> rays = raysOfPicture(*scene);
        const auto time = [&](const std::string& who, auto meets) {
            std::ptrdiff_t hits = 0;
            const auto count = static_cast<double>(rays.size());
            state.counters[who + "ray_ns"] =
                1e9 * secondsFor([&] { hits = std::ranges::count_if(rays, meets); }) / count;
            state.counters[who + "hits"] = static_cast<double>(hits) / count;
        };
        time("", [&](const trace::Ray& ray) {
            trace::Crossing crossing;
            return scene->geometry().cross(ray, trace::farAway, crossing);
        });
        time("embree_", [&](const trace::Ray& ray) {
            RTCIntersectContext context;
            rtcInitIntersectContext(&context);
            const auto [from, towards] = ray;
            RTCRayHit query{
                {from.x, from.y, from.z, 0, towards.x, towards.y, towards.z, 0, trace::farAway, ~0U}};
            rtcIntersect1(theirs, &context, &query);
            return query.ray.tfar < trace::farAway;
        });
        rtcReleaseScene(theirs);
    }
    rtcReleaseDevice(device);
}

BENCHMARK_CAPTURE(traversal, monu7, "monu7.vox")->Apply(once);
BENCHMARK_CAPTURE(traversal, nature, "nature.vox")->Apply(once);
BENCHMARK_CAPTURE(traversal, map, "untitled.vxl")->Apply(once);

} // namespace
} // namespace tuff
