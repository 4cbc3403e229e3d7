#pragma once

#include <benchmark/benchmark.h>

#include <chrono>

namespace tuff {

template <class Work>
double secondsFor(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace tuff
