#include "engine/mesh/quad.hpp"

#include <algorithm>

namespace tuff {

std::array<QuadCorner, 4> QuadShape::corners() const {
    const FaceFrame frame = frameOf(face());
    Int3 origin = cellOfIndex(cell());
    origin[frame.axis] += frame.sign > 0 ? 1 : 0;
    const auto corner = [&](int endU, int endV) {
        Int3 position = origin;
        position[frame.u] += endU * width();
        position[frame.v] += endV * height();
        return QuadCorner{position, endU, endV, occlusion() >> (2 * endU + 4 * endV) & 3};
    };

    std::array result{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
    const int crossSign = frame.v == (frame.u + 1) % 3 ? 1 : -1;
    if (crossSign != frame.sign) {
        std::swap(result[1], result[3]);
    }
    if (result[0].occlusion + result[2].occlusion < result[1].occlusion + result[3].occlusion) {
        std::ranges::rotate(result, result.begin() + 1);
    }
    return result;
}

} // namespace tuff
