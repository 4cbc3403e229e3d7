#include "engine/field/instruction_set.hpp"
#include "engine/field/noise.hpp"

// Highway reads this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/field/noise_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tuff::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, blockEdge> reals;
constexpr hn::RebindToSigned<decltype(reals)> integers;
constexpr int lanes = static_cast<int>(hn::MaxLanes(reals));
using Reals = hn::Vec<decltype(reals)>;
using Integers = hn::Vec<decltype(integers)>;

/// The coordinates along one axis, split at the noise's lattice.
struct alignas(64) SplitAxis {
    std::array<std::int32_t, blockEdge> cell;
    std::array<float, blockEdge> part;
    std::array<float, blockEdge> fade;

    /// One past the last coordinate in the same cell.
    int endOfRun(int start, int count) const {
        int end = start + 1;
        while (end < count && cell[end] == cell[start]) {
            ++end;
        }
        return end;
    }
};

/// Returns whether any coordinate lies between the lattice's.
bool split(const std::array<float, blockEdge>& coordinates, float frequency, SplitAxis& axis) {
    bool between = false;
    for (int i = 0; i < blockEdge; i += lanes) {
        const Reals scaled = hn::Load(reals, &coordinates[i]) * hn::Set(reals, frequency);
        const Reals whole = hn::Floor(scaled);
        const Reals part = scaled - whole;
        const Reals wraps = hn::Floor(whole * hn::Set(reals, 1.0F / 256)) * hn::Set(reals, 256);
        const Reals curve = part * (part * hn::Set(reals, 6) - hn::Set(reals, 15)) + hn::Set(reals, 10);
        hn::Store(hn::ConvertTo(integers, whole - wraps), integers, &axis.cell[i]);
        hn::Store(part, reals, &axis.part[i]);
        hn::Store(part * part * part * curve, reals, &axis.fade[i]);
        between = between || !hn::AllTrue(reals, part == hn::Zero(reals));
    }
    return between;
}

HWY_INLINE Reals mix(Reals from, Reals to, Reals amount) {
    return from + amount * (to - from);
}

template <int byte>
HWY_INLINE Reals signedByte(Integers packed) {
    return hn::ConvertTo(reals, hn::ShiftRight<24>(hn::ShiftLeft<24 - 8 * byte>(packed)));
}

/// The points that share their cells along y and z, and so their gradients: one vector wide.
struct Patch {
    int x;
    int fromY;
    int toY;
    int fromZ;
    int toZ;
};

HWY_INLINE void addPatch(const Noise::Tables& tables, const std::array<SplitAxis, 3>& axes, Patch patch,
                         float weight, const RowSet& rows, Samples<float>& sum) {
    const auto& [alongX, alongY, alongZ] = axes;
    // Corner i is a step along x by bit 0, along z by bit 1 and along y by bit 2.
    std::array<Reals, 8> termX;
    std::array<Reals, 8> slopeZ;
    std::array<Reals, 8> slopeY;
    const std::int32_t* order = tables.permutation.data();
    for (int stepX = 0; stepX < 2; ++stepX) {
        const Integers first =
            hn::GatherIndex(integers, order + stepX, hn::Load(integers, &alongX.cell[patch.x]));
        const Reals offset =
            hn::Load(reals, &alongX.part[patch.x]) - hn::Set(reals, static_cast<float>(stepX));
        for (int stepZ = 0; stepZ < 2; ++stepZ) {
            const Integers second =
                hn::GatherIndex(integers, order + alongZ.cell[patch.fromZ] + stepZ, first);
            for (int stepY = 0; stepY < 2; ++stepY) {
                const Integers gradient =
                    hn::GatherIndex(integers, &tables.gradients[alongY.cell[patch.fromY] + stepY], second);
                const int corner = stepX + 2 * stepZ + 4 * stepY;
                termX[corner] = signedByte<0>(gradient) * offset;
                slopeZ[corner] = signedByte<1>(gradient);
                slopeY[corner] = signedByte<2>(gradient);
            }
        }
    }

    // Of a gradient's three terms one is zero, so the order of their sum changes no bit.
    const Reals fadeX = hn::Load(reals, &alongX.fade[patch.x]);
    for (int z = patch.fromZ; z < patch.toZ; ++z) {
        std::array<Reals, 8> level;
        for (int i = 0; i < 8; ++i) {
            level[i] = termX[i] + slopeZ[i] * hn::Set(reals, alongZ.part[z] - static_cast<float>(i >> 1 & 1));
        }
        const Reals fadeZ = hn::Set(reals, alongZ.fade[z]);
        for (int y = patch.fromY; y < patch.toY; ++y) {
            if ((rows[z] >> y & 1) == 0) {
                continue;
            }
            std::array<Reals, 2> faces;
            for (int i = 0; i < 8; i += 4) {
                const Reals offset = hn::Set(reals, alongY.part[y] - static_cast<float>(i >> 2));
                faces[i >> 2] = mix(
                    mix(level[i] + slopeY[i] * offset, level[i + 1] + slopeY[i + 1] * offset, fadeX),
                    mix(level[i + 2] + slopeY[i + 2] * offset, level[i + 3] + slopeY[i + 3] * offset, fadeX),
                    fadeZ);
            }
            float* out = sum.row(y, z) + patch.x;
            const Reals value = mix(faces[0], faces[1], hn::Set(reals, alongY.fade[y]));
            hn::Store(hn::Load(reals, out) + value * hn::Set(reals, weight), reals, out);
        }
    }
}

void addNoise(const Noise::Tables& tables, const LatticeAxes& axes, glm::vec3 frequency, float weight,
              const RowSet& rows, Samples<float>& sum) {
    std::array<SplitAxis, 3> parts;
    bool between = false;
    for (int axis = 0; axis < 3; ++axis) {
        between = split(axes.at[axis], frequency[axis], parts[axis]) || between;
    }
    for (int z = 0, endZ = 0; between && z < axes.size.z; z = endZ) {
        endZ = parts[2].endOfRun(z, axes.size.z);
        unsigned wanted = 0;
        for (int i = z; i < endZ; ++i) {
            wanted |= rows[i];
        }
        for (int y = 0, endY = 0; y < axes.size.y; y = endY) {
            endY = parts[1].endOfRun(y, axes.size.y);
            for (int x = 0; x < axes.size.x && (wanted & ((1U << endY) - (1U << y))) != 0; x += lanes) {
                addPatch(tables, parts, {x, y, endY, z, endZ}, weight, rows, sum);
            }
        }
    }
}

RowSet findSolidRows(const Samples<float>& density, Int3 size) {
    RowSet rows{};
    for (int z = 0; z < size.z; ++z) {
        unsigned found = 0;
        for (int y = 0; y < size.y; ++y) {
            Reals least = hn::Load(reals, density.row(y, z));
            for (int x = lanes; x < size.x; x += lanes) {
                least = hn::Min(least, hn::Load(reals, density.row(y, z) + x));
            }
            found |= (hn::AllFalse(reals, least <= hn::Zero(reals)) ? 0U : 1U) << y;
        }
        rows[z] = static_cast<std::uint16_t>(found);
    }
    return rows;
}

template <int byte>
HWY_INLINE Integers scaledChannel(Integers colour, Reals factor) {
    const Reals channel = hn::ConvertTo(reals, hn::ShiftRight<8 * byte>(colour) & hn::Set(integers, 255));
    const Reals scaled = hn::Min(hn::Max(channel * factor, hn::Zero(reals)), hn::Set(reals, 255));
    return hn::ShiftLeft<8 * byte>(hn::ConvertTo(integers, scaled + hn::Set(reals, justBelowHalf)));
}

void scaleColours(const Samples<float>& noise, float strength, const Samples<float>& density, Int3 size,
                  Samples<VoxelBits>& colours) {
    auto* bits = reinterpret_cast<std::int32_t*>(colours.values.data());
    for (int row = 0; row < size.y * size.z; ++row) {
        const int start = (row % size.y + row / size.y * blockEdge) * blockEdge;
        for (int i = start; i < start + size.x; i += lanes) {
            const Reals factor =
                hn::Set(reals, 1) + hn::Set(reals, strength) * hn::Load(reals, &noise.values[i]);
            const Integers colour = hn::Load(integers, bits + i);
            const Integers scaled = hn::ShiftLeft<24>(hn::ShiftRight<24>(colour)) |
                                    scaledChannel<0>(colour, factor) | scaledChannel<1>(colour, factor) |
                                    scaledChannel<2>(colour, factor);
            const auto solid =
                hn::RebindMask(integers, hn::Load(reals, &density.values[i]) <= hn::Zero(reals));
            hn::Store(hn::IfThenElseZero(solid, scaled), integers, bits + i);
        }
    }
}

} // namespace
} // namespace tuff::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tuff {

void Noise::add(const LatticeAxes& axes, glm::vec3 frequency, float weight, const RowSet& rows,
                Samples<float>& sum) const {
    TUFF_VECTOR_VERSION(addNoise)(tables_, axes, frequency, weight, rows, sum);
}

void Noise::mottle(const LatticeAxes& axes, float frequency, float strength, const Samples<float>& density,
                   Samples<VoxelBits>& colours) const {
    Samples<float> noise;
    layers(axes, frequency, 1, solidRows(density, axes.size), noise);
    TUFF_VECTOR_VERSION(scaleColours)(noise, strength, density, axes.size, colours);
}

RowSet solidRows(const Samples<float>& density, Int3 size) {
    return TUFF_VECTOR_VERSION(findSolidRows)(density, size);
}

} // namespace tuff
#endif
