#include "engine/storage/journal/journal_file.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/operations.hpp"

#include <unistd.h>

namespace tuff {
namespace {

struct Journalled {
    Path path;
    Document document;

    std::unique_ptr<JournalWriter> writer;
    double wholeSeconds = 0;
    std::uintmax_t wholeBytes = 0;
    std::vector<double> seconds;

    Journalled(const Volume& volume, const char* name)
        : path(std::filesystem::temp_directory_path() / fmt::format("tuff-bench-{}-{}", ::getpid(), name)),
          document(Document::withVolume(volume)) {
        Progress progress;
        wholeSeconds =
            secondsFor([&] { writer = JournalWriter::create(path, {document}, progress).value(); });
        wholeBytes = std::filesystem::file_size(path);
    }
    Journalled(const Journalled&) = delete;
    Journalled& operator=(const Journalled&) = delete;
    ~Journalled() { ::unlink(path.c_str()); }

    void stroke(Int3 from, std::uint8_t shade) {
        document = test::apply(document, "brush",
                               {{"points", std::vector{from, from + Int3(12, 0, 5)}},
                                {"size", test::whole(4)},
                                {"mode", test::word("paint")},
                                {"colour", Rgb{shade, 0, 255}}})
                       .value();
        Progress progress;
        seconds.push_back(secondsFor([&] { TUFF_ASSERT(writer->append({document}, progress)); }));
    }

    double medianMilliseconds() const { return medianOf(seconds) * 1000; }
    double kilobytesPerStroke() const {
        return static_cast<double>(std::filesystem::file_size(path) - wholeBytes) /
               static_cast<double>(seconds.size()) / 1000;
    }
};

/// The same strokes, in turn, in a 1024 x 256 x 1024 cave and in a 64³ piece cut from it. Each is timed from
/// the commit to the end of the sync.
void journalStroke(benchmark::State& state) {
    const Volume cave = test::caveOf(test::PlainCaveOptions::blue(1024));
    const Box piece{Int3(64), Int3(128)};
    Journalled large(cave, "large");
    Journalled small(inside(cave, Selection(piece), {}).value(), "small");
    for (int step = 0; state.KeepRunning(); ++step) {
        const Int3 from = piece.min + 4 + Int3(step * 7 % 40, step * 11 % 56, step * 13 % 48);
        small.stroke(from, static_cast<std::uint8_t>(step));
        large.stroke(from, static_cast<std::uint8_t>(step));
    }
    state.counters["small_ms"] = small.medianMilliseconds();
    state.counters["large_ms"] = large.medianMilliseconds();
    state.counters["large_to_small"] = large.medianMilliseconds() / small.medianMilliseconds();
    state.counters["small_kB"] = small.kilobytesPerStroke();
    state.counters["large_kB"] = large.kilobytesPerStroke();
    state.counters["whole_cave_ms"] = large.wholeSeconds * 1000;
    state.counters["whole_cave_MB"] = static_cast<double>(large.wholeBytes) / 1e6;
}

BENCHMARK(journalStroke)->Iterations(200)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
