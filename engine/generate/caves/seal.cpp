#include "engine/core/text.hpp"
#include "engine/field/noise.hpp"
#include "engine/generate/caves/dressing.hpp"

namespace tuff {
namespace {

/// Half the height of the bumps on a seal, in metres.
constexpr float bumpiness = 0.4F;
constexpr float bumpFrequency = 0.23F;

class SealedCave final : public WrappedField {
public:
    SealedCave(FieldPointer cave, const FieldSite& site, const Dressing& dressing)
        : WrappedField(std::move(cave)), origin_(site.low), bumps_(RandomStream{site.seed}.branch(-1)) {
        const auto thickness = static_cast<float>(std::max(dressing.sealThickness, site.voxelSize.metres()));
        const std::vector<std::string_view> sides = splitText(dressing.seal, ",");
        const auto has = [&](const char* side) { return std::ranges::count(sides, side) > 0; };
        for (int axis = 0; axis < 3; ++axis) {
            low_[axis] = has(axis == 1 ? "floor" : "walls") ? thickness : -HUGE_VALF;
            high_[axis] = has(axis == 1 ? "roof" : "walls")
                              ? static_cast<float>(site.metres()[axis]) - thickness
                              : HUGE_VALF;
        }
    }

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        WrappedField::density(lattice, precision, out);
        if (leastRoom(lattice.extent()) > deepestBump + (precision == Precision::Exact ? densityLimit : 0)) {
            return;
        }
        const LatticeAxes axes = LatticeAxes::inMetres(lattice, origin_);
        Samples<float> bumps;
        bumps_.layers(axes, bumpFrequency, 1, allRows(axes.size), bumps);
        forEachRow(axes.size, [&](int y, int z) {
            const float across = std::min(room(1, axes.at[1][y]), room(2, axes.at[2][z]));
            for (int x = 0; x < blockEdge; ++x) {
                const float seal = std::min(across, room(0, axes.at[0][x])) -
                                   bumpiness * (bumps.row(y, z)[x] + Noise::bound);
                out.row(y, z)[x] = std::min(out.row(y, z)[x], std::max(seal, -densityLimit));
            }
        });
    }

    BoxClass classify(const Extent& box) const override {
        const BoxClass bare = WrappedField::classify(box);
        return bare == BoxClass::Solid || leastRoom(box) > deepestBump ? bare : BoxClass::Unknown;
    }

private:
    static constexpr float deepestBump = 2.01F * Noise::bound * bumpiness;

    /// From the nearer of two seals, without their bumps.
    float room(int axis, float place) const { return std::min(place - low_[axis], high_[axis] - place); }

    float leastRoom(const Extent& box) const {
        float least = HUGE_VALF;
        for (const Long3 corner : {box.low, box.high}) {
            const glm::vec3 place = Real3(corner - origin_) / 1e6;
            least = std::min({least, room(0, place.x), room(1, place.y), room(2, place.z)});
        }
        return least;
    }

    Long3 origin_;
    glm::vec3 low_{0};
    glm::vec3 high_{0};
    Noise bumps_;
};

} // namespace

FieldPointer sealed(FieldPointer cave, const FieldSite& site, const Dressing& dressing) {
    return dressing.seal.empty() ? std::move(cave)
                                 : std::make_unique<SealedCave>(std::move(cave), site, dressing);
}

} // namespace tuff
