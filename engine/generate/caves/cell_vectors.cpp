#include "engine/generate/caves/cell_vectors.hpp"

#include "engine/field/instruction_set.hpp"
#include "engine/field/noise.hpp"

// Highway reads this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/generate/caves/cell_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tuff::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, blockEdge> reals;
constexpr hn::RebindToSigned<decltype(reals)> integers;
constexpr int lanes = static_cast<int>(hn::MaxLanes(reals));
constexpr int sliceSize = blockEdge * blockEdge;
using Reals = hn::Vec<decltype(reals)>;

void leastSquares(const std::vector<glm::vec3>& sites, float anisotropy, const LatticeAxes& axes,
                  Samples<float>& out) {
    for (int z = 0; z < axes.size.z; ++z) {
        std::fill_n(out.row(0, z), axes.size.y * blockEdge, HUGE_VALF);
    }
    for (const glm::vec3 site : sites) {
        std::array<float, blockEdge> squaresY{};
        for (int y = 0; y < blockEdge; ++y) {
            const float offset = (axes.at[1][y] - site.y) * anisotropy;
            squaresY[y] = offset * offset;
        }
        for (int x = 0; x < blockEdge; x += lanes) {
            const Reals offsetX = hn::Load(reals, &axes.at[0][x]) - hn::Set(reals, site.x);
            for (int z = 0; z < axes.size.z; ++z) {
                const float offsetZ = axes.at[2][z] - site.z;
                const Reals level = offsetX * offsetX + hn::Set(reals, offsetZ * offsetZ);
                for (int y = 0; y < axes.size.y; ++y) {
                    float* least = out.row(y, z) + x;
                    hn::Store(hn::Min(hn::Load(reals, least), level + hn::Set(reals, squaresY[y])), reals,
                              least);
                }
            }
        }
    }
}

void measure(const Sites& sites, const LatticeAxes& axes, float closeness, SiteDistances& out) {
    leastSquares(sites.air, sites.anisotropy, axes, out.air);
    leastSquares(sites.rock, sites.anisotropy, axes, out.rock);
    for (int z = 0; closeness > 0 && z < axes.size.z; ++z) {
        unsigned close = 0;
        for (int i = z * sliceSize; i < z * sliceSize + axes.size.y * blockEdge; i += lanes) {
            const Reals air = hn::Sqrt(hn::Load(reals, &out.air.values[i]));
            const Reals rock = hn::Sqrt(hn::Load(reals, &out.rock.values[i]));
            hn::Store(air, reals, &out.air.values[i]);
            hn::Store(rock, reals, &out.rock.values[i]);
            // Far from both sites, rounding counts too.
            const Reals limit = hn::Set(reals, closeness) + hn::Min(air, rock) * hn::Set(reals, 1e-6F);
            close |= (hn::AllFalse(reals, hn::Abs(air - rock) <= limit) ? 0U : 1U)
                     << (i / blockEdge % blockEdge);
        }
        out.close[z] = static_cast<std::uint16_t>(close);
    }
}

HWY_INLINE Reals inMetres(Reals cells, float cell) {
    return hn::Min(hn::Max(cells * hn::Set(reals, cell), hn::Set(reals, -densityLimit)),
                   hn::Set(reals, densityLimit));
}

void rough(const SiteDistances& distances, WallNoise wall, float cell, Int3 size, Samples<float>& noise) {
    for (int z = 0; z < size.z; ++z) {
        for (int i = z * sliceSize; i < z * sliceSize + size.y * blockEdge; i += lanes) {
            const Reals shift = hn::Load(reals, &noise.values[i]) / hn::Set(reals, wall.weights) *
                                hn::Set(reals, wall.amplitude) * hn::Set(reals, 8);
            const Reals air = hn::Load(reals, &distances.air.values[i]) + shift;
            hn::Store(inMetres(hn::Load(reals, &distances.rock.values[i]) - air, cell), reals,
                      &noise.values[i]);
        }
    }
}

void plain(const SiteDistances& squares, float cell, Int3 size, Samples<float>& out) {
    for (int z = 0; z < size.z; ++z) {
        for (int i = z * sliceSize; i < z * sliceSize + size.y * blockEdge; i += lanes) {
            const Reals air = hn::Load(reals, &squares.air.values[i]);
            const Reals rock = hn::Load(reals, &squares.rock.values[i]);
            const Reals density = inMetres(hn::Sqrt(rock) - hn::Sqrt(air), cell);
            // Squares that differ may have the same root.
            hn::Store(hn::IfThenElse(air < rock, hn::Max(density, hn::Set(reals, 1e-9F)), density), reals,
                      &out.values[i]);
        }
    }
}

template <int byte>
HWY_INLINE hn::Vec<decltype(integers)> mixedChannel(VoxelBits from, VoxelBits to, Reals amount) {
    const Reals start = hn::Set(reals, static_cast<float>(from >> 8 * byte & 255));
    const Reals mixed = start + amount * (hn::Set(reals, static_cast<float>(to >> 8 * byte & 255)) - start);
    return hn::ShiftLeft<8 * byte>(hn::ConvertTo(integers, mixed + hn::Set(reals, justBelowHalf)));
}

void blend(const SiteDistances& distances, VoxelBits deep, VoxelBits wall, Int3 size,
           Samples<VoxelBits>& out) {
    const auto material = hn::Set(integers, static_cast<std::int32_t>(deep & 0xFF000000));
    for (int z = 0; z < size.z; ++z) {
        for (int i = z * sliceSize; i < z * sliceSize + size.y * blockEdge; i += lanes) {
            const Reals depth = hn::Abs(hn::Load(reals, &distances.air.values[i]) -
                                        hn::Load(reals, &distances.rock.values[i]));
            const Reals amount = hn::Max(hn::Set(reals, 1) - depth * hn::Set(reals, 0.25F), hn::Zero(reals));
            hn::Store(material | mixedChannel<0>(deep, wall, amount) | mixedChannel<1>(deep, wall, amount) |
                          mixedChannel<2>(deep, wall, amount),
                      integers, reinterpret_cast<std::int32_t*>(&out.values[i]));
        }
    }
}

} // namespace
} // namespace tuff::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tuff {

void measureSites(const Sites& sites, const LatticeAxes& axes, float closeness, SiteDistances& out) {
    TUFF_VECTOR_VERSION(measure)(sites, axes, closeness, out);
}

void roughDensity(const SiteDistances& distances, WallNoise wall, float cell, Int3 size,
                  Samples<float>& noise) {
    TUFF_VECTOR_VERSION(rough)(distances, wall, cell, size, noise);
}

void plainDensity(const SiteDistances& squares, float cell, Int3 size, Samples<float>& out) {
    TUFF_VECTOR_VERSION(plain)(squares, cell, size, out);
}

void blendAtWalls(const SiteDistances& distances, VoxelBits deep, VoxelBits wall, Int3 size,
                  Samples<VoxelBits>& out) {
    TUFF_VECTOR_VERSION(blend)(distances, deep, wall, size, out);
}

} // namespace tuff
#endif
