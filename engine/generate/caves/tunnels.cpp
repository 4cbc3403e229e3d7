#include "engine/field/noise.hpp"
#include "engine/generate/caves/caves.hpp"
#include "engine/generate/caves/tunnel_plan.hpp"
#include "engine/generate/metres.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

struct TunnelOptions : Dressing, TunnelLayout {
    double roughness = 0.5;
    double ledges = 0;

    TunnelOptions() {
        seal = "floor,roof,walls";
        ramp = {{138, 128, 116}, {120, 114, 112}, {104, 100, 104}};
        floorRamp = {{122, 100, 74}, {150, 128, 92}, {104, 122, 72}};
    }
};

/// A passage as a cone with round ends, in the space where y is stretched until it is round.
struct Tube {
    glm::vec3 start;
    glm::vec3 span;
    /// The span over its squared length.
    glm::vec3 toAlong;
    float radius;
    float growth;
    /// Turns a stretched height back into metres.
    float unstretch;

    /// How far above the floor the axis runs, in radii.
    static constexpr float lift = 0.5F;

    static Tube of(const Passage& passage, glm::vec3 stretch) {
        const auto axis = [&](const Passage::End& end) {
            return end.floor * stretch + glm::vec3(0, lift * end.radius, 0);
        };
        const glm::vec3 span = axis(passage.to) - axis(passage.from);
        return {axis(passage.from),
                span,
                span / std::max(glm::dot(span, span), 1e-6F),
                passage.from.radius,
                passage.to.radius - passage.from.radius,
                1 / stretch.y};
    }

    float widest() const { return radius + std::max(growth, 0.0F); }
    float distanceTo(glm::vec3 point) const {
        return glm::length(point - start - span * std::clamp(glm::dot(point - start, toAlong), 0.0F, 1.0F));
    }

    /// Opens a row of points as far as the tube does.
    void carve(const std::array<float, blockEdge>& xs, float y, float z, const float* walls,
               const float* floors, float* density) const {
        const Tube own = *this;
        const float offsetY = y - start.y;
        const float offsetZ = z - start.z;
        std::array<float, blockEdge> open{};
        for (int x = 0; x < blockEdge; ++x) {
            const float offsetX = xs[x] - own.start.x;
            const float ahead = offsetX * own.toAlong.x + (offsetY * own.toAlong.y + offsetZ * own.toAlong.z);
            // The same as clamping to 0 and 1, in a form that vectorises.
            const float along = (std::abs(ahead) - std::abs(ahead - 1) + 1) / 2;
            const float sideX = offsetX - own.span.x * along;
            const float sideY = offsetY - own.span.y * along;
            const float sideZ = offsetZ - own.span.z * along;
            const float width = own.radius + own.growth * along;
            const float wall = width - std::sqrt(sideX * sideX + sideY * sideY + sideZ * sideZ) + walls[x];
            const float floor = (sideY + lift * width + floorShare * floors[x]) * own.unstretch;
            open[x] = wall < floor ? wall : floor;
        }
        for (int x = 0; x < blockEdge; ++x) {
            density[x] = density[x] < open[x] ? open[x] : density[x];
        }
    }

    /// Floors are smoother than walls.
    static constexpr float floorShare = 0.3F;
};

class Tunnels final : public Field {
public:
    Tunnels(const FieldSite& site, const TunnelOptions& options, const std::vector<Passage>& passages)
        : origin_(site.low), stretch_(1, options.squash, 1),
          radius_(static_cast<float>(options.tunnelRadius)),
          roughness_(static_cast<float>(options.roughness) * radius_ * 0.7F),
          ledges_(static_cast<float>(options.ledges) * radius_ * 0.5F),
          reach_(Noise::bound * (1.75F * roughness_ + ledges_) + 0.05F),
          noise_(RandomStream{site.seed}.branch(-5)) {
        const glm::vec3 size = glm::vec3(site.metres()) * stretch_;
        bucketEdge_ =
            glm::max(size / 64.0F, static_cast<float>(std::max(options.spacing / 3, options.chamberRadius)));
        bucketCount_ = Int3(size / bucketEdge_) + 1;
        buckets_.resize(static_cast<std::size_t>(Box{Int3(0), bucketCount_}.cellCount()));
        for (const Passage& passage : passages) {
            const Tube& tube = tubes_.emplace_back(Tube::of(passage, stretch_));
            const float margin = tube.widest() + reach_ + densityLimit;
            forEachBucket(glm::min(tube.start, tube.start + tube.span) - margin,
                          glm::max(tube.start, tube.start + tube.span) + margin,
                          [&](std::size_t bucket) { buckets_[bucket].push_back(&tube); });
        }
    }

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        const LatticeAxes axes = LatticeAxes::of(lattice, [this](Long3 point) { return stretched(point); });
        const float reach = reach_ + (precision == Precision::Exact ? densityLimit : 0);
        const std::vector<const Tube*> tubes = tubesNear(axes.first(), axes.last(), reach);
        out.values.fill(-densityLimit);
        if (tubes.empty()) {
            return;
        }
        const RowSet rows = allRows(axes.size);
        Samples<float> floors;
        noise_.layers(axes, 0.37F / radius_, 3, rows, floors);
        std::ranges::transform(floors.values, floors.values.begin(),
                               [this](float sum) { return sum * roughness_; });
        Samples<float> walls = floors;
        if (ledges_ > 0) {
            noise_.add(axes, {0.045F, 0.61F, 0.045F}, ledges_, rows, walls);
        }
        for (const Tube* tube : tubes) {
            const glm::vec3 middle = tube->start + tube->span / 2.0F;
            const glm::vec3 half = glm::abs(tube->span) / 2.0F;
            const float limit = tube->widest() + reach;
            forEachRow(axes.size, [&](int y, int z) {
                const float offY = std::max(std::abs(axes.at[1][y] - middle.y) - half.y, 0.0F);
                const float offZ = std::max(std::abs(axes.at[2][z] - middle.z) - half.z, 0.0F);
                if (offY * offY + offZ * offZ <= limit * limit) {
                    tube->carve(axes.at[0], axes.at[1][y], axes.at[2][z], walls.row(y, z), floors.row(y, z),
                                out.row(y, z));
                }
            });
        }
        std::ranges::transform(out.values, out.values.begin(),
                               [](float open) { return open < densityLimit ? open : densityLimit; });
    }

    void paint(const Lattice&, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        std::ranges::transform(density.values, out.values.begin(),
                               [grey = ids.paint(FieldMaterial::Rock, {128, 124, 120})](float open) {
                                   return open > 0 ? 0 : grey;
                               });
    }

    BoxClass classify(const Extent& box) const override {
        const glm::vec3 low = stretched(box.low);
        const glm::vec3 high = stretched(box.high);
        const std::vector<const Tube*> tubes = tubesNear(low, high, reach_);
        const auto holds = [&](const Tube* tube) {
            const float narrowest = tube->radius + std::min(tube->growth, 0.0F);
            const float floor = tube->start.y + std::max(tube->span.y, 0.0F) - Tube::lift * narrowest;
            return tube->distanceTo((low + high) / 2.0F) + glm::distance(low, high) / 2 + reach_ <
                       narrowest &&
                   low.y > floor + reach_;
        };
        if (std::ranges::any_of(tubes, holds)) {
            return BoxClass::Air;
        }
        return tubes.empty() ? BoxClass::Solid : BoxClass::Unknown;
    }

    std::optional<Length> finestDetail() const override { return Length::fromMetres(radius_ / 16); }

private:
    glm::vec3 stretched(Long3 point) const { return glm::vec3(Real3(point - origin_) / 1e6) * stretch_; }

    template <class Visit>
    void forEachBucket(glm::vec3 low, glm::vec3 high, Visit visit) const {
        const auto bucketOf = [&](glm::vec3 point) {
            return Int3(glm::clamp(point / bucketEdge_, glm::vec3(0), glm::vec3(bucketCount_ - 1)));
        };
        forEachCell(Box::spanning(bucketOf(low), bucketOf(high)),
                    [&](Int3 cell) { visit(cell.x + bucketCount_.x * (cell.y + bucketCount_.y * cell.z)); });
    }

    /// Those whose bare walls may come within `reach` of a box, in any order.
    std::vector<const Tube*> tubesNear(glm::vec3 low, glm::vec3 high, float reach) const {
        std::vector<const Tube*> found;
        forEachBucket(low, high, [&](std::size_t bucket) {
            std::ranges::copy_if(buckets_[bucket], std::back_inserter(found), [&](const Tube* tube) {
                const glm::vec3 end = tube->start + tube->span;
                const glm::vec3 gap =
                    glm::max(glm::min(tube->start, end) - high, low - glm::max(tube->start, end));
                return glm::length(glm::max(gap, 0.0F)) <= tube->widest() + reach;
            });
        });
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    Long3 origin_;
    glm::vec3 stretch_;
    float radius_;
    float roughness_;
    float ledges_;
    /// The most that noise moves a wall, with room for rounding.
    float reach_;
    Noise noise_;
    std::deque<Tube> tubes_;
    glm::vec3 bucketEdge_{1};
    Int3 bucketCount_{1};
    std::vector<std::vector<const Tube*>> buckets_;
};

} // namespace

void addTunnels(GeneratorRegistry& registry) {
    ParameterTable<TunnelOptions> table;
    table.add(&TunnelLayout::spacing, metresParameter("spacing", "Between chambers", 2, 80, "Shape"))
        .add(&TunnelLayout::levelHeight, metresParameter("level_height", "Between levels of chambers", 2, 40))
        .add(&TunnelLayout::tunnelRadius,
             metresParameter("tunnel_radius", "Half a tunnel's usual width", 0.5, 8))
        .add(&TunnelLayout::chamberRadius,
             metresParameter("room_radius", "Half a large chamber's width", 0, 18))
        .add(&TunnelLayout::winding, shareParameter("winding", "How far tunnels stray from a straight line"))
        .add(&TunnelLayout::loops,
             shareParameter("loops", "0 leaves one way between any two chambers, and 1 many"))
        .add(&TunnelLayout::squash, {.name = "squash",
                                     .help = "Above 1 passages are low and wide, and below 1 tall and narrow",
                                     .minimum = 0.4,
                                     .maximum = 3})
        .add(&TunnelOptions::roughness, shareParameter("roughness", "Of the walls"))
        .add(&TunnelOptions::ledges,
             shareParameter("ledges", "How deeply level shelves and grooves run along the walls"));
    registry.add(defineCave({"tunnels", "Tunnels", "Winding tunnels between chambers, on several levels."},
                            table,
                            [](const FieldSite& site, const TunnelOptions& options) -> Result<FieldPointer> {
                                TUFF_TRY(passages, planTunnels(site, options));
                                return std::make_unique<Tunnels>(site, options, passages);
                            }));
}

} // namespace tuff
