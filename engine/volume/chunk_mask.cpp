#include "engine/volume/chunk_mask.hpp"

namespace tuff {

Box ChunkMask::bounds() const {
    std::array<std::uint16_t, 3> used{};
    for (int z = 0; z < chunkEdge; ++z) {
        for (int y = 0; y < chunkEdge; ++y) {
            const std::uint16_t bits = row(y, z);
            const unsigned present = bits != 0 ? 1 : 0;
            used[0] |= bits;
            used[1] |= static_cast<std::uint16_t>(present << y);
            used[2] |= static_cast<std::uint16_t>(present << z);
        }
    }
    Box box;
    for (int axis = 0; axis < 3 && used[0] != 0; ++axis) {
        box.min[axis] = std::countr_zero(used[axis]);
        box.max[axis] = chunkEdge - std::countl_zero(used[axis]);
    }
    return box;
}

} // namespace tuff
