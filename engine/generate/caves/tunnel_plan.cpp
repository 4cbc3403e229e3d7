#include "engine/generate/caves/tunnel_plan.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/text.hpp"
#include "engine/field/noise.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr double mostChambers = 50'000;

class TunnelPlanner {
public:
    TunnelPlanner(const FieldSite& site, const TunnelLayout& layout, Int3 grid)
        : layout_(layout), grid_(grid), size_(site.metres()), chance_(RandomStream{site.seed}.branch(-4)),
          bends_(chance_.branch(-1)), radius_(static_cast<float>(layout.tunnelRadius)) {}

    std::vector<Passage> plan() {
        forEachCell({Int3(0), grid_}, [this](Int3 cell) { addChamber(cell); });

        std::vector<Link> links;
        forEachCell({Int3(0), grid_}, [&](Int3 cell) { addLinks(cell, links); });
        std::ranges::stable_sort(links, {}, &Link::cost);
        DisjointSets joined(chambers_.size());
        for (const Link& link : links) {
            const float share = static_cast<float>(layout_.loops) * (link.climbs ? 0.15F : 1);
            if (joined.join(link.from, link.to) || link.chance.unit(1) < share) {
                addTunnel(link);
            }
        }
        return std::move(passages_);
    }

private:
    struct Link {
        std::size_t from;
        std::size_t to;
        bool climbs;
        RandomStream chance;
        float cost;
    };

    std::size_t numberOf(Int3 cell) const { return cell.x + grid_.x * (cell.y + grid_.y * cell.z); }

    /// Moves an end as far into the box as its radius needs.
    Passage::End inside(glm::vec3 floor, float radius) const {
        const glm::vec3 margin = glm::min(glm::vec3(radius + 1, 1.5F, radius + 1), size_ / 2.0F);
        return {glm::clamp(floor, margin, size_ - margin), radius};
    }

    void addChamber(Int3 cell) {
        const RandomStream own = chance_.branch(static_cast<std::int64_t>(numberOf(cell)));
        const glm::vec3 jitter(0.25F + 0.5F * own.unit(0), 0.12F + 0.2F * own.unit(1),
                               0.25F + 0.5F * own.unit(2));
        const float radius = static_cast<float>(layout_.chamberRadius) * (0.45F + 0.65F * own.unit(3));
        const Passage::End middle = inside((glm::vec3(cell) + jitter) * size_ / glm::vec3(grid_), radius);
        chambers_.push_back(middle.floor);
        passages_.push_back({middle, middle});
        for (std::uint64_t i = 4; i < 20 && radius > 0; i += 4) {
            const glm::vec3 offset(own.unit(i) - 0.5F, 0.15F * (own.unit(i + 1) - 0.5F),
                                   own.unit(i + 2) - 0.5F);
            const Passage::End lobe =
                inside(middle.floor + offset * (1.7F * radius), radius * (0.5F + 0.3F * own.unit(i + 3)));
            passages_.push_back({lobe, lobe});
        }
    }

    /// A tunnel changes level on the way to the next column, so that it can be walked.
    void addLinks(Int3 cell, std::vector<Link>& links) const {
        constexpr std::array<Int3, 7> steps{
            {{1, 0, 0}, {0, 0, 1}, {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}, {0, 1, 0}}};
        for (const Int3 step : steps) {
            const bool shaft = step == Int3(0, 1, 0);
            if (Box{Int3(0), grid_}.contains(cell + step) && (!shaft || grid_.x * grid_.z == 1)) {
                const RandomStream own = chance_.branch(-2).branch(std::ssize(links));
                links.push_back({numberOf(cell), numberOf(cell + step), step.y != 0, own,
                                 own.unit(0) + (step.y != 0 ? 0.45F : 0)});
            }
        }
    }

    void addTunnel(const Link& link) {
        const glm::vec3 start = chambers_[link.from];
        const glm::vec3 span = chambers_[link.to] - start;
        const float length = glm::length(span);
        const float swing = static_cast<float>(layout_.winding) * 0.55F * length;
        const int count = std::clamp(static_cast<int>(length / radius_ * 1.5F), 4, 40);
        Passage::End previous{start, radius_};
        for (int i = 1; i <= count; ++i) {
            const float along = static_cast<float>(i) / static_cast<float>(count);
            const auto wander = [&, place = 256 * link.chance.unit(2) + 2.4F * along](float channel) {
                return bends_.at(place, 256 * link.chance.unit(3), channel);
            };
            // It leaves and enters a chamber level with its floor.
            const float risen = glm::smoothstep(0.08F, 0.92F, along);
            const glm::vec3 bend = glm::vec3(wander(0.5F), 0.1F * wander(10.5F), wander(20.5F)) *
                                   (swing * std::min(6 * along * (1 - along), 1.0F));
            const Passage::End next =
                inside(start + span * glm::vec3(along, (along + risen) / 2, along) + bend,
                       radius_ * (1 + 0.45F * wander(30.5F)));
            passages_.push_back({previous, next});
            previous = next;
        }
    }

    const TunnelLayout& layout_;
    Int3 grid_;
    glm::vec3 size_;
    RandomStream chance_;
    Noise bends_;
    float radius_;
    std::vector<glm::vec3> chambers_;
    std::vector<Passage> passages_;
};

} // namespace

Result<std::vector<Passage>> planTunnels(const FieldSite& site, const TunnelLayout& layout) {
    // Across, it leans to more chambers, so that a small box still has tunnels.
    const Real3 steps = site.metres() / Real3(layout.spacing, layout.levelHeight, layout.spacing);
    const Real3 grid = glm::max(glm::floor(steps + Real3(0.8, 0.5, 0.8)), 1.0);
    if (const double count = grid.x * grid.y * grid.z; count > mostChambers) {
        return failUsage(
            "<spacing> cannot be {} m in this box, as that gives over {} chambers; it takes about {} m "
            "or more",
            layout.spacing, groupDigits(static_cast<std::uint64_t>(mostChambers)),
            std::ceil(1.05 * layout.spacing * std::sqrt(count / mostChambers)));
    }
    return TunnelPlanner(site, layout, grid).plan();
}

} // namespace tuff
