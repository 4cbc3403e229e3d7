#include "engine/generate/land/land.hpp"
#include "engine/generate/metres.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

struct SurfaceOptions : LandOptions {
    double hillSize = 48;
    double heightfield = 0.9;
    double land = 0.7;
    double cliffs = 0.7;
    bool island = false;
};

class Hills {
public:
    Hills(const FieldSite& site, const SurfaceOptions& options)
        : noise_(RandomStream{site.seed}.branch(-9)), size_(site.metres()),
          hillSize_(static_cast<float>(options.hillSize)),
          lift_(0.8F * static_cast<float>(options.land) - 0.4F), cliffs_(static_cast<float>(options.cliffs)),
          island_(options.island),
          shore_(site.waterLevel.micrometres > 0
                     ? std::min(static_cast<float>(site.waterLevel.metres()), 0.8F * size_.y)
                     : 0.2F * size_.y),
          // A player has room on the highest top.
          room_(std::max(size_.y - shore_ - 3, (size_.y - shore_) / 2) *
                static_cast<float>(options.heightfield)) {}

    LandColumn operator()(glm::vec2 metres) const {
        glm::vec2 place = metres / hillSize_;
        place += 0.45F * glm::vec2(noise(place * 1.2F, 2, 0), noise(place * 1.2F, 2, 1));
        const float inland = inlandAt(metres, place);

        // The beach shelves gently on both sides of the water's edge.
        const float beach = std::min(1.6F, 0.15F * room_);
        const float deep = std::max(-inland, 0.0F) * 5;
        float height =
            beach * std::clamp(inland * 8, -0.5F, 1.0F) - 0.7F * shore_ * deep * deep / (1 + deep * deep);

        const float hills = std::clamp(0.5F + 1.1F * noise(place * 1.1F, 4, 3), 0.0F, 1.1F);
        float share = glm::smoothstep(0.07F, 0.42F, inland) * hills * (0.9F - 0.5F * cliffs_);
        // Two tiers of cliffs follow the contours of another noise, or the coast. In places they are slopes.
        const float upland = 0.3F * std::min(inland, 0.3F) + noise(place * 1.15F, 4, 4);
        const float run = 0.03F + 1.2F * std::max(noise(place * 1.7F, 1, 5) - 0.1F, 0.0F);
        share += cliffs_ * (0.36F * glm::smoothstep(0.0F, run, std::min(upland - 0.02F, inland + 0.02F)) +
                            0.3F * glm::smoothstep(0.0F, run, std::min(upland - 0.19F, inland - 0.1F)));
        height += (room_ - beach) * std::min(share, 1.0F);
        return {.top = std::max(shore_ + height, 0.1F * shore_), .tone = 1.7F * noise(metres / 9.0F, 3, 6)};
    }

private:
    float noise(glm::vec2 place, int layers, int channel) const {
        return planNoise(noise_, place, layers, channel);
    }

    /// Zero at the water's edge, and positive on land.
    float inlandAt(glm::vec2 metres, glm::vec2 place) const {
        const float inland = noise(place * 0.5F, 3, 2) + lift_;
        if (!island_) {
            return inland;
        }
        const float out = glm::length(2.0F * metres / glm::vec2(size_.x, size_.z) - 1.0F);
        return glm::mix(inland + 0.35F - 0.4F * out * out, -0.4F, glm::smoothstep(0.72F, 1.3F, out));
    }

    Noise noise_;
    glm::vec3 size_;
    float hillSize_;
    float lift_;
    float cliffs_;
    bool island_;
    float shore_;
    float room_;
};

} // namespace

void addSurface(GeneratorRegistry& registry) {
    ParameterTable<SurfaceOptions> table;
    table
        .add(&SurfaceOptions::hillSize,
             metresParameter("hill_size", "From one hill to the next", 8, 200, "Shape"))
        .add(&SurfaceOptions::heightfield,
             shareParameter("relief", "How much of the room above the water hills may take"))
        .add(&SurfaceOptions::land, shareParameter("land", "About how much lies above the water"))
        .add(&SurfaceOptions::cliffs, shareParameter("cliffs", "0 gives rolling hills, and 1 tablelands"))
        .add(&SurfaceOptions::island,
             {.name = "island", .help = "Let the land sink towards the sides of the box"});
    registry.add(defineLand(
        {.name = "surface",
         .title = "Surface",
         .help = "Hills, cliffs and beaches, with grass and soil over rock.",
         .defaults = {{"size", std::int64_t{384}}, {"height", std::int64_t{128}}, {"water_level", 7.0}}},
        table, [](const FieldSite& site, const SurfaceOptions& options) {
            return HeightfieldRules{.spacing = Length::fromMetres(options.hillSize / 48),
                                    .shape = Hills(site, options)};
        }));
}

} // namespace tuff
