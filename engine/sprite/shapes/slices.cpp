#include "engine/sprite/shapes/slices.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/sprite/cutout.hpp"

namespace tuff {

DeferredVolume stackSlices(std::vector<Cutout> slices) {
    const Int3 size(slices.front().width, slices.size(), slices.front().height);
    std::uint64_t voxels = 0;
    for (const Cutout& slice : slices) {
        voxels += solidCountOf(slice);
    }
    return DeferredVolume::ofCells({Int3(0), size}, voxels, [size, stack = std::move(slices)](Int3 cell) {
        return stack[cell.y].at(cell.x, size.z - 1 - cell.z);
    });
}

Result<Image> drawSlices(const Volume& volume, Progress& progress) {
    // Many programs open nothing wider.
    constexpr int widest = 16'384;
    const Box box = volume.bounds();
    const Int3 size = box.size();
    if (volume.empty()) {
        return fail("there are no voxels to draw");
    }
    const int columns = std::clamp(widest / size.x, 1, size.y);
    const int rows = (size.y + columns - 1) / columns;
    if (1.0 * columns * size.x * rows * size.z > mostPixels) {
        return fail(
            "the slices of {} × {} × {} voxels would have more than {} pixels; crop or scale the model",
            size.x, size.y, size.z, groupDigits(mostPixels));
    }
    Image image{columns * size.x, rows * size.z};
    image.pixels.resize(std::size_t{1} * image.width * image.height, {{}, 0});
    TUFF_CHECK(parallelFor("Slicing", size.y, progress, [&](std::size_t index) {
        const auto level = static_cast<int>(index);
        std::vector<Voxel> slice(std::size_t{1} * size.x * size.z);
        volume.read(box.slab(1, box.min.y + level, box.min.y + level + 1), slice);
        for (int i = 0; i < std::ssize(slice); ++i) {
            if (slice[i].solid()) {
                image.pixels[level % columns * size.x + i % size.x +
                             (level / columns * size.z + i / size.x) * image.width] = {slice[i].colour()};
            }
        }
    }));
    return image;
}

} // namespace tuff
