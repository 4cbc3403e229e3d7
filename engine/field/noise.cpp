#include "engine/field/noise.hpp"

#include <cmath>
#include <numeric>

namespace tuff {
namespace {

using Gradient = std::array<std::int8_t, 3>;

constexpr std::array<Gradient, 16> gradients{{{1, 1, 0},
                                              {-1, 1, 0},
                                              {1, -1, 0},
                                              {-1, -1, 0},
                                              {1, 0, 1},
                                              {-1, 0, 1},
                                              {1, 0, -1},
                                              {-1, 0, -1},
                                              {0, 1, 1},
                                              {0, -1, 1},
                                              {0, 1, -1},
                                              {0, -1, -1},
                                              {1, 1, 0},
                                              {0, -1, 1},
                                              {-1, 1, 0},
                                              {0, -1, -1}}};

} // namespace

Noise::Noise(RandomStream stream) {
    auto& order = tables_.permutation;
    std::iota(order.begin(), order.begin() + 256, 0);
    for (std::uint64_t i = 0; i < 255; ++i) {
        std::swap(order[255 - i], order[stream.bits(i) % (256 - i)]);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        order[i] = order[i % 256];
        const Gradient& gradient = gradients[order[i] % 16];
        tables_.gradients[i] = (gradient[0] & 255) | (gradient[1] & 255) << 8 | (gradient[2] & 255) << 16;
    }
}

float Noise::at(float p, float q, float r) const {
    const glm::vec3 whole = glm::floor(glm::vec3(p, q, r));
    const glm::vec3 part = glm::vec3(p, q, r) - whole;
    const glm::vec3 fade = part * part * part * (part * (part * 6.0F - 15.0F) + 10.0F);
    const Int3 cell(Long3(whole) & std::int64_t{255});
    const auto& order = tables_.permutation;

    std::array<float, 8> values{};
    for (int i = 0; i < 8; ++i) {
        const Int3 corner(i & 1, i >> 1 & 1, i >> 2);
        const Int3 at = cell + corner;
        const Gradient& gradient = gradients[order[order[order[at.x] + at.y] + at.z] % 16];
        const glm::vec3 terms = glm::vec3(gradient[0], gradient[1], gradient[2]) * (part - glm::vec3(corner));
        values[i] = terms.x + terms.y + terms.z;
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (int i = 0; i < 4 >> axis; ++i) {
            values[i] = values[2 * i] + fade[axis] * (values[2 * i + 1] - values[2 * i]);
        }
    }
    return values[0];
}

float Noise::layers(const LatticeAxes& axes, float frequency, int count, const RowSet& rows,
                    Samples<float>& sum) const {
    for (int z = 0; z < axes.size.z; ++z) {
        std::fill_n(sum.row(0, z), axes.size.y * blockEdge, 0.0F);
    }
    float weights = 0;
    for (int layer = 0; layer < count; ++layer) {
        const auto scale = static_cast<float>(1 << layer);
        add(axes, glm::vec3(frequency * scale), 1 / scale, rows, sum);
        weights += 1 / scale;
    }
    return weights;
}

} // namespace tuff
