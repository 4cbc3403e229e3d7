#pragma once

#include <array>
#include <cstdint>
#include <vector>

// The definition of the Blue and Mag caves, one voxel at a time and with none of the engine's code. It is the
// tests' right answer and the benchmark's baseline. Coordinates are Voxlap's: u right, v forward and w down.
namespace tuff::test {

struct PlainCaveOptions {
    bool mag = false;
    int size = 64;
    std::uint64_t seed = 7;
    int seedCount = 128;
    float airRatio = 0.5F;
    float anisotropy = 1;
    int octaves = 3;
    float amplitude = 0.15F;

    static PlainCaveOptions blue(int size) { return {false, size}; }
    static PlainCaveOptions magenta(int size) { return {true, size, 7, 128, 0.4F, 1.5F, 4, 0.25F}; }
};

inline constexpr int plainCaveHeight = 256;

/// 0x80RRGGBB for rock and 0 for air, at (v * size + u) * 256 + w.
std::vector<std::uint32_t> plainCave(const PlainCaveOptions& options);

} // namespace tuff::test
