#include "engine/field/noise.hpp"
#include "engine/generate/caves/dressing.hpp"
#include "engine/generate/ramp.hpp"

namespace tuff {
namespace {

/// How deep a floor's cover lies, in micrometres.
constexpr std::int64_t coverDepth = 300'000;

/// Brightness goes in steps, so that neighbours often match.
Rgb shaded(Rgb colour, float change) {
    const int level = std::clamp(static_cast<int>(32.5F + 32 * change), 0, 64);
    const auto channel = [level](int value) {
        return static_cast<std::uint8_t>(std::min(value * level / 32, 255));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

class RepaintedCave final : public WrappedField {
public:
    RepaintedCave(FieldPointer cave, const FieldSite& site, const Dressing& dressing)
        : WrappedField(std::move(cave)), site_(site), options_(dressing), rock_(dressing.ramp),
          floor_(dressing.floorRamp), vein_(dressing.veinRamp), beds_(RandomStream{site.seed}.branch(-2)),
          drift_(beds_.branch(0)), grain_(beds_.branch(1)), cracks_(beds_.branch(2)) {
        options_.veins = dressing.veinRamp.empty() ? 0 : dressing.veins;
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        if (options_.ramp.empty()) {
            FieldMaterialIds own = ids;
            own.ids[static_cast<int>(FieldMaterial::Rock)] = ids.ids[static_cast<int>(rockMaterial())];
            WrappedField::paint(lattice, density, own, out);
        }
        const LatticeAxes axes = LatticeAxes::inMetres(lattice, site_.low);
        const RowSet rows = solidRows(density, axes.size);
        Samples<float> drift;
        Samples<float> grain;
        drift_.layers(axes, 0.07F, 2, rows, drift);
        grain_.layers(axes, 0.47F, 2, rows, grain);
        const auto forEachSolid = [&](auto visit) {
            forEachRow(axes.size, [&](int y, int z) {
                const int start = (y + z * blockEdge) * blockEdge;
                for (int i = start; i < start + axes.size.x && (rows[z] >> y & 1) != 0; ++i) {
                    if (density.values[i] <= 0) {
                        visit(i, axes.at[1][y]);
                    }
                }
            });
        };
        const auto mottled = [&, strength = static_cast<float>(options_.mottle)](Rgb colour, int i) {
            return shaded(colour, strength * grain.values[i]);
        };

        if (!options_.ramp.empty()) {
            out.values.fill(0);
            forEachSolid([&](int i, float height) {
                out.values[i] =
                    ids.paint(rockMaterial(), mottled(rock_(placeOnRamp(height, drift.values[i])), i));
            });
        }
        if (Samples<float> covered; findFloors(lattice, covered)) {
            forEachSolid([&](int i, float) {
                const Rgb cover = floor_(0.5F + 0.9F * drift.values[i] + 0.3F * grain.values[i]);
                out.values[i] =
                    covered.values[i] > 0 ? ids.paint(FieldMaterial::Rock, mottled(cover, i)) : out.values[i];
            });
        }
        if (options_.veins > 0) {
            Samples<float> cracks;
            cracks_.layers(axes, 0.17F, 2, rows, cracks);
            forEachSolid([&, share = static_cast<float>(options_.veins)](int i, float) {
                // A vein follows the zeros of one noise, and thins out with another.
                const float width = std::min(0.25F * (drift.values[i] + 1.2F * share - 0.6F), 0.06F);
                if (const float off = std::abs(cracks.values[i]); off < width) {
                    out.values[i] = ids.paint(FieldMaterial::Glow, vein_((width - off) / 0.06F));
                }
            });
        }
    }

    FieldMaterialSet materials() const override {
        return WrappedField::materials()
            .set(static_cast<int>(rockMaterial()))
            .set(static_cast<int>(FieldMaterial::Glow), options_.veins > 0);
    }

private:
    FieldMaterial rockMaterial() const { return options_.icy ? FieldMaterial::Ice : FieldMaterial::Rock; }

    float placeOnRamp(float height, float drift) const {
        if (options_.bands == 0) {
            return 1 - height / (static_cast<float>(site_.high.y - site_.low.y) / 1e6F) + 0.15F * drift;
        }
        // The offset keeps the bed's number positive, where truncating rounds down.
        const double bed = (height + 2.5 * drift) / std::max(options_.bands, 1e-3) + 1e12;
        return beds_.unit(static_cast<std::uint64_t>(bed));
    }

    /// Positive for the cave's own rock just under a gentle slope. Returns whether there may be any.
    bool findFloors(const Lattice& lattice, Samples<float>& covered) const {
        const std::int64_t depth = std::max(coverDepth, site_.voxelSize.micrometres);
        Lattice raised = lattice;
        raised.first.y += depth;
        if (options_.floorRamp.empty() || classify(raised.extent()) == BoxClass::Solid) {
            return false;
        }
        Samples<float> own;
        density(lattice, Precision::Exact, own);
        density(raised, Precision::Exact, covered);
        const float leastRise = std::min(0.6e-6F * static_cast<float>(depth), 1.0F);
        forEachRow(lattice.size, [&](int y, int z) {
            for (int x = 0; x < blockEdge; ++x) {
                const float here = own.row(y, z)[x];
                float& above = covered.row(y, z)[x];
                above = here <= 0 && above - here > leastRise ? above : 0;
            }
        });
        return true;
    }

    FieldSite site_;
    Dressing options_;
    Ramp rock_;
    Ramp floor_;
    Ramp vein_;
    RandomStream beds_;
    Noise drift_;
    Noise grain_;
    Noise cracks_;
};

} // namespace

FieldPointer repainted(FieldPointer cave, const FieldSite& site, const Dressing& dressing) {
    const bool bare =
        dressing.ramp.empty() && dressing.floorRamp.empty() && dressing.veins == 0 && !dressing.icy;
    return bare ? std::move(cave) : std::make_unique<RepaintedCave>(std::move(cave), site, dressing);
}

} // namespace tuff
