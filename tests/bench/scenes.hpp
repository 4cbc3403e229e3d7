#pragma once

#include "engine/formats/load.hpp"
#include "engine/volume/node_memory.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/caves.hpp"

#include <cstdlib>
#include <unordered_set>

// The large scenes that several benchmarks use.
namespace tuff {

/// 256 voxels tall, with as many sites to the square metre at any size.
inline Volume blueCave(int size) {
    return test::caveOf("cave-blue", {{"size", std::int64_t{size}},
                                      {"seed_count", std::int64_t{128} * size * size / 256 / 256}});
}

/// The one that the caves' reference describes at that size.
inline Volume largeBlueCave() {
    return test::caveOf(test::PlainCaveOptions::blue(1024));
}

/// A map in the folder that TUFF_SAMPLES names. Empty, and the benchmark is skipped, if there is none.
inline Path mapFile(benchmark::State& state, const char* name) {
    const char* folder = std::getenv("TUFF_SAMPLES");
    if (Path file = Path(folder ? folder : "") / name; folder && std::filesystem::exists(file)) {
        return file;
    }
    state.SkipWithError(fmt::format("TUFF_SAMPLES names no folder with {}", name).c_str());
    return {};
}

inline Document loaded(const Path& file) {
    Progress progress;
    return loadDocument(builtinFormats(), file, progress).value().document;
}

/// Of its distinct nodes, with what the allocator and the pool's table add to each.
inline double bytesAtRest(const Volume& volume) {
    constexpr double bookkeeping = 16 + 16;
    std::unordered_set<std::uint64_t> seen;
    double bytes = 0;
    walk(volume, [&](const Node& node, NodePlace) {
        const bool isNew = !node.isUniform() && seen.insert(node.identity()).second;
        bytes += isNew ? static_cast<double>(ownBytes(node)) + bookkeeping : 0;
        return isNew;
    });
    return bytes;
}

/// One run, in milliseconds, whose own figures are its counters.
inline void once(benchmark::internal::Benchmark* one) {
    one->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

} // namespace tuff
