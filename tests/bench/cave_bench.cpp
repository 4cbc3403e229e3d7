#include "engine/field/instruction_set.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/caves.hpp"

namespace tuff {
namespace {

/// The whole of `generate`, to a finished layer with its start point, on all cores. The baseline is the plain
/// definition on one, to a plain array.
void cave(benchmark::State& state) {
    const auto options =
        state.range(0) == 0 ? test::PlainCaveOptions::blue(256) : test::PlainCaveOptions::magenta(256);
    useInstructionSet(static_cast<InstructionSet>(state.range(1)));
    std::vector<double> plain;
    std::vector<double> real;
    std::vector<std::uint32_t> expected;
    while (state.KeepRunning()) {
        plain.push_back(secondsFor([&] { expected = test::plainCave(options); }));
        for (int run = 0; run < 7; ++run) {
            Volume volume;
            real.push_back(secondsFor([&] { volume = test::caveOf(options); }));
            if (run == 0 && test::inScanOrder(volume, options.size) != expected) {
                state.SkipWithError("the voxels differ");
            }
        }
    }

    constexpr std::array names{"portable", "SSE4", "AVX2", "AVX-512"};
    state.SetLabel(std::string(options.mag ? "Mag, " : "Blue, ") +
                   names[static_cast<int>(instructionSetInUse())]);
    state.counters["plain_ms"] = medianOf(plain) * 1000;
    state.counters["tuff_ms"] = medianOf(real) * 1000;
    state.counters["times_as_fast"] = medianOf(plain) / medianOf(real);
    useInstructionSet(bestInstructionSet());
}

BENCHMARK(cave)
    ->ArgNames({"mag", "instructions"})
    ->ArgsProduct({{0, 1}, {3, 2, 1}})
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
