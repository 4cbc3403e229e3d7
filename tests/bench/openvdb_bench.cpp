#include "engine/operations/operation.hpp"
#include "engine/volume/ray_cast.hpp"
#include "tests/bench/scenes.hpp"

#include <glm/geometric.hpp>
#include <openvdb/openvdb.h>
#include <openvdb/tools/LevelSetSphere.h>
#include <openvdb/tools/LevelSetUtil.h>
#include <openvdb/tools/Prune.h>
#include <openvdb/tools/RayIntersector.h>

#include <random>

// Both hold the same 32-bit voxels. Each figure is the median of five turns.
namespace tuff {
namespace {

using Grid = openvdb::Int32Grid;

template <class Own, class Theirs>
void race(benchmark::State& state, Own own, Theirs theirs) {
    std::vector<double> ownSeconds;
    std::vector<double> theirSeconds;
    std::array<double, 2> answers{};
    while (state.KeepRunning()) {
        for (int turn = 0; turn < 5; ++turn) {
            ownSeconds.push_back(secondsFor([&] { answers[0] = static_cast<double>(own()); }));
            theirSeconds.push_back(secondsFor([&] { answers[1] = static_cast<double>(theirs()); }));
        }
    }
    if (std::abs(answers[0] / answers[1] - 1) > 0.01) {
        state.SkipWithError(fmt::format("the answers differ: {} and {}", answers[0], answers[1]).c_str());
    }
    state.counters["tuff_ms"] = 1000 * medianOf(ownSeconds);
    state.counters["openvdb_ms"] = 1000 * medianOf(theirSeconds);
    state.counters["times_as_fast"] = medianOf(theirSeconds) / medianOf(ownSeconds);
}

/// With uniform leaves as tiles.
Grid::Ptr gridOf(const Volume& volume) {
    Grid::Ptr grid = Grid::create();
    Grid::Accessor cells = grid->getAccessor();
    forEachCell(volume.bounds(), [&](Int3 cell) {
        if (const Voxel voxel = volume.at(cell); voxel.solid()) {
            cells.setValue({cell.x, cell.y, cell.z}, static_cast<int>(voxel.bits()));
        }
    });
    openvdb::tools::prune(grid->tree());
    return grid;
}

/// OpenVDB's own way to a solid ball: a narrow band, on all cores, and its interior.
void sphereFill(benchmark::State& state) {
    const auto radius = static_cast<int>(state.range(0));
    const OperationRegistry operations = builtinOperations();
    race(
        state,
        [&] {
            Progress progress;
            const OperationCall call{"ellipsoid", {}, {{"start", Int3(-radius)}, {"end", Int3(radius - 1)}}};
            return runOperation(operations, call, Document::withVolume({}), progress)
                .value()
                .document.layers.front()
                ->asVolume()
                ->volume.solidCount();
        },
        [&] {
            const auto band = openvdb::tools::createLevelSetSphere<openvdb::FloatGrid>(
                static_cast<float>(radius), openvdb::Vec3f(0.5F), 1, 1.01F);
            return openvdb::tools::sdfInteriorMask(*band)->activeVoxelCount();
        });
}

void randomReads(benchmark::State& state) {
    const Volume cave = blueCave(256);
    const Grid::Ptr grid = gridOf(cave);
    std::mt19937 random(1);
    std::vector<Int3> cells(4'000'000);
    std::ranges::generate(cells, [&] { return Int3{random() % 256, random() % 256, random() % 256}; });
    race(
        state,
        [&] {
            std::uint64_t sum = 0;
            for (const Int3 cell : cells) {
                sum += cave.at(cell).bits();
            }
            return sum;
        },
        [&] {
            std::uint64_t sum = 0;
            const Grid::ConstUnsafeAccessor values = grid->getConstUnsafeAccessor();
            for (const Int3 cell : cells) {
                sum += static_cast<std::uint32_t>(values.getValue({cell.x, cell.y, cell.z}));
            }
            return sum;
        });
}

/// From the air of a cave to the first voxel. OpenVDB marches its hierarchy, and then steps through the
/// leaves.
void rayCasts(benchmark::State& state) {
    const Volume cave = blueCave(256);
    const Grid::Ptr grid = gridOf(cave);
    std::mt19937 random(2);
    std::uniform_real_distribution<double> place(0, 256);
    std::vector<Ray> rays;
    while (rays.size() < 200'000) {
        const Real3 from{place(random), place(random), place(random)};
        if (!cave.at(Int3(from)).solid()) {
            rays.push_back({from, glm::normalize(Real3{place(random), place(random), place(random)} - from)});
        }
    }
    openvdb::tools::VolumeRayIntersector<Grid> intersector(*grid);
    race(
        state,
        [&] {
            return std::ranges::count_if(rays, [&](const Ray& ray) {
                const std::optional<RayHit> hit = castRay(cave, ray);
                return hit && hit->voxel.solid();
            });
        },
        [&] {
            const Grid::ConstUnsafeAccessor values = grid->getConstUnsafeAccessor();
            return std::ranges::count_if(rays, [&](const Ray& own) {
                const openvdb::math::Ray<double> ray({own.origin.x, own.origin.y, own.origin.z},
                                                     {own.direction.x, own.direction.y, own.direction.z});
                double from = 0;
                double to = 0;
                for (const bool meets = intersector.setIndexRay(ray); meets && intersector.march(from, to);) {
                    openvdb::math::DDA<openvdb::math::Ray<double>> steps(ray, from, to);
                    do {
                        if (values.isValueOn(steps.voxel())) {
                            // Both fetch the voxel that they hit.
                            return values.getValue(steps.voxel()) != 0;
                        }
                    } while (steps.step());
                }
                return false;
            });
        });
}

BENCHMARK(sphereFill)->ArgName("radius")->Arg(32)->Arg(512)->Apply(once);
BENCHMARK(randomReads)->Apply(once);
BENCHMARK(rayCasts)->Apply(once);

} // namespace
} // namespace tuff
