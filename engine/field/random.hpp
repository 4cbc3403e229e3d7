#pragma once

#include <cstdint>

namespace tuff {

/// A stream of random numbers that can be read at any position: SplitMix64 without its first output.
struct RandomStream {
    static constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15;

    std::uint64_t key = 0;

    constexpr std::uint64_t bits(std::uint64_t position) const {
        std::uint64_t mixed = key + (position + 2) * gamma;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }
    /// A uniform number from 0 up to, but not including, 1.
    constexpr float unit(std::uint64_t position) const {
        return static_cast<float>(bits(position) >> 40) / (1 << 24);
    }
    /// A stream of its own for each number.
    constexpr RandomStream branch(std::int64_t number) const {
        return {bits(static_cast<std::uint64_t>(number))};
    }
};

} // namespace tuff
