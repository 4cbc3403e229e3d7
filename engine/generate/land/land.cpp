#include "engine/generate/land/land.hpp"

#include "engine/generate/ramp.hpp"

namespace tuff {
namespace {

/// More than rounding can move a height, in metres.
constexpr float heightSlack = 0.02F;
constexpr float bedThickness = 0.75F;
constexpr int bedCount = 64;

using Row = std::array<float, blockEdge>;

/// One side of a land along a row of columns, in a form that vectorises.
struct SideRow {
    Row height{};
    Row crag{};
    /// From a difference in height to a distance.
    Row flatten{};
};

/// The colours of one column from the top down, each with the height where it ends.
struct Cover {
    float sky;
    VoxelBits surface;
    float surfaceEnd;
    VoxelBits soil;
    float soilEnd;
    float bedsEnd;
    /// Below this the beds of an underside begin.
    float coreEnd;
    float bedShift;
};

class Land final : public Field {
public:
    Land(const FieldSite& site, const LandOptions& options, HeightfieldRules rules)
        : site_(site), heightfield_(std::move(rules)), crags_(RandomStream{site.seed}.branch(-7)),
          water_(site.waterLevel.micrometres > 0 ? static_cast<float>(site.waterLevel.metres()) : -HUGE_VALF),
          snowLine_(options.snow > 0 ? static_cast<float>((1 - options.snow) * site.metres().y) : HUGE_VALF),
          soilDepth_(static_cast<float>(options.soil)),
          turf_(static_cast<float>(std::max(0.3, 1.05 * site.voxelSize.metres()))),
          grass_(orPlain(options.grassRamp)), soil_(orPlain(options.soilRamp)),
          sand_(orPlain(options.sandRamp)) {
        const Ramp rock(orPlain(options.rockRamp));
        core_ = rock(0.25F);
        for (int bed = 0; bed < bedCount; ++bed) {
            beds_[bed] = rock(RandomStream{site.seed}.branch(-8).unit(bed));
        }
    }

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        const LatticeAxes axes = LatticeAxes::inMetres(lattice, site_.low);
        Heightfield::Columns columns;
        heightfield_.sample(lattice, columns);
        Samples<float> noise;
        // Two layers of it weigh one and a half.
        crags_.layers(axes, 0.29F, 2, craggyRows(axes, columns, precision), noise);
        for (int z = 0; z < axes.size.z; ++z) {
            const SideRow top = rowOf(columns, z, 0);
            const SideRow bottom = heightfield_.floats() ? rowOf(columns, z, 1) : SideRow();
            for (int y = 0; y < axes.size.y; ++y) {
                const float height = axes.at[1][y];
                const float* rough = noise.row(y, z);
                Row open;
                for (int x = 0; x < blockEdge; ++x) {
                    open[x] = (height - top.height[x] - top.crag[x] * rough[x]) * top.flatten[x];
                }
                for (int x = 0; x < blockEdge && heightfield_.floats(); ++x) {
                    open[x] = std::max(open[x], (bottom.height[x] - height - bottom.crag[x] * rough[x]) *
                                                    bottom.flatten[x]);
                }
                std::ranges::transform(open, out.row(y, z), [](float distance) {
                    return std::min(std::max(distance, -densityLimit), densityLimit);
                });
            }
        }
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        const LatticeAxes axes = LatticeAxes::inMetres(lattice, site_.low);
        Heightfield::Columns columns;
        heightfield_.sample(lattice, columns);
        out.values.fill(0);
        forEachCell({Int3(0), {axes.size.x, 1, axes.size.z}}, [&](Int3 column) {
            const Cover cover = coverOf(columns[column.x + column.z * blockEdge], ids);
            for (int y = 0; y < axes.size.y; ++y) {
                if (density.row(y, column.z)[column.x] <= 0) {
                    out.row(y, column.z)[column.x] = colourAt(cover, axes.at[1][y], ids);
                }
            }
        });
    }

    BoxClass classify(const Extent& box) const override {
        const std::optional<Heightfield::Bounds> bounds = heightfield_.over(box);
        if (!bounds) {
            return BoxClass::Unknown;
        }
        const float low = heightOf(box.low) - heightSlack;
        const float high = heightOf(box.high) + heightSlack;
        if (low > bounds->top.highest ||
            (heightfield_.floats() && (high < bounds->bottom.lowest || bounds->thickest < -heightSlack))) {
            return BoxClass::Air;
        }
        return high < bounds->top.lowest && low > bounds->bottom.highest ? BoxClass::Solid
                                                                         : BoxClass::Unknown;
    }

    std::optional<VoxelBits> evenPaint(const Extent& box, const FieldMaterialIds& ids) const override {
        const std::optional<Heightfield::Bounds> bounds = heightfield_.over(box);
        return bounds && heightOf(box.high) + heightSlack < bounds->top.innermost - soilDepth_ - turf_ &&
                       heightOf(box.low) - heightSlack > bounds->bottom.innermost
                   ? std::optional(ids.paint(FieldMaterial::Rock, core_))
                   : std::nullopt;
    }

    std::optional<Length> groundHeight(Long3 point) const override {
        Heightfield::Columns columns;
        heightfield_.sample(Lattice::ofPoint(point), columns);
        const auto& [top, bottom] = columns.front();
        return heightfield_.floats() && top.height < bottom.height
                   ? std::nullopt
                   : std::optional(Length{site_.low.y + Length::fromMetres(top.height).micrometres});
    }

private:
    static std::vector<Rgb> orPlain(const std::vector<Rgb>& ramp) {
        return ramp.empty() ? std::vector<Rgb>{{128, 124, 120}} : ramp;
    }

    float heightOf(Long3 point) const { return static_cast<float>(Length{point.y - site_.low.y}.metres()); }

    static SideRow rowOf(const Heightfield::Columns& columns, int z, int side) {
        SideRow row;
        for (int x = 0; x < blockEdge; ++x) {
            const LandSide& own = columns[x + z * blockEdge][side];
            row.height[x] = own.height;
            row.crag[x] = own.crag / 1.5F;
            row.flatten[x] = 1 / std::sqrt(1 + own.slope * own.slope);
        }
        return row;
    }

    /// The rows in which crags may change the answer.
    RowSet craggyRows(const LatticeAxes& axes, const Heightfield::Columns& columns,
                      Precision precision) const {
        const float depth = precision == Precision::Exact ? densityLimit : 0;
        RowSet rows{};
        for (int z = 0; z < axes.size.z; ++z) {
            Heightfield::Span span;
            forEachCell({Int3(0), {axes.size.x, heightfield_.floats() ? 2 : 1, 1}}, [&](Int3 at) {
                if (const LandSide& side = columns[at.x + z * blockEdge][at.y]; side.crag > 0) {
                    const float reach = Noise::bound * side.crag + depth * (1 + side.slope) + heightSlack;
                    span.lowest = std::min(span.lowest, side.height - reach);
                    span.highest = std::max(span.highest, side.height + reach);
                }
            });
            for (int y = 0; y < axes.size.y; ++y) {
                const bool inside = axes.at[1][y] >= span.lowest && axes.at[1][y] <= span.highest;
                rows[z] = static_cast<std::uint16_t>(rows[z] | (inside ? 1 << y : 0));
            }
        }
        return rows;
    }

    Cover coverOf(const Heightfield::Sides& sides, const FieldMaterialIds& ids) const {
        const auto& [top, bottom] = sides;
        const float ashore = top.height - water_;
        const bool beach = ashore < 1.1F + 0.5F * top.tone;
        const float steepness = top.slope + 0.25F * top.tone;
        Rgb surface = grass_(0.5F + 0.75F * top.tone);
        Rgb soil = soil_(top.tone > 0 ? 0.8F : 0.3F);
        if (beach) {
            surface = soil = sand_(std::round(9 + 2.5F * ashore + 2 * top.tone) / 12);
        } else if (top.height > snowLine_ + 2.5F * top.tone) {
            surface = top.tone > 0.2F ? Rgb{226, 232, 242} : Rgb{240, 243, 248};
        }
        // Soil thins out on a slope, and grass ends a little before it.
        const float earth = std::clamp((1.7F - steepness) * 2, 0.0F, 1.0F);
        return {top.height + top.skin(),
                ids.paint(FieldMaterial::Rock, surface),
                steepness < 1.35F ? top.height - turf_ : HUGE_VALF,
                ids.paint(FieldMaterial::Rock, soil),
                earth > 0 ? top.height - turf_ - earth * soilDepth_ : HUGE_VALF,
                top.height - top.skin() - soilDepth_ - turf_,
                heightfield_.floats() ? bottom.height + bottom.skin() : -HUGE_VALF,
                0.7F * top.tone + 4096};
    }

    VoxelBits colourAt(const Cover& cover, float height, const FieldMaterialIds& ids) const {
        if (height > cover.sky || (height < cover.bedsEnd && height > cover.coreEnd)) {
            return ids.paint(FieldMaterial::Rock, core_);
        }
        if (height > cover.surfaceEnd || height > cover.soilEnd) {
            return height > cover.surfaceEnd ? cover.surface : cover.soil;
        }
        const auto bed = static_cast<std::int64_t>((height + cover.bedShift) / bedThickness);
        return ids.paint(FieldMaterial::Rock, beds_[bed & (bedCount - 1)]);
    }

    FieldSite site_;
    Heightfield heightfield_;
    Noise crags_;
    float water_;
    float snowLine_;
    float soilDepth_;
    float turf_;
    Ramp grass_;
    Ramp soil_;
    Ramp sand_;
    std::array<Rgb, bedCount> beds_;
    /// Of all rock that lies too deep to be seen, so that it needs no sampling.
    Rgb core_;
};

} // namespace

float planNoise(const Noise& noise, glm::vec2 place, int layers, int channel) {
    float sum = 0;
    float weight = 0.6F;
    for (int layer = 0; layer < layers; ++layer) {
        sum += weight *
               noise.at(place.x + 0.37F, place.y + 0.71F, static_cast<float>(8 * channel + layer) + 0.4F);
        // Each layer is turned, so that the grid of the noise does not show.
        place = {1.6F * place.x - 1.2F * place.y, 1.2F * place.x + 1.6F * place.y};
        weight /= 2;
    }
    return sum;
}

FieldPointer makeLand(const FieldSite& site, const LandOptions& options, HeightfieldRules rules) {
    rules.origin = site.low;
    rules.cragginess = static_cast<float>(options.crags);
    return std::make_unique<Land>(site, options, std::move(rules));
}

} // namespace tuff
