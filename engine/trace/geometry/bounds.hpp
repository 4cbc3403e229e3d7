#pragma once

#include "engine/trace/sampling.hpp"

#include <span>

namespace tuff::trace {

/// A box in the scene's units. The default is empty.
struct Bounds {
    Vector min{farAway};
    Vector max{-farAway};

    Vector centre() const { return (min + max) * 0.5F; }
    Vector size() const { return max - min; }
    void include(Vector point) { *this = {glm::min(min, point), glm::max(max, point)}; }
    void include(const Bounds& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
    bool contains(Vector point) const { return glm::clamp(point, min, max) == point; }

    /// A quick test that needs no division: whether a ray points away from the box, or its line passes by.
    bool isMissedBy(const Ray& ray) const {
        const Vector half = size() * 0.5F;
        const Vector away = ray.origin - centre();
        const Vector spread = magnitudes(ray.direction);
        const Vector leaving = glm::min(magnitudes(away) - half, away * ray.direction);
        const Vector passing =
            magnitudes(glm::cross(ray.direction, away)) - Vector(half.y * spread.z + half.z * spread.y,
                                                                 half.z * spread.x + half.x * spread.z,
                                                                 half.x * spread.y + half.y * spread.x);
        return peakOf(glm::max(leaving, passing)) > 0;
    }

    /// How far along a ray the box begins, given the inverse of its direction. It is `farAway` for a miss.
    float entry(Vector origin, Vector inverse) const {
        const Vector a = (min - origin) * inverse;
        const Vector b = (max - origin) * inverse;
        const float first = std::max(peakOf(glm::min(a, b)), 0.0F);
        return first <= -peakOf(-glm::max(a, b)) ? first : farAway;
    }
};

/// Orders two or more items so that those before the returned place, and those after it, lie close together.
/// It cuts across the longest side of their centres' box: in the middle, or if that leaves a side under an
/// eighth of the items, at the median.
template <class Item, class CentreOf>
std::size_t splitItems(std::span<Item> items, CentreOf centreOf) {
    Bounds centres;
    for (const Item& item : items) {
        centres.include(centreOf(item));
    }
    const Vector size = centres.size();
    const int other = size.y > size.z ? 1 : 2;
    const int axis = size.x > size[other] ? 0 : other;
    const auto along = [&](const Item& item) { return centreOf(item)[axis]; };
    const auto upper =
        std::ranges::partition(items, [&](float place) { return place < centres.centre()[axis]; }, along);
    if (const std::size_t lower = items.size() - upper.size();
        std::min(lower, upper.size()) > items.size() / 8) {
        return lower;
    }
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, along);
    return items.size() / 2;
}

} // namespace tuff::trace
