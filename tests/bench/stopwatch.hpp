#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

namespace tuff {

inline double medianOf(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

template <class Work>
double secondsFor(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace tuff
