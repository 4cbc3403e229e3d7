#include "engine/sprite/sheets/likeness.hpp"

#include <map>

namespace tuff {

double mismatchOf(Voxel a, Voxel b) {
    constexpr int unlikeChannels = 96;
    if (a.solid() != b.solid()) {
        return 1;
    }
    const Rgb one = a.colour();
    const Rgb other = b.colour();
    const int apart =
        std::max({std::abs(one.r - other.r), std::abs(one.g - other.g), std::abs(one.b - other.b)});
    return 0.7 * std::min(apart, unlikeChannels) / unlikeChannels;
}

double meanMismatchOf(const Cutout& a, const Cutout& b) {
    double sum = 0;
    int compared = 0;
    a.forEach([&](int x, int y) {
        sum += mismatchOf(a.at(x, y), b.at(x, y));
        compared += a.at(x, y).solid() || b.at(x, y).solid() ? 1 : 0;
    });
    return compared == 0 ? 1 : sum / compared;
}

bool haveLikeColours(const Cutout& a, const Cutout& b) {
    constexpr std::uint32_t coarseBits = 0xC0C0C0;
    std::map<std::uint32_t, int> surplus;
    int all = 0;
    for (const auto& [drawing, sign] : {std::pair(&a, 1), {&b, -1}}) {
        for (const Voxel voxel : drawing->values) {
            surplus[voxel.bits() & coarseBits] += voxel.solid() ? sign : 0;
            all += voxel.solid() ? 1 : 0;
        }
    }
    int unmatched = 0;
    for (const auto& [colour, count] : surplus) {
        unmatched += std::abs(count);
    }
    return 3 * unmatched < all;
}

} // namespace tuff
