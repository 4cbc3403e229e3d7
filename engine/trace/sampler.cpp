#include "engine/trace/sampler.hpp"

#include <memory>

namespace tuff::trace {
namespace {

/// Flips each bit by a hash of the bits above it.
std::uint32_t owenScrambled(std::uint32_t value, int bits, std::uint32_t seed) {
    std::uint32_t flips = 0;
    for (int bit = 0; bit < bits; ++bit) {
        flips |= (Sampler::mixBits(Sampler::mixBits(seed) ^ (value | 1U << bits) >> (bit + 1)) & 1) << bit;
    }
    return value ^ flips;
}

/// The first two dimensions of Sobol's sequence.
glm::uvec2 sobolPoint(std::uint32_t index, int bits) {
    glm::uvec2 point(0);
    for (glm::uvec2 direction(1U << (bits - 1)); index != 0; index >>= 1) {
        point ^= direction * (index & 1);
        direction = {direction.x >> 1, direction.y ^ direction.y >> 1};
    }
    return point;
}

} // namespace

const Sampler::Table& Sampler::sobolTable() {
    static const auto table = [] {
        constexpr int bits = 10;
        static_assert(1 << bits == tableLength);
        auto made = std::make_unique<Table>();
        for (std::uint32_t index = 0; index < tableLength; ++index) {
            for (std::uint32_t pair = 0; pair < tableDimensions; ++pair) {
                const glm::uvec2 point = sobolPoint(owenScrambled(index, bits, 3 * pair + 1), bits);
                for (int axis = 0; axis < 2; ++axis) {
                    const std::uint32_t seed = 3 * pair + 2 + axis;
                    (*made)[index][pair][axis] = owenScrambled(point[axis], bits, seed) << (32 - bits) |
                                                 mixBits(index * 256 + seed) >> bits;
                }
            }
        }
        return made;
    }();
    return *table;
}

} // namespace tuff::trace
