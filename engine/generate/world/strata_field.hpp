#pragma once

#include "engine/field/noise.hpp"
#include "engine/generate/world/layout.hpp"

namespace tuff {

/// The strata with their bands, gaps and transitions. Above and below them is air; they have no sides.
class StrataField final : public Field {
public:
    /// There is a field for each stratum. Both must outlive it.
    StrataField(const std::vector<StratumLayout>& strata, const std::vector<FieldPointer>& fields);

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override;
    void paint(const Lattice& lattice, const Samples<float>& density, const MatterIds& ids,
               Samples<VoxelBits>& out) const override;
    BoxClass classify(const Extent& box) const override;
    std::optional<VoxelBits> evenPaint(const Extent& box, const MatterIds& ids) const override;
    MatterSet matters() const override;

private:
    /// A stratum's rock, a gap, or the air outside the world.
    struct Floor {
        Band band;
        /// In air, of the stratum that gives the colours.
        const StratumLayout* stratum;
        const Field* field;
        bool isAir;
        /// With the floor below.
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
