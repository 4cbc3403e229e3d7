#include "engine/core/parallel.hpp"

#ifdef TUFF_PLAIN_THREADS
#include <future>
#else
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <optional>
#endif

namespace tuff {

#ifdef TUFF_PLAIN_THREADS

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto share = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::future<void> helper = std::async(count > 1 ? std::launch::async : std::launch::deferred, share);
    share();
    helper.get();
}

void setThreadLimit(int) {}

#else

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

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) {
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
}

#endif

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

} // namespace tuff
