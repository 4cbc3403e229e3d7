#pragma once

#include "engine/volume/volume_writer.hpp"

#include <random>

namespace tuff::test {

/// A solid box in which no two chunks are alike.
inline Volume noise(const Box& box, unsigned seed = 1, unsigned colours = 5) {
    std::mt19937 random(seed);
    VolumeWriter writer;
    forEachCell(
        box, [&](Int3 cell) { writer.set(cell, Voxel(1, {static_cast<std::uint8_t>(random() % colours)})); });
    return writer.commit();
}

} // namespace tuff::test
