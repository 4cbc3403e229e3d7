#include "engine/field/noise.hpp"
#include "engine/generate/caves/dressing.hpp"

#include <span>

// Roofs and floors are found by probing the cave along fixed plumb lines. Each block probes all that can
// reach it, so nothing is stored and any part of the field can be made alone.
namespace tuff {
namespace {

/// Between plumb lines, and between the probes along one. The first is offset to the middle of a usual voxel.
constexpr Long3 probeStep{750'000, 500'000, 750'000};
constexpr Long3 probeOffset{125'000, 125'000, 125'000};
constexpr float probeSpacing = 0.5F;
/// How far a spike goes into the rock, and how far from it the density is changed. In metres.
constexpr float rootDepth = 0.6F;
constexpr float halo = 0.4F;

float radiusFor(float length) {
    return 0.2F + 0.17F * length;
}

struct Spike {
    glm::vec3 root;
    /// Negative if it hangs.
    float length;

    void addTo(const LatticeAxes& axes, Samples<float>& density) const {
        const float size = std::abs(length);
        const float radius = radiusFor(size);
        for (int z = 0; z < axes.size.z; ++z) {
            const float offsetZ = axes.at[2][z] - root.z;
            for (int y = 0; y < axes.size.y && std::abs(offsetZ) < radius + halo; ++y) {
                const float along = (axes.at[1][y] - root.y) * (length / size);
                const float beyond = std::max(along - size, -rootDepth - along);
                const float left = std::clamp(1 - along / size, 0.0F, 1.0F);
                const float width = radius * left * (0.35F + 0.65F * left) + 0.01F;
                float* row = density.row(y, z);
                for (int x = 0; x < blockEdge && beyond < halo; ++x) {
                    const float offsetX = axes.at[0][x] - root.x;
                    const float distance =
                        std::max(std::sqrt(offsetX * offsetX + offsetZ * offsetZ) - width, beyond);
                    row[x] =
                        std::min(row[x], distance < halo ? std::max(distance, -densityLimit) : densityLimit);
                }
            }
        }
    }
};

class DrippingCave final : public WrappedField {
public:
    DrippingCave(FieldPointer cave, const FieldSite& site, const Dressing& dressing)
        : WrappedField(std::move(cave)), origin_(site.low), share_(static_cast<float>(dressing.stalactites)),
          longest_(static_cast<float>(dressing.stalactiteLength)),
          widestGap_(static_cast<int>(2.5F * longest_ / probeSpacing) + 4),
          chance_(RandomStream{site.seed}.branch(-3)), clusters_(chance_.branch(-1)) {}

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        WrappedField::density(lattice, precision, out);
        const Extent window = lattice.extent().grown(reach() + Long3(0, widestGap_ * probeStep.y, 0));
        Box probes;
        for (int axis = 0; axis < 3; ++axis) {
            const Long3 start = origin_ + probeOffset;
            probes.min[axis] = static_cast<int>(floorDivide(window.low[axis] - start[axis], probeStep[axis]));
            probes.max[axis] =
                static_cast<int>(floorDivide(window.high[axis] - start[axis], probeStep[axis])) + 1;
        }
        const LatticeAxes axes = LatticeAxes::inMetres(lattice, origin_);
        for (int z = probes.min.z; z < probes.max.z; z += blockEdge) {
            for (int x = probes.min.x; x < probes.max.x; x += blockEdge) {
                for (const Spike& spike :
                     spikesAmong(probes.slab(0, x, x + blockEdge).slab(2, z, z + blockEdge))) {
                    spike.addTo(axes, out);
                }
            }
        }
    }

    BoxClass classify(const Extent& box) const override {
        const BoxClass bare = WrappedField::classify(box);
        const bool clear =
            bare == BoxClass::Air && WrappedField::classify(box.grown(reach())) == BoxClass::Air;
        return bare == BoxClass::Solid || clear ? bare : BoxClass::Unknown;
    }

private:
    /// How far from the probes at its root a spike has any effect.
    Long3 reach() const {
        const float across = radiusFor(longest_) + halo + 0.01F;
        return micrometres({across, longest_ + rootDepth + halo + probeSpacing, across});
    }

    /// `probes` is at most a block wide and deep.
    std::vector<Spike> spikesAmong(const Box& probes) const {
        const Int3 size = probes.size();
        std::vector<Int3> lines;
        forEachCell(probes.slab(1, probes.min.y, probes.min.y + 1), [&](Int3 line) {
            const float draw = chance_.branch(line.x).branch(line.z).unit(0) * 4;
            if (draw < share_ &&
                draw < share_ * (0.35F + 1.8F * clusters_.at(static_cast<float>(line.x) * 0.11F,
                                                             static_cast<float>(line.z) * 0.11F, 0.5F))) {
                lines.push_back(line);
            }
        });
        std::vector<std::uint8_t> air(lines.size() * size.y);
        for (int y = 0; y < size.y && !lines.empty(); y += blockEdge) {
            const Lattice lattice{origin_ + probeOffset + probeStep * Long3(probes.min + Int3(0, y, 0)),
                                  probeStep,
                                  {size.x, std::min(size.y - y, blockEdge), size.z}};
            Samples<float> found;
            WrappedField::density(lattice, Precision::Sign, found);
            for (std::size_t line = 0; line < lines.size(); ++line) {
                const Int3 place = lines[line] - probes.min;
                for (int i = 0; i < lattice.size.y; ++i) {
                    air[line * size.y + y + i] = found.row(i, place.z)[place.x] > 0 ? 1 : 0;
                }
            }
        }
        std::vector<Spike> spikes;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            addSpikes(lines[line], std::span(air).subspan(line * size.y, size.y), spikes);
        }
        return spikes;
    }

    /// `air` tells of the probes from `lowest` upwards. Those near its ends may give wrong spikes, which are
    /// out of reach.
    void addSpikes(Int3 lowest, std::span<const std::uint8_t> air, std::vector<Spike>& spikes) const {
        const RandomStream own = chance_.branch(lowest.x).branch(lowest.z);
        const float size = longest_ * (0.3F + 0.7F * own.unit(1) * own.unit(1));
        const auto rootBelow = [&](std::ptrdiff_t probe) {
            return glm::vec3(Real3(probeOffset + probeStep * (Long3(lowest) + Long3(0, probe, 0))) / 1e6) -
                   glm::vec3(0, probeSpacing / 2, 0);
        };
        for (auto start = std::ranges::find(air, 1); start != air.end();) {
            const auto end = std::find(start, air.end(), 0);
            const float gap =
                static_cast<float>(std::min<std::ptrdiff_t>(end - start, widestGap_)) * probeSpacing;
            // A few grow until they meet.
            const bool pillar = own.unit(2) < 0.08F;
            const float length = pillar ? std::min(longest_, 0.62F * gap) : std::min(size, 0.35F * gap);
            if (gap >= 2 && end != air.end()) {
                spikes.push_back({rootBelow(end - air.begin()), -length});
            }
            if (gap >= 2 && start != air.begin() && own.unit(2) < 0.35F) {
                spikes.push_back({rootBelow(start - air.begin()), pillar ? length : 0.7F * length});
            }
            start = std::find(end, air.end(), 1);
        }
    }

    Long3 origin_;
    float share_;
    float longest_;
    /// In probes. A wider gap between floor and roof counts as this.
    int widestGap_;
    RandomStream chance_;
    Noise clusters_;
};

} // namespace

FieldPointer withStalactites(FieldPointer cave, const FieldSite& site, const Dressing& dressing) {
    return dressing.stalactites == 0 ? std::move(cave)
                                     : std::make_unique<DrippingCave>(std::move(cave), site, dressing);
}

} // namespace tuff
