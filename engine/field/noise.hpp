#pragma once

#include "engine/field/field.hpp"
#include "engine/field/random.hpp"

namespace tuff {

/// Added before truncating, it rounds halves up. A whole half would also round up the number just below it.
inline constexpr float justBelowHalf = 0.49999997F;

/// Ken Perlin's improved gradient noise (SIGGRAPH 2002), in binary32 with every operation rounded by itself.
/// It is zero at whole coordinates and repeats every 256.
///
/// Stored seeds depend on every bit of it. Other values need a new `version`, beside this one.
class Noise {
public:
    static constexpr int version = 1;
    /// No value lies further from zero, whatever the gradients.
    static constexpr float bound = 1.04F;

    explicit Noise(RandomStream stream);

    float at(float p, float q, float r) const;

    /// Adds `weight * at(x * frequency.x, z * frequency.z, y * frequency.y)` to some rows of `sum`.
    void add(const LatticeAxes& axes, glm::vec3 frequency, float weight, const RowSet& rows,
             Samples<float>& sum) const;
    /// Sets some rows to fractal noise (fBm): the sum of octaves, each with twice the frequency and half the
    /// weight of the last. Returns the sum of the weights.
    float layers(const LatticeAxes& axes, float frequency, int count, const RowSet& rows,
                 Samples<float>& sum) const;
    /// Multiplies each colour by 1 + strength * noise, and clears the points where `density` is air.
    void mottle(const LatticeAxes& axes, float frequency, float strength, const Samples<float>& density,
                Samples<VoxelBits>& colours) const;

    /// The lookup tables. Each holds its 256 entries twice, so that a sum of two indices needs no wrapping.
    struct Tables {
        std::array<std::int32_t, 512> permutation{};
        /// The gradient of each entry of the permutation, as three signed bytes.
        std::array<std::int32_t, 512> gradients{};
    };

private:
    Tables tables_;
};

/// The rows in which any point is solid.
RowSet solidRows(const Samples<float>& density, Int3 size);

} // namespace tuff
