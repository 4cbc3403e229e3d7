#pragma once

#include "engine/field/lattice.hpp"

#include <glm/vec2.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>

namespace tuff {

/// A land at one place of its plan. Heights are in metres above the bottom of its box.
struct LandColumn {
    float top = 0;
    /// The underside of a land that floats. The column is empty where this is above the top.
    float bottom = 0;
    /// A number from about -1 to 1 that varies the colours.
    float tone = 0;
};

/// The top or the underside of a land, at one place.
struct LandSide {
    float height = 0;
    /// Noise of strength one moves the height this far.
    float crag = 0;
    float slope = 0;
    float tone = 0;

    /// How far in from the height, straight up or down, bare rock shows its beds.
    float skin() const { return 0.6F + 0.6F * slope + 1.1F * crag; }
};

struct HeightfieldRules {
    /// The low corner of the box, and the distance between nodes.
    Long3 origin{0};
    Length spacing{1'000'000};
    /// The roughness of steep rock, from 0 to 1.
    float cragginess = 0.5F;
    bool floats = false;
    /// Takes metres along X and Z.
    std::function<LandColumn(glm::vec2)> shape;
};

/// A land's shape as a quadratic B-spline over a grid of nodes. Every value is a weighted mean of nine nodes,
/// so the nodes under a box bound it tightly, however steep its cliffs are.
class Heightfield {
public:
    /// The top, and then the underside.
    using Sides = std::array<LandSide, 2>;
    /// The sides of each column of a lattice, at index x + 16z.
    using Columns = std::array<Sides, std::size_t{blockEdge} * blockEdge>;

    /// The lowest and the highest that a side comes, with its crags, and that the inner end of its skin does.
    struct Span {
        float lowest = HUGE_VALF;
        float highest = -HUGE_VALF;
        float innermost = 0;
    };
    struct Bounds {
        Span top{.innermost = HUGE_VALF};
        Span bottom{.innermost = -HUGE_VALF};
        float thickest = -HUGE_VALF;
    };

    explicit Heightfield(HeightfieldRules rules) : rules_(std::move(rules)) {}

    bool floats() const { return rules_.floats; }
    void sample(const Lattice& lattice, Columns& out) const;
    /// Nothing if the box is so wide that it had better be split.
    std::optional<Bounds> over(const Extent& box) const;

private:
    using Place = glm::vec<2, std::int64_t>;
    struct Patch;

    Place cellAt(Long3 point) const;
    std::shared_ptr<const Patch> patchAt(Place place) const;
    std::shared_ptr<const Patch> makePatch(Place place) const;

    HeightfieldRules rules_;
    /// Patches are made when first asked for, and are the same whenever that is.
    mutable std::shared_mutex mutex_;
    mutable std::map<std::pair<std::int64_t, std::int64_t>, std::shared_ptr<const Patch>> patches_;
};

} // namespace tuff
