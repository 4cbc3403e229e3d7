#pragma once

#include "engine/core/colour.hpp"
#include "engine/core/progress.hpp"
#include "engine/field/lattice.hpp"

#include <bitset>
#include <optional>

namespace tuff {

/// The seed, box and voxel size that a generator builds a field for.
struct FieldSite {
    std::uint64_t seed = 0;
    /// The lowest corner of its box, which is also the origin of its voxels, and one past the highest. In
    /// micrometres.
    Long3 low{0};
    Long3 high{0};
    Length voxelSize{250'000};
    /// How far above the bottom of the box its open space will be flooded.
    Length waterLevel;

    /// Lets a field whose samples may take any time notice a cancel. The progress outlives the field.
    const Progress* progress = nullptr;

    Real3 metres() const { return Real3(high - low) / 1e6; }
};

/// The kinds of material that fields are made of. Whoever samples a field says which palette entry each
/// stands for.
enum class FieldMaterial { Rock, Ice, Glow, Water, Lava };
inline constexpr std::size_t fieldMaterialCount = 5;
using FieldMaterialSet = std::bitset<fieldMaterialCount>;

/// The bytes red, green, blue and material, as in a voxel. Air is 0.
using VoxelBits = std::uint32_t;

struct FieldMaterialIds {
    std::array<std::uint8_t, fieldMaterialCount> ids{1, 2, 3, 4, 5};

    VoxelBits paint(FieldMaterial material, Rgb colour) const {
        return VoxelBits{ids[static_cast<std::size_t>(material)]} << 24 | colour.b << 16 | colour.g << 8 |
               colour.r;
    }
};

/// Unknown means that the box must be sampled.
enum class BoxClass { Solid, Air, Mixed, Unknown };

/// How exact a density must be. With Sign, it need only be on the right side of zero.
enum class Precision { Exact, Sign };

/// Densities are clamped to this many metres either way.
inline constexpr float densityLimit = 2;

/// What a field throws if it cannot give a sample, as when it is a script with a mistake.
struct FieldFailure : std::exception {
    explicit FieldFailure(Error cause) : error(std::move(cause)) {}

    Error error;
};

/// An implicit solid: an approximate signed distance and a colour at every point. It is immutable, so any
/// thread may sample it, and a point has the same value in whichever lattice it comes.
class Field {
public:
    Field() = default;
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    virtual ~Field() = default;

    /// Zero or less is solid, and more is air. Roughly the distance to the surface, in metres.
    virtual void density(const Lattice& lattice, Precision precision, Samples<float>& out) const = 0;
    /// Paints the points where `density`, which need not be the field's own, is solid, and clears the others.
    virtual void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
                       Samples<VoxelBits>& out) const = 0;
    /// Solid and Air are promises about every point of the box.
    virtual BoxClass classify(const Extent& box) const = 0;

    /// What `paint` gives every point of a solid box, if that is all the same. Such a box is never sampled.
    virtual std::optional<VoxelBits> evenPaint(const Extent&, const FieldMaterialIds&) const {
        return std::nullopt;
    }
    /// The materials that `paint` may use.
    virtual FieldMaterialSet materials() const {
        return FieldMaterialSet().set(static_cast<std::size_t>(FieldMaterial::Rock));
    }
    /// A box outside which all is air.
    virtual std::optional<Extent> support() const { return std::nullopt; }
    /// The smallest spacing of samples that is worth taking.
    virtual std::optional<Length> finestDetail() const { return std::nullopt; }
    /// The height of the ground above or below a point, if the field has a ground.
    virtual std::optional<Length> groundHeight(Long3) const { return std::nullopt; }

    float densityAt(Long3 point) const;
    /// The paint at one point, as if that point were solid.
    VoxelBits paintAt(Long3 point, const FieldMaterialIds& ids) const;
};

} // namespace tuff
