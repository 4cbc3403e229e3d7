#include "engine/generate/caves/sites.hpp"

#include <glm/geometric.hpp>

#include <span>

namespace tuff {
namespace {

/// A hundred times what rounding to binary32 can do to a distance.
constexpr double tolerance = 2e-5;

/// A box in the space where distance is not weighted, seen from its centre.
class Probe {
public:
    Probe(glm::vec3 corner, glm::vec3 opposite, float anisotropy)
        : weights_(1, anisotropy, 1), centre_((Real3(corner) + Real3(opposite)) / 2.0),
          half_(glm::abs(Real3(corner) - centre_) * weights_), radius_(glm::length(half_)) {}

    Real3 offsetOf(glm::vec3 site) const { return (Real3(site) - centre_) * weights_; }

    /// The least, over the box, of one site's squared distance less another's. That is linear in the point.
    double leastExcess(Real3 further, Real3 nearer) const {
        return glm::dot(further, further) - glm::dot(nearer, nearer) -
               2 * glm::dot(glm::abs(further - nearer), half_);
    }

    std::vector<glm::vec3> contenders(std::span<const glm::vec3> sites) const {
        Real3 nearest(0);
        double least = HUGE_VAL;
        for (const glm::vec3 site : sites) {
            const Real3 offset = offsetOf(site);
            if (const double square = glm::dot(offset, offset); square < least) {
                least = square;
                nearest = offset;
            }
        }
        std::vector<glm::vec3> kept;
        kept.reserve(8);
        for (const glm::vec3 site : sites) {
            const Real3 offset = offsetOf(site);
            if (leastExcess(offset, nearest) <= tolerance * (glm::dot(offset, offset) + radius_ * radius_)) {
                kept.push_back(site);
            }
        }
        return kept;
    }

    /// Whether each of `losers` is further than one of `winners` by more than `lead`, throughout the box.
    bool allBeaten(std::span<const glm::vec3> losers, std::span<const glm::vec3> winners, double lead) const {
        return std::ranges::all_of(losers, [&](glm::vec3 loser) {
            return std::ranges::any_of(winners, [&](glm::vec3 winner) {
                // A difference of distances is that of their squares over their sum.
                const double sum = glm::length(offsetOf(loser)) + glm::length(offsetOf(winner)) + 2 * radius_;
                return leastExcess(offsetOf(loser), offsetOf(winner)) >
                       (lead + tolerance * (sum + lead)) * sum;
            });
        });
    }

private:
    Real3 weights_;
    Real3 centre_;
    Real3 half_;
    double radius_;
};

} // namespace

Sites Sites::near(glm::vec3 corner, glm::vec3 opposite) const {
    const Probe probe(corner, opposite, anisotropy);
    return {probe.contenders(air), probe.contenders(rock), anisotropy};
}

BoxClass Sites::classify(glm::vec3 corner, glm::vec3 opposite, double lead) const {
    const Probe probe(corner, opposite, anisotropy);
    const Sites few = near(corner, opposite);
    if (probe.allBeaten(few.air, few.rock, lead)) {
        return BoxClass::Solid;
    }
    return probe.allBeaten(few.rock, few.air, lead) ? BoxClass::Air : BoxClass::Unknown;
}

} // namespace tuff
