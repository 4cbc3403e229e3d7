#include "engine/generate/world/edited_field.hpp"

#include "engine/volume/combine.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {
namespace {

/// How far a liquid reaches into the ground, in metres. That hides its rim at any level of detail.
constexpr float buriedDepth = 1.2F;
/// It stops this short of the ground's own sides, in micrometres.
constexpr std::int64_t liquidInset = 30'000;

bool isLiquid(Voxel voxel, const FieldMaterialIds& ids) {
    const auto idOf = [&](FieldMaterial material) { return ids.ids[static_cast<int>(material)]; };
    return voxel.material() != idOf(FieldMaterial::Rock) &&
           (voxel.material() == idOf(FieldMaterial::Water) || voxel.material() == idOf(FieldMaterial::Lava));
}

Int3 cellAt(Long3 point, Length voxelSize) {
    const auto along = [&](int axis) {
        return std::clamp<std::int64_t>(floorDivide(point[axis], voxelSize.micrometres), 4 - coordinateLimit,
                                        coordinateLimit - 4);
    };
    return {along(0), along(1), along(2)};
}

bool mayBeReshaped(const EditedStratum& stratum, const Extent& box) {
    const Box cells = Box::spanning(cellAt(box.low, stratum.voxelSize), cellAt(box.high, stratum.voxelSize));
    return stratum.reshaped.cells().bounds().overlaps(cells) &&
           uniformOver(stratum.reshaped.cells(), cells) != Voxel();
}

/// Keeps the solid points that lie in a box.
void clip(const Lattice& lattice, const Extent& box, Samples<float>& density) {
    const LatticeAxes away = LatticeAxes::of(lattice, [&](Long3 point) {
        glm::vec3 distances;
        for (int axis = 0; axis < 3; ++axis) {
            distances[axis] =
                std::min(Band{box.low[axis], box.high[axis] + 1}.distanceFrom(point[axis]), densityLimit);
        }
        return distances;
    });
    forEachRow(lattice.size, [&](int y, int z) {
        const float least = std::max(away.at[1][y], away.at[2][z]);
        float* row = density.row(y, z);
        for (int x = 0; x < blockEdge; ++x) {
            row[x] = std::max({row[x], least, away.at[0][x]});
        }
    });
}

class EditedField final : public Field {
public:
    EditedField(std::shared_ptr<const World> world, std::vector<EditedStratum> strata, WorldPart part,
                const Extent& within)
        : world_(std::move(world)), strata_(std::move(strata)), liquid_(part == WorldPart::Liquid),
          inner_(liquid_ ? world_->pools() : world_->ground()),
          within_(within.grown(Long3(liquid_ ? -liquidInset : 0))),
          box_(Extent{Long3(0), world_->layout().size - std::int64_t{1}}.grown(
              Long3(liquid_ ? -liquidInset : 0))) {
        for (const EditedStratum& stratum : strata_) {
            if (!shown_.empty() && shown_.back().low == stratum.band.high) {
                shown_.back().low = stratum.band.low;
            } else {
                shown_.push_back(stratum.band);
            }
        }
    }

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        inner_.density(lattice, precision, out);
        if (liquid_) {
            Samples<float> ground;
            world_->ground().density(lattice, Precision::Exact, ground);
            forEachRow(lattice.size, [&](int y, int z) {
                std::transform(out.row(y, z), out.row(y, z) + blockEdge, ground.row(y, z), out.row(y, z),
                               [](float pool, float open) {
                                   return std::max(pool, std::min(-3 * (open + buriedDepth), densityLimit));
                               });
            });
        }
        clip(lattice, box_, out);
        forEachRow(lattice.size, [&](int y, int z) {
            float least = densityLimit;
            for (const Band& band : shown_) {
                least = std::min(least, band.distanceFrom(lattice.at(Int3(y)).y));
            }
            std::transform(out.row(y, z), out.row(y, z) + blockEdge, out.row(y, z),
                           [least](float open) { return std::max(open, least); });
        });
        for (const EditedStratum& stratum : strata_) {
            forEachCell(
                {Int3(0), mayBeReshaped(stratum, lattice.extent()) ? lattice.size : Int3(0)}, [&](Int3 at) {
                    if (stratum.reshaped.contains(cellAt(lattice.at(at), stratum.voxelSize))) {
                        out.row(at.y, at.z)[at.x] = densityOfVoxels(lattice.at(at), stratum.voxelSize);
                    }
                });
        }
        clip(lattice, within_, out);
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds&,
               Samples<VoxelBits>& out) const override {
        forEachCell({Int3(0), lattice.size}, [&](Int3 at) {
            out.row(at.y, at.z)[at.x] = density.row(at.y, at.z)[at.x] > 0 ? 0 : paintNear(lattice.at(at));
        });
    }

    BoxClass classify(const Extent& box) const override {
        if (!within_.overlaps(box)) {
            return BoxClass::Air;
        }
        if (std::ranges::any_of(strata_,
                                [&](const EditedStratum& stratum) { return mayBeReshaped(stratum, box); })) {
            return BoxClass::Unknown;
        }
        if (!box_.overlaps(box) ||
            std::ranges::none_of(shown_, [&](const Band& band) { return band.overlaps(box); })) {
            return BoxClass::Air;
        }
        const BoxClass own = inner_.classify(box);
        const auto holds = [&](const Extent& outer) {
            return outer.overlaps({box.low, box.low}) && outer.overlaps({box.high, box.high});
        };
        const bool uncut = !liquid_ && holds(box_) && holds(within_) &&
                           std::ranges::any_of(shown_, [&](const Band& band) { return band.holds(box); });
        return own == BoxClass::Air || uncut ? own : BoxClass::Unknown;
    }

    std::optional<Extent> support() const override {
        Extent all = box_;
        for (const EditedStratum& stratum : strata_) {
            const Box cells = stratum.reshaped.cells().bounds();
            all = {glm::min(all.low, Long3(cells.min) * stratum.voxelSize.micrometres),
                   glm::max(all.high, Long3(cells.max) * stratum.voxelSize.micrometres)};
        }
        return all;
    }

private:
    /// Air unless it is of this part of the world.
    Voxel voxelAt(Long3 point) const {
        for (const EditedStratum& stratum : strata_) {
            if (const Int3 cell = cellAt(point, stratum.voxelSize); stratum.voxels.bounds().contains(cell)) {
                if (const Voxel voxel = stratum.voxels.at(cell); voxel.solid()) {
                    return isLiquid(voxel, stratum.ids) == liquid_ ? voxel : Voxel();
                }
            }
        }
        return {};
    }

    /// It has the sign of the voxel at the point, and rounds the corners of what the user has built.
    float densityOfVoxels(Long3 point, Length voxelSize) const {
        int weight = 0;
        forEachCell({Int3(-1), Int3(2)}, [&](Int3 way) {
            const Int3 near = 2 - glm::abs(way);
            weight +=
                voxelAt(point + Long3(way) * voxelSize.micrometres).solid() ? near.x * near.y * near.z : 0;
        });
        const float cells = 1 - static_cast<float>(weight) / 32;
        return std::clamp((voxelAt(point).solid() ? std::min(cells, -0.2F) : std::max(cells, 0.2F)) *
                              static_cast<float>(voxelSize.metres()),
                          -densityLimit, densityLimit);
    }

    /// A coarse mesh strays a little from the voxels, and the mesh of a region needs some beyond its own.
    VoxelBits paintNear(Long3 point) const {
        constexpr std::array<Int3, 9> ways{{{0, 0, 0},
                                            {0, -1, 0},
                                            {0, 1, 0},
                                            {-1, 0, 0},
                                            {1, 0, 0},
                                            {0, 0, -1},
                                            {0, 0, 1},
                                            {0, -2, 0},
                                            {0, 2, 0}}};
        const EditedStratum& stratum = *std::ranges::min_element(
            strata_, {}, [&](const EditedStratum& any) { return any.band.distanceFrom(point.y); });
        const Long3 centre = Long3(cellAt(point, stratum.voxelSize)) * stratum.voxelSize.micrometres +
                             stratum.voxelSize.micrometres / 2;
        const bool generated = stratum.cells.contains(cellAt(point, stratum.voxelSize));
        for (const Int3 way : std::span(ways).first(generated ? ways.size() : 1)) {
            if (const Voxel voxel = voxelAt(point + Long3(way) * stratum.voxelSize.micrometres);
                voxel.solid()) {
                return voxel.bits();
            }
        }
        return liquid_ && world_->pools().materials().none()
                   ? stratum.ids.paint(FieldMaterial::Water, {40, 130, 150})
                   : inner_.paintAt(centre, stratum.ids);
    }

    std::shared_ptr<const World> world_;
    std::vector<EditedStratum> strata_;
    bool liquid_;
    const Field& inner_;
    Extent within_;
    Extent box_;
    std::vector<Band> shown_;
};

} // namespace

Result<EditedStratum> EditedStratum::of(const StratumLayout& stratum, const Region& region,
                                        const FieldMaterialIds& ids, const Volume& base, const Volume& voxels,
                                        Progress& progress) {
    const auto fillingOf = [&](Voxel voxel) { return voxel.solid() ? 1 + int{isLiquid(voxel, ids)} : 0; };
    Combiner refilled([&](const Node& before, const Node& after) {
        return before == after ? Node() : combineCells(before, after, [&](Voxel one, Voxel other) {
            return fillingOf(one) == fillingOf(other) ? Voxel() : Selection::mark;
        });
    });
    TUFF_TRY(changed, refilled(base, voxels, progress));
    TUFF_TRY(around, dilated(Selection::fromMarks(changed), 2, progress));
    return EditedStratum{
        stratum.whole(), stratum.site.voxelSize, region.cells(stratum.site.voxelSize), ids, voxels, around};
}

FieldPointer editedField(std::shared_ptr<const World> world, std::vector<EditedStratum> strata,
                         WorldPart part, const Extent& within) {
    return std::make_unique<EditedField>(std::move(world), std::move(strata), part, within);
}

} // namespace tuff
