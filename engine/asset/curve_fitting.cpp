#include "engine/asset/curve_fitting.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace tuff {
namespace {

/// In radians. It moves a point that is 50 voxels from its joint by a fiftieth of a voxel.
constexpr double angleTolerance = 4e-4;
constexpr double relativeScaleTolerance = 4e-4;

class CurveFitter {
public:
    CurveFitter(std::span<const PoseSample> samples, NodeProperty property, CurveTolerance tolerance)
        : samples_(samples), property_(property), tolerance_(tolerance), kept_(samples.size()) {}

    NodeCurve fit() {
        NodeCurve curve{.steps = onlyJumps()};
        curve.steps ? keepJumps() : keepBends();
        kept_.front() = kept_.back() = true;
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            if (kept_[i]) {
                curve.times.push_back(floatAtOrBelow(samples_[i].time));
                curve.values.emplace_back(valueOf(i) + 0.0);
            }
        }
        // Late in a long clip, a float cannot tell the two sides of a jump apart.
        curve.times.back() = static_cast<float>(samples_.back().time);
        for (std::size_t i = curve.times.size() - 1; i > 0; --i) {
            curve.times[i - 1] = std::min(curve.times[i - 1], std::nextafter(curve.times[i], 0.0F));
        }
        return curve;
    }

private:
    /// Rounds down, so that a jump has happened by its exact time.
    static float floatAtOrBelow(double time) {
        const auto nearest = static_cast<float>(time);
        return double{nearest} > time ? std::nextafter(nearest, 0.0F) : nearest;
    }

    glm::dvec4 valueOf(std::size_t sample) const { return samples_[sample].pose.valueOf(property_); }

    bool differ(std::size_t a, std::size_t b) const {
        constexpr double roundingError = 0.01;
        return tolerance_.errorOf(property_, valueOf(a), valueOf(b)) > roundingError;
    }

    bool onlyJumps() const {
        for (std::size_t i = 1, held = 0; i < samples_.size(); ++i) {
            if (differ(held, i)) {
                if (samples_[i].time - samples_[i - 1].time > 1.01 * jumpSeconds) {
                    return false;
                }
                held = i;
            }
        }
        return true;
    }

    void keepJumps() {
        for (std::size_t i = 1, held = 0; i < samples_.size(); ++i) {
            kept_[i] = differ(held, i);
            held = kept_[i] ? i : held;
        }
    }

    /// The method takes quadratic time at worst, so it gets a stretch at a time.
    void keepBends() {
        constexpr std::size_t stretch = 256;
        for (std::size_t first = 0; first + 1 < samples_.size(); first += stretch) {
            kept_[first] = true;
            keepBendsBetween(first, std::min(first + stretch, samples_.size() - 1));
        }
    }

    /// The method of Douglas and Peucker.
    void keepBendsBetween(std::size_t first, std::size_t last) {
        // Blender blends a quaternion's components, which runs unevenly over more than an eighth of a turn.
        const bool wide =
            property_ == NodeProperty::Rotation && glm::dot(valueOf(first), valueOf(last)) < 0.92;
        std::size_t worst = wide ? (first + last) / 2 : first;
        double most = 1;
        for (std::size_t i = first + 1; i < last && !wide; ++i) {
            const double error = tolerance_.errorOf(property_, samples_[first], samples_[i], samples_[last]);
            worst = error > most ? i : worst;
            most = std::max(most, error);
        }
        if (worst != first) {
            kept_[worst] = true;
            keepBendsBetween(first, worst);
            keepBendsBetween(worst, last);
        }
    }

    std::span<const PoseSample> samples_;
    NodeProperty property_;
    CurveTolerance tolerance_;
    std::vector<bool> kept_;
};

} // namespace

double CurveTolerance::errorOf(NodeProperty property, glm::dvec4 a, glm::dvec4 b) const {
    if (property == NodeProperty::Rotation) {
        return 2 * std::min(glm::distance(a, b), glm::distance(a, -b)) / angleTolerance;
    }
    if (property == NodeProperty::Scale) {
        return glm::length(Real3(a - b) / glm::min(glm::abs(Real3(a)), glm::abs(Real3(b)))) /
               relativeScaleTolerance;
    }
    return glm::distance(a, b) / distance;
}

double CurveTolerance::errorOf(NodeProperty property, const PoseSample& from, const PoseSample& between,
                               const PoseSample& to) const {
    const double share = (between.time - from.time) / (to.time - from.time);
    const glm::dvec4 shown =
        property == NodeProperty::Rotation
            ? NodePose{.rotation = glm::slerp(from.pose.rotation, to.pose.rotation, share)}.valueOf(property)
            : glm::mix(from.pose.valueOf(property), to.pose.valueOf(property), share);
    return errorOf(property, shown, between.pose.valueOf(property));
}

NodeCurve fittedCurve(std::span<const PoseSample> samples, NodeProperty property, CurveTolerance tolerance) {
    return CurveFitter(samples, property, tolerance).fit();
}

} // namespace tuff
