#include "engine/core/parallel.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/minecraft/region.hpp"
#include "tests/bench/stopwatch.hpp"

#include <malloc.h>
#include <zlib.h>

namespace tuff {
namespace {

/// A region of the first chunks of another, in the same slots.
Bytes firstChunksOf(const Bytes& region, std::size_t count) {
    Bytes part = region;
    const std::vector<minecraft::StoredColumn> columns = minecraft::listColumns(region).value();
    for (const minecraft::StoredColumn& column : std::span(columns).subspan(count)) {
        std::fill_n(part.begin() +
                        std::ptrdiff_t{4} * (column.place.x + minecraft::regionColumns * column.place.y),
                    4, 0);
    }
    return part;
}

/// Opens the region that TUFF_REGION names, or that share of its chunks, beside only inflating them on one
/// thread.
void openRegion(benchmark::State& state) {
    const char* name = std::getenv("TUFF_REGION");
    const Result<Bytes> whole = readFile(name ? name : "");
    if (!whole) {
        state.SkipWithError("TUFF_REGION names no file");
        return;
    }
    const Bytes file = firstChunksOf(*whole, minecraft::listColumns(*whole)->size() / state.range(0));
    const std::vector<minecraft::StoredColumn> columns = minecraft::listColumns(file).value();
    const FormatRegistry formats = builtinFormats();
    Progress progress;
    const auto open = [&] { return parseDocument(formats, Source("r.0.0.mca", file), progress).value(); };
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    // The first read fills the tables that all later ones share.
    benchmark::DoNotOptimize(open());
    {
        const double before = allocated();
        const LoadedDocument held = open();
        state.counters["memory_MB"] = (allocated() - before) / 1e6;
    }

    std::map<std::string, std::vector<double>> times;
    Bytes room(minecraft::largestColumn);
    while (state.KeepRunning()) {
        setThreadLimit(1);
        times["one_thread_ms"].push_back(secondsFor(open));
        setThreadLimit(0);
        times["open_ms"].push_back(secondsFor(open));
        times["libdeflate_ms"].push_back(secondsFor([&] {
            std::ranges::for_each(columns, [](const auto& column) {
                benchmark::DoNotOptimize(inflated(column.bytes, Wrapper::Zlib));
            });
        }));
        times["zlib_ms"].push_back(secondsFor([&] {
            for (const minecraft::StoredColumn& column : columns) {
                uLongf size = room.size();
                uncompress(room.data(), &size, column.bytes.data(), column.bytes.size());
            }
        }));
    }
    for (const auto& [key, seconds] : times) {
        state.counters[key] = medianOf(seconds) * 1000;
    }
}

BENCHMARK(openRegion)
    ->ArgName("part")
    ->Arg(1)
    ->Arg(10)
    ->Iterations(21)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
