#include "engine/generate/world/strata_field.hpp"

#include "engine/generate/ramp.hpp"
#include "engine/volume/voxel.hpp"

namespace tuff {
namespace {

constexpr std::int64_t endless = std::int64_t{1} << 60;

/// Visits the index of each point of a lattice at one height.
template <class Visit>
void forEachInPlane(const Lattice& lattice, int y, Visit visit) {
    for (int z = 0; z < lattice.size.z; ++z) {
        const int start = (y + z * blockEdge) * blockEdge;
        for (int i = start; i < start + blockEdge; ++i) {
            visit(i);
        }
    }
}

/// Past the ends of its stratum, a band goes on for ever.
std::array<Band, 2> openBandsOf(const StratumLayout& stratum) {
    return {stratum.ceiling.empty() ? Band() : Band{stratum.ceiling.low, endless},
            stratum.bedrock.empty() ? Band() : Band{-endless, stratum.bedrock.high}};
}

float distanceFrom(std::span<const Band> bands, std::int64_t height) {
    float least = densityLimit;
    for (const Band& band : bands) {
        least = band.empty() ? least : std::min(least, band.distanceFrom(height));
    }
    return std::max(least, -densityLimit);
}

VoxelBits blended(VoxelBits below, VoxelBits above, float share) {
    // Few steps let faces merge.
    const Voxel nearer = Voxel::fromBits(share < 0.5F ? below : above);
    return below >> 24 != above >> 24
               ? nearer.bits()
               : Voxel(nearer.material(), mixed(Voxel::fromBits(below).colour(),
                                                Voxel::fromBits(above).colour(), std::round(8 * share) / 8))
                     .bits();
}

} // namespace

/// Samples each floor that a lattice needs, once.
class StrataField::Sampler {
public:
    Sampler(const StrataField& owner, const Lattice& lattice) : floors_(owner.floors_), lattice_(lattice) {}

    const Samples<float>& densityOf(std::size_t floor, Precision precision) {
        const auto [found, isNew] = densities_.try_emplace(floor);
        if (isNew) {
            sample(floors_[floor], lattice_, precision, found->second);
        }
        return found->second;
    }

    const Samples<VoxelBits>& paintOf(std::size_t floor, const Samples<float>& density,
                                      const FieldMaterialIds& ids) {
        const auto [found, isNew] = paints_.try_emplace(floors_[floor].field);
        if (isNew) {
            floors_[floor].field->paint(lattice_, density, ids, found->second);
        }
        return found->second;
    }

    /// In a transition, how much each point has of the upper floor.
    const Samples<float>& sharesOf(std::size_t upper) {
        const auto [found, isNew] = shares_.try_emplace(upper);
        const Floor& floor = floors_[upper];
        Samples<float>& shares = found->second;
        if (isNew && floor.fingers) {
            const LatticeAxes axes = LatticeAxes::inMetres(lattice_, {0, floor.band.low, 0});
            floor.fingers->add(axes, {0.19F, 0.04F, 0.19F}, 1.9F, allRows(axes.size), shares);
            floor.fingers->add(axes, {0.53F, 0.17F, 0.53F}, 0.5F, allRows(axes.size), shares);
        }
        for (int y = 0; isNew && y < lattice_.size.y; ++y) {
            const float up = static_cast<float>(lattice_.at(Int3(y)).y - floor.transition.low) /
                             static_cast<float>(floor.transition.high - floor.transition.low);
            forEachInPlane(lattice_, y, [&](int i) {
                float& share = shares.values[i];
                share = floor.fingers
                            ? std::clamp(6 * up - 2.5F - std::clamp(3 * share, -2.5F, 2.5F), 0.0F, 1.0F)
                            : glm::smoothstep(0.0F, 1.0F, up);
            });
        }
        return shares;
    }

    static void sample(const Floor& floor, const Lattice& lattice, Precision precision, Samples<float>& out) {
        if (floor.isAir) {
            out.values.fill(densityLimit);
            return;
        }
        floor.field->density(lattice, precision, out);
        const std::array bands = openBandsOf(*floor.stratum);
        for (int y = 0; y < lattice.size.y; ++y) {
            if (const float most = distanceFrom(bands, lattice.at(Int3(y)).y); most < densityLimit) {
                forEachInPlane(lattice, y, [&](int i) { out.values[i] = std::min(out.values[i], most); });
            }
        }
    }

private:
    const std::vector<Floor>& floors_;
    const Lattice& lattice_;
    std::map<std::size_t, Samples<float>> densities_;
    std::map<std::size_t, Samples<float>> shares_;
    std::map<const Field*, Samples<VoxelBits>> paints_;
};

StrataField::StrataField(const std::vector<StratumLayout>& strata, const std::vector<FieldPointer>& fields) {
    floors_.push_back({{strata.front().ceiling.high, endless}, &strata.front(), fields.front().get(), true});
    for (std::size_t i = 0; i < strata.size(); ++i) {
        const StratumLayout& stratum = strata[i];
        floors_.push_back({stratum.rock(), &stratum, fields[i].get(), false, stratum.transition});
        if (stratum.settings.transition == Transition::Interleaved) {
            floors_.back().fingers.emplace(RandomStream{stratum.site.seed}.branch(-11));
        }
        if (!stratum.gap.empty()) {
            floors_.push_back({stratum.gap, &stratum, fields[i].get(), true});
        }
    }
    floors_.push_back({{-endless, 0}, &strata.back(), fields.back().get(), true});
}

StrataField::Border StrataField::borderAt(std::int64_t height) const {
    std::size_t own = 0;
    while (own + 1 < floors_.size() && height < floors_[own].band.low) {
        ++own;
    }
    const Band& band = floors_[own].band;
    return {own, height - band.low < band.high - height ? own : own - 1};
}

void StrataField::density(const Lattice& lattice, Precision precision, Samples<float>& out) const {
    const Extent extent = lattice.extent();
    const bool blends =
        std::ranges::any_of(floors_, [&](const Floor& floor) { return floor.transition.overlaps(extent); });
    precision = blends ? Precision::Exact : precision;
    const std::int64_t margin =
        precision == Precision::Exact ? Length::fromMetres(densityLimit).micrometres : 0;
    if (const Floor& floor = floors_[borderAt(extent.low.y).own];
        !blends && floor.band.grown(-margin).holds(extent)) {
        Sampler::sample(floor, lattice, precision, out);
        return;
    }
    Sampler sampler(*this, lattice);
    for (int y = 0; y < lattice.size.y; ++y) {
        const std::int64_t height = lattice.at(Int3(y)).y;
        const Border border = borderAt(height);
        const Floor& upper = floors_[border.upper];
        const auto& own = sampler.densityOf(border.own, precision).values;
        if (upper.transition.holds(height)) {
            const auto& above = sampler.densityOf(border.upper, precision).values;
            const auto& below = sampler.densityOf(border.upper + 1, precision).values;
            const auto& shares = sampler.sharesOf(border.upper).values;
            const Floor& lower = floors_[border.upper + 1];
            const float bands = distanceFrom(
                std::array{upper.stratum->bedrock, lower.isAir ? Band() : lower.stratum->ceiling}, height);
            forEachInPlane(lattice, y, [&](int i) {
                out.values[i] =
                    std::clamp(shares[i] * above[i] + (1 - shares[i]) * below[i], -densityLimit, bands);
            });
        } else if (upper.transition.empty() && !floors_[border.own].band.grown(-margin).holds(height)) {
            // The sign is the floor's own. Where the other differs, the surface is the border itself.
            const auto& other = sampler.densityOf(2 * border.upper + 1 - border.own, precision).values;
            const float away = std::abs(Band{upper.band.low, endless}.distanceFrom(height));
            forEachInPlane(lattice, y, [&](int i) {
                out.values[i] = std::clamp(own[i], std::min(-away, other[i]), std::max(away, other[i]));
            });
        } else {
            forEachInPlane(lattice, y, [&](int i) { out.values[i] = own[i]; });
        }
    }
}

void StrataField::paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
                        Samples<VoxelBits>& out) const {
    const Extent extent = lattice.extent();
    if (const Floor& floor = floors_[borderAt(extent.low.y).own];
        floor.band.holds(extent) &&
        std::ranges::none_of(floors_, [&](const Floor& any) { return any.transition.overlaps(extent); })) {
        floor.field->paint(lattice, density, ids, out);
        return;
    }
    Sampler sampler(*this, lattice);
    for (int y = 0; y < lattice.size.y; ++y) {
        const std::int64_t height = lattice.at(Int3(y)).y;
        const Border border = borderAt(height);
        if (const Floor& upper = floors_[border.upper]; upper.transition.holds(height)) {
            const auto& above = sampler.paintOf(border.upper, density, ids).values;
            const auto& below = sampler.paintOf(border.upper + 1, density, ids).values;
            const auto& shares = sampler.sharesOf(border.upper).values;
            forEachInPlane(lattice, y, [&](int i) {
                out.values[i] =
                    blended(below[i], above[i], upper.fingers ? std::round(shares[i]) : shares[i]);
            });
        } else {
            const auto& own = sampler.paintOf(border.own, density, ids).values;
            forEachInPlane(lattice, y, [&](int i) { out.values[i] = own[i]; });
        }
    }
}

BoxClass StrataField::classOf(const Floor& floor, Extent box) {
    if (floor.isAir) {
        return BoxClass::Air;
    }
    bool banded = false;
    for (const Band& band : openBandsOf(*floor.stratum)) {
        if (band.holds(box)) {
            return BoxClass::Solid;
        }
        if (band.overlaps(box)) {
            banded = true;
            (band.holds(box.low.y) ? box.low.y : box.high.y) =
                band.holds(box.low.y) ? band.high : band.low - 1;
        }
    }
    const BoxClass content =
        floor.field->support().value_or(box).overlaps(box) ? floor.field->classify(box) : BoxClass::Air;
    return banded && content == BoxClass::Air ? BoxClass::Mixed : content;
}

BoxClass StrataField::classify(const Extent& box) const {
    std::optional<BoxClass> all;
    for (std::size_t i = 0; i < floors_.size(); ++i) {
        const Floor& floor = floors_[i];
        const Band reach{floor.transition.empty() ? floor.band.low : floor.transition.low,
                         i == 0 || floors_[i - 1].transition.empty() ? floor.band.high
                                                                     : floors_[i - 1].transition.high};
        if (reach.overlaps(box)) {
            Extent part = box;
            part.low.y = std::max(box.low.y, reach.low);
            part.high.y = std::min(box.high.y, reach.high - 1);
            const BoxClass own = classOf(floor, part);
            if (own != all.value_or(own) || own > BoxClass::Air) {
                return BoxClass::Unknown;
            }
            all = own;
        }
    }
    return all.value_or(BoxClass::Air);
}

std::optional<VoxelBits> StrataField::evenPaint(const Extent& box, const FieldMaterialIds& ids) const {
    const Floor& floor = floors_[borderAt(box.low.y).own];
    return floor.band.holds(box) &&
                   std::ranges::none_of(floors_,
                                        [&](const Floor& any) { return any.transition.overlaps(box); })
               ? floor.field->evenPaint(box, ids)
               : std::nullopt;
}

FieldMaterialSet StrataField::materials() const {
    FieldMaterialSet all;
    for (const Floor& floor : floors_) {
        all |= floor.field->materials();
    }
    return all;
}

} // namespace tuff
