#pragma once

#include "engine/volume/voxel.hpp"

#include <glm/vec2.hpp>

#include <algorithm>
#include <vector>

namespace tuff {

/// A 2D array with a value for each pixel. Unlike in an Image, y counts from the bottom.
template <class T>
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<T> values;

    Raster() = default;
    Raster(int columns, int rows) : width(columns), height(rows), values(std::size_t{1} * columns * rows) {}

    T& operator()(int x, int y) { return values[x + std::size_t{1} * width * y]; }
    /// T() outside the plane.
    T at(int x, int y) const {
        return x >= 0 && y >= 0 && x < width && y < height ? values[x + std::size_t{1} * width * y] : T();
    }

    bool operator==(const Raster&) const = default;

    template <class Visit>
    void forEach(Visit visit) const {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                visit(x, y);
            }
        }
    }
};

/// A sprite's solid pixels as voxels, with air for the others.
using Cutout = Raster<Voxel>;

} // namespace tuff
