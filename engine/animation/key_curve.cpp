#include "engine/animation/key_curve.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>

namespace tuff {
namespace {

/// The first key that is later than a time.
KeyCurve::const_iterator keyAfter(const KeyCurve& curve, double time) {
    return std::ranges::upper_bound(curve, time + timeTolerance, {}, &Keyframe::time);
}

Real3 rateBetween(const Keyframe& from, const Keyframe& to) {
    return (to.value - from.value) / (to.time - from.time);
}

/// The mean of two rates, limited as by Fritsch and Carlson so that the curve stays between its keys.
Real3 monotoneSlope(Real3 before, Real3 after) {
    const Real3 most = 3.0 * glm::min(glm::abs(before), glm::abs(after));
    return glm::clamp((before + after) / 2.0, -most, most) *
           Real3(glm::greaterThan(before * after, Real3(0)));
}

/// Each value shows for the same stretch of time as before.
KeyCurve reversedSteps(const KeyCurve& curve, double length) {
    KeyCurve reversed;
    double until = length;
    for (const Keyframe& key : curve | std::views::reverse) {
        if (key.time < until - timeTolerance || &key == curve.data()) {
            insertKey(reversed, {length - until, key.value, Interpolation::Step});
            until = key.time;
        }
    }
    return reversed;
}

void keepKeysBetween(const KeyCurve& keys, std::size_t first, std::size_t last, double tolerance,
                     KeyCurve& kept) {
    std::size_t worst = first;
    double most = tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
        const Real3 onLine =
            keys[first].value + rateBetween(keys[first], keys[last]) * (keys[i].time - keys[first].time);
        if (const double error = glm::distance(onLine, keys[i].value); error > most) {
            most = error;
            worst = i;
        }
    }
    if (worst != first) {
        keepKeysBetween(keys, first, worst, tolerance, kept);
        kept.push_back(keys[worst]);
        keepKeysBetween(keys, worst, last, tolerance, kept);
    }
}

} // namespace

Slopes slopesOf(const KeyCurve& curve, std::size_t index) {
    if (const std::optional<Slopes>& own = curve[index].slopes) {
        return *own;
    }
    const std::size_t last = curve.size() - 1;
    if (last == 0 || ((index == 0 || index == last) && curve.front().value != curve.back().value)) {
        return {};
    }
    const std::size_t arriving = index == 0 ? last : index;
    const std::size_t leaving = index == last ? 0 : index;
    const Real3 slope = monotoneSlope(rateBetween(curve[arriving - 1], curve[arriving]),
                                      rateBetween(curve[leaving], curve[leaving + 1]));
    return {slope, slope};
}

Real3 valueAt(const KeyCurve& curve, double time) {
    const auto next = keyAfter(curve, time);
    if (next == curve.begin()) {
        return next->value;
    }
    const Keyframe& key = *(next - 1);
    if (next == curve.end() || key.interpolation == Interpolation::Step || time <= key.time) {
        return key.value;
    }
    const double span = next->time - key.time;
    const double t = (time - key.time) / span;
    const double share = key.interpolation == Interpolation::Linear ? t : t * t * (3 - 2 * t);
    Real3 value = key.value + (next->value - key.value) * share;
    if (key.interpolation == Interpolation::Bezier) {
        // The terms of a cubic Hermite spline that easing leaves out.
        const auto index = static_cast<std::size_t>(next - curve.begin());
        value +=
            (slopesOf(curve, index - 1).out * (1 - t) - slopesOf(curve, index).in * t) * (t * (1 - t) * span);
    }
    return value;
}

const Keyframe* keyAt(const KeyCurve& curve, double time) {
    const auto next = keyAfter(curve, time);
    return next != curve.begin() && (next - 1)->time >= time - timeTolerance ? &*(next - 1) : nullptr;
}

void insertKey(KeyCurve& curve, const Keyframe& key) {
    const auto first = std::ranges::lower_bound(curve, key.time - timeTolerance, {}, &Keyframe::time);
    curve.insert(curve.erase(first, keyAfter(curve, key.time)), key);
}

KeyCurve reversedCurve(const KeyCurve& curve, double length) {
    const auto steps = std::ranges::count(curve, Interpolation::Step, &Keyframe::interpolation);
    if (steps == std::ssize(curve)) {
        return reversedSteps(curve, length);
    }
    KeyCurve keys(curve.begin(), keyAfter(curve, length));
    // Automatic slopes depend on the neighbours, so they are fixed wherever keys come or go.
    for (std::size_t i = 0; i < keys.size() && (steps > 0 || keys.size() < curve.size()); ++i) {
        keys[i].slopes = slopesOf(curve, i);
    }
    if (keys.size() < curve.size() && !keyAt(curve, length)) {
        keys.push_back({length, valueAt(curve, length)});
    }
    KeyCurve reversed;
    for (std::size_t i = keys.size(); i-- > 0;) {
        Keyframe key{std::max(length - keys[i].time, 0.0), keys[i].value,
                     keys[i == 0 ? keys.size() - 1 : i - 1].interpolation};
        if (const std::optional<Slopes>& slopes = keys[i].slopes) {
            key.slopes = {-slopes->out, -slopes->in};
        }
        insertKey(reversed, key);
        if (i > 0 && key.interpolation == Interpolation::Step) {
            // A step jumps at its end, so backwards it must jump at once.
            insertKey(reversed, {key.time + 10 * timeTolerance, keys[i - 1].value, Interpolation::Step});
        }
    }
    return reversed;
}

KeyCurve simplifiedCurve(const KeyCurve& linear, double tolerance) {
    KeyCurve kept{linear.front()};
    keepKeysBetween(linear, 0, linear.size() - 1, tolerance, kept);
    if (kept.size() > 1 || linear.back().value != linear.front().value) {
        kept.push_back(linear.back());
    }
    return kept;
}

} // namespace tuff
