#pragma once

#include "engine/field/noise.hpp"
#include "engine/generate/world/layout.hpp"

namespace tuff {

/// The strata with their bands, gaps and transitions. Above and below them is air; they have no sides.
class StrataField final : public Field {
public:
    /// `fields` has a field for each stratum. Both vectors must outlive this object.
    StrataField(const std::vector<StratumLayout>& strata, const std::vector<FieldPointer>& fields);

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override;
    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override;
    BoxClass classify(const Extent& box) const override;
    std::optional<VoxelBits> evenPaint(const Extent& box, const FieldMaterialIds& ids) const override;
    FieldMaterialSet materials() const override;

private:
    /// A stratum's rock, a gap, or the air outside the world.
    struct Floor {
        Band band;
        /// The floor's stratum, or for air the stratum that gives the colours.
        const StratumLayout* stratum;
        const Field* field;
        bool isAir;
        /// The band in which it blends with the floor below.
        Band transition;
        std::optional<Noise> fingers;
    };

    /// The border that lies nearest to a height, below the floor `upper`.
    struct Border {
        std::size_t own;
        std::size_t upper;
    };

    class Sampler;

    Border borderAt(std::int64_t height) const;
    static BoxClass classOf(const Floor& floor, Extent box);

    std::vector<Floor> floors_;
};

} // namespace tuff
