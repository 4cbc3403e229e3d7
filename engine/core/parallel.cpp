#include "tuff/core/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <optional>

namespace tuff {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t fewItems = 1024;
    if (count == 0) {
        return;
    }
    // A single item is not worth starting the pool for.
    if (count == 1) {
        work(0);
    } else if (count <= fewItems) {
        // Few items are large and uneven, so each is handed out by itself.
        tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
    } else {
        tbb::parallel_for(std::size_t{0}, count, work);
    }
}

Status parallelFor(const char* stage, std::size_t count, Progress& progress,
                   const std::function<void(std::size_t)>& work) {
    progress.start(stage, count);
    parallelFor(count, [&](std::size_t index) {
        if (!progress.cancelled()) {
            work(index);
            progress.advance();
        }
    });
    return progress.status();
}

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) {
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
}

} // namespace tuff
