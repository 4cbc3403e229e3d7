#include "engine/generate/land/land.hpp"
#include "engine/generate/metres.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

struct IslandOptions : LandOptions {
    double spacing = 36;
    double crowding = 0.8;
    double hang = 0.7;
    double hills = 0.5;
};

/// A large island lies in each cell of a grid, and an islet at each corner. None reaches over another.
class Archipelago {
public:
    Archipelago(const FieldSite& site, const IslandOptions& options)
        : chance_(RandomStream{site.seed}.branch(-10)), noise_(chance_.branch(-1)), size_(site.metres()),
          crowding_(static_cast<float>(options.crowding)), hang_(static_cast<float>(options.hang)),
          hills_(static_cast<float>(options.hills)),
          count_(
              glm::max(glm::round(glm::vec2(size_.x, size_.z) / static_cast<float>(options.spacing)), 1.0F)),
          // The margin keeps a bent outline inside the box.
          cell_(glm::vec2(size_.x, size_.z) / (count_ + 2 * margin)), unit_(std::min(cell_.x, cell_.y)) {}

    float unit() const { return unit_; }

    LandColumn operator()(glm::vec2 metres) const {
        const glm::vec2 plan = metres / unit_;
        const glm::vec2 place =
            metres / cell_ - margin + 0.19F * glm::vec2(noise(plan * 2.3F, 4, 0), noise(plan * 2.3F, 4, 1));
        const Island large =
            islandAt(glm::clamp(glm::floor(place), glm::vec2(0), count_ - 1.0F) + 0.5F, place);
        const Island islet = islandAt(glm::clamp(glm::round(place), glm::vec2(0), count_), place);
        const Island& island = large.ashore > islet.ashore ? large : islet;

        // The rim is a low wall, which the ground rounds off.
        const float rim = std::min(island.radius / 8, 1.5F);
        const float edge = std::clamp(island.ashore, -4.0F, rim);
        LandColumn column{island.altitude + 0.3F * edge, island.altitude - 1.5F * edge,
                          1.7F * noise(metres / 7.0F, 3, 2)};
        if (const float inward = island.ashore / island.radius; inward > 0) {
            column.top += island.rise * glm::smoothstep(0.0F, 0.7F, inward) *
                          std::clamp(0.45F + 1.3F * noise(plan * 2.6F, 3, 3), 0.0F, 1.0F);
            const float teeth = std::clamp(0.35F + 2.1F * noise(plan * 9.0F, 2, 4), 0.0F, 1.0F);
            column.bottom -=
                island.depth * (0.72F * inward + 0.28F * teeth * glm::smoothstep(0.0F, 0.3F, inward));
        }
        return column;
    }

private:
    static constexpr float margin = 0.08F;

    /// In metres.
    struct Island {
        /// How far inside its rim a place is.
        float ashore;
        float radius;
        float altitude;
        float rise;
        float depth;
    };

    float noise(glm::vec2 place, int layers, int channel) const {
        return planNoise(noise_, place, layers, channel);
    }

    Island islandAt(glm::vec2 home, glm::vec2 place) const {
        const RandomStream own = chance_.branch(std::llround(2 * home.x)).branch(std::llround(2 * home.y));
        const bool large = home.x != std::floor(home.x);
        const bool central = home == glm::floor(count_ / 2.0F) + 0.5F;
        // In cells, the circle that it stays in. Islets on the sides of the box move into it.
        const glm::vec2 inwards = glm::clamp(home, glm::vec2(0.1F), count_ - 0.1F) - home;
        const float room = large ? 0.48F : 0.2F - glm::length(inwards) * 0.85F;
        const float reach = room * (central ? 1 : 0.55F + 0.42F * own.unit(0));
        const glm::vec2 centre =
            home + inwards + (glm::vec2(own.unit(1), own.unit(2)) - 0.5F) * (1.4F * (room - reach));

        const float radius = reach * unit_;
        const float rise = std::min(0.55F * hills_ * radius, 0.2F * size_.y);
        const float highest = std::max(size_.y - rise - 3.5F, 0.6F * size_.y);
        const float depth = std::clamp(1.9F * hang_ * radius, 0.0F, std::max(0.8F * highest - 3, 0.0F));
        const bool there = central || own.unit(3) < crowding_;
        return {there ? (reach - glm::distance(place, centre)) * unit_ : -1e6F, radius,
                glm::mix(std::min(depth + 3.5F, highest), highest, own.unit(4)), rise, depth};
    }

    RandomStream chance_;
    Noise noise_;
    glm::vec3 size_;
    float crowding_;
    float hang_;
    float hills_;
    glm::vec2 count_;
    glm::vec2 cell_;
    float unit_;
};

} // namespace

void addIslands(GeneratorRegistry& registry) {
    ParameterTable<IslandOptions> table;
    table.add(&IslandOptions::spacing, metresParameter("spacing", "Between large islands", 8, 120, "Shape"))
        .add(&IslandOptions::crowding,
             shareParameter("crowding", "The share of the places that have an island"))
        .add(&IslandOptions::hang, shareParameter("hang", "How far their undersides reach down"))
        .add(&IslandOptions::hills, shareParameter("hills", "How high their ground rises"));
    registry.add(defineLand({.name = "islands",
                             .title = "Floating Islands",
                             .help = "Grassy islands in the air, with rock that hangs beneath them.",
                             .defaults = {{"size", std::int64_t{384}}, {"height", std::int64_t{160}}}},
                            table, [](const FieldSite& site, const IslandOptions& options) {
                                const Archipelago islands(site, options);
                                return HeightfieldRules{
                                    .spacing = Length::fromMetres(std::max(islands.unit() / 72.0, 0.01)),
                                    .floats = true,
                                    .shape = islands};
                            }));
}

} // namespace tuff
