#include "engine/generate/fill.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/worlds.hpp"

namespace tuff {
namespace {

/// A square of hills at the top of a box of that height, which is rock below them. Both runs start from a new
/// field. The baseline is the same field and the same filler, with no box proven.
void landscape(benchmark::State& state) {
    const WorldRecipe recipe =
        parseRecipe(fmt::format("width = {0}\ndepth = {0}\n[[stratum]]\ngenerator = 'surface'\nheight = {1}\n"
                                "bedrock = {2}",
                                state.range(0), state.range(1), state.range(1) - 32))
            .value();
    std::vector<double> every;
    std::vector<double> proven;
    const auto fill = [&](bool proves, std::vector<double>& seconds) {
        Volume voxels;
        seconds.push_back(secondsFor([&] {
            const std::shared_ptr<const World> world = test::worldOf(recipe);
            const StratumLayout& stratum = world->layout().strata.front();
            const test::Unproven unproven(world->ground());
            Progress progress;
            voxels = fillFromField(proves ? world->ground() : unproven, stratum.cells, stratum.site.voxelSize,
                                   {}, progress)
                         .value();
        }));
        return voxels;
    };
    while (state.KeepRunning()) {
        // Neither run finds the other's nodes in the pool.
        fill(true, proven);
        const Volume sampled = fill(false, every);
        if (std::vector<double> unused; sampled != fill(true, unused)) {
            state.SkipWithError("the voxels differ");
        }
    }
    state.counters["every_voxel_ms"] = medianOf(every) * 1000;
    state.counters["tuff_ms"] = medianOf(proven) * 1000;
    state.counters["times_as_fast"] = medianOf(every) / medianOf(proven);
}

void shippedWorld(benchmark::State& state) {
    const ShippedWorld& world = shippedWorlds()[state.range(0)];
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(test::documentOf(parseRecipe(world.text).value()));
    }
    state.SetLabel(world.name);
}

BENCHMARK(landscape)
    ->ArgNames({"side", "height"})
    ->Args({256, 32})
    ->Args({256, 64})
    ->Args({256, 128})
    ->Args({256, 256})
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(shippedWorld)->DenseRange(0, 2)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
