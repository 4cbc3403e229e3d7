#include "engine/field/noise.hpp"
#include "engine/generate/caves/caves.hpp"
#include "engine/generate/caves/cell_vectors.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

struct CellOptions : Dressing {
    int seedCount = 128;
    double airRatio = 0.5;
    double anisotropy = 1;
    int octaves = 3;
    double amplitude = 0.15;
    double cell = 0.25;
};

struct MagOptions : CellOptions {
    MagOptions() {
        airRatio = 0.4;
        anisotropy = 1.5;
        octaves = 4;
        amplitude = 0.25;
    }
};

/// Each point is of the kind of its nearest site, with noise to roughen the walls. The arithmetic is that of
/// the roxlap-cavegen crate, so that a seed means the same cave in both.
class CellCave : public Field {
public:
    CellCave(const FieldSite& site, const CellOptions& options)
        : corner_(site.low.x, site.high.y, site.low.z), cell_(Length::fromMetres(options.cell)),
          size_(Real3(site.high - site.low) / static_cast<double>(cell_.micrometres)),
          octaves_(options.octaves), amplitude_(octaves_ > 0 ? static_cast<float>(options.amplitude) : 0),
          walls_({site.seed * RandomStream::gamma}), colours_({site.seed + 0xDEADBEEFCAFEF00D}) {
        const RandomStream stream{site.seed};
        const auto airCount = static_cast<std::uint64_t>(
            std::round(static_cast<float>(options.seedCount) * static_cast<float>(options.airRatio)));
        sites_.anisotropy = static_cast<float>(options.anisotropy);
        for (std::uint64_t i = 0; i < static_cast<std::uint64_t>(options.seedCount); ++i) {
            (i < airCount ? sites_.air : sites_.rock)
                .push_back(glm::vec3(stream.unit(3 * i), stream.unit(3 * i + 2), stream.unit(3 * i + 1)) *
                           size_);
        }
    }

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        const LatticeAxes axes = axesOf(lattice);
        const auto cell = static_cast<float>(cell_.metres());
        SiteDistances distances;
        if (amplitude_ == 0) {
            measure(axes, 0, distances);
            plainDensity(distances, cell, axes.size, out);
            return;
        }
        // Further from a wall, noise changes neither the sign nor a density that is clamped.
        measure(axes, reach() + (precision == Precision::Exact ? 1.01F * densityLimit / cell : 0), distances);
        const float weights = walls_.layers(axes, 1.0F / 16, octaves_, distances.close, out);
        roughDensity(distances, {weights, amplitude_}, cell, axes.size, out);
    }

    BoxClass classify(const Extent& box) const override {
        return sites_.classify(inCells(box.low), inCells(box.high), reach());
    }

    std::optional<Length> finestDetail() const override { return cell_; }

protected:
    LatticeAxes axesOf(const Lattice& lattice) const {
        return LatticeAxes::of(lattice, [this](Long3 point) { return inCells(point); });
    }
    void measure(const LatticeAxes& axes, float closeness, SiteDistances& out) const {
        measureSites(sites_.near(axes.first(), axes.last()), axes, closeness, out);
    }
    void mottle(const LatticeAxes& axes, float strength, const Samples<float>& density,
                Samples<VoxelBits>& out) const {
        colours_.mottle(axes, 1.0F / 8, strength, density, out);
    }
    float height() const { return size_.y; }

private:
    /// The centre of the top cell in the low corner is at zero, and y runs down.
    glm::vec3 inCells(Long3 point) const {
        return Real3((point - corner_) * Long3(1, -1, 1)) / static_cast<double>(cell_.micrometres) - 0.5;
    }
    /// The most that noise moves a wall, in cells.
    float reach() const { return Noise::bound * amplitude_ * 8; }

    Long3 corner_;
    Length cell_;
    glm::vec3 size_;
    int octaves_;
    float amplitude_;
    Noise walls_;
    Noise colours_;
    Sites sites_;
};

class BlueCave final : public CellCave {
public:
    using CellCave::CellCave;

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        constexpr Rgb moss{96, 128, 96};
        constexpr Rgb stone{112, 120, 128};
        constexpr Rgb rust{96, 64, 48};
        const LatticeAxes axes = axesOf(lattice);
        const float half = height() / 2;
        for (int y = 0; y < axes.size.y; ++y) {
            const float depth = std::clamp(axes.at[1][y], 0.0F, height());
            const VoxelBits base =
                ids.paint(FieldMaterial::Rock, depth < half ? mixed(moss, stone, depth / half)
                                                            : mixed(stone, rust, (depth - half) / half));
            for (int z = 0; z < axes.size.z; ++z) {
                std::fill_n(out.row(y, z), blockEdge, base);
            }
        }
        mottle(axes, 0.2F, density, out);
    }
};

class MagCave final : public CellCave {
public:
    using CellCave::CellCave;

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        constexpr Rgb magenta{160, 64, 160};
        constexpr Rgb yellow{176, 176, 32};
        const LatticeAxes axes = axesOf(lattice);
        SiteDistances distances;
        measure(axes, 1, distances);
        blendAtWalls(distances, ids.paint(FieldMaterial::Rock, magenta),
                     ids.paint(FieldMaterial::Rock, yellow), axes.size, out);
        mottle(axes, 0.25F, density, out);
    }
};

template <class Cave, class Options>
Generator cellGenerator(Generator generator) {
    ParameterTable<Options> table;
    table
        .add(&CellOptions::seedCount,
             {.name = "seed_count",
              .help = "The number of sites. Each point is air or rock as its nearest site is",
              .minimum = 1,
              .maximum = 16384,
              .sliderMaximum = 700,
              .group = "Shape"})
        .add(&CellOptions::airRatio, shareParameter("air_ratio", "The share of the sites that are air"))
        .add(&CellOptions::anisotropy,
             {.name = "anisotropy",
              .help = "Above 1 caverns are low and wide, and below 1 tall and narrow",
              .minimum = 0,
              .maximum = 100,
              .sliderMaximum = 4})
        .add(&CellOptions::octaves, {.name = "perlin_octaves",
                                     .help = "The layers of noise on the walls",
                                     .minimum = 0,
                                     .maximum = 24,
                                     .sliderMaximum = 4})
        .add(&CellOptions::amplitude, {.name = "perlin_amplitude",
                                       .help = "The strength of that noise",
                                       .minimum = 0,
                                       .maximum = 100,
                                       .sliderMaximum = 3,
                                       .label = "Noise strength",
                                       .showsWhen = whileOn("perlin_octaves")})
        .add(&CellOptions::cell,
             {.name = "cell",
              .help = "The unit of the noise. Walls repeat their bumps about every 16 of these",
              .minimum = 0.001,
              .maximum = 1000,
              .sliderMinimum = 0.05,
              .sliderMaximum = 1,
              .unit = "m"});
    return defineCave(std::move(generator), table, [](const FieldSite& site, const CellOptions& options) {
        return Result<FieldPointer>(std::make_unique<Cave>(site, options));
    });
}

} // namespace

void addCellCaves(GeneratorRegistry& registry) {
    registry.add(cellGenerator<BlueCave, CellOptions>(
        {"cave-blue", "Blue Cave", "Large angular caverns, from moss at the top through stone to rust."}));
    registry.add(cellGenerator<MagCave, MagOptions>(
        {"cave-mag", "Mag Cave", "Low angular caverns with yellow walls, in magenta rock."}));
}

} // namespace tuff
