#pragma once

#include "engine/fracture/geometry.hpp"

#include <span>

namespace tuff {

/// A bounding volume hierarchy, which finds the boxes that touch another.
class Bvh {
public:
    Bvh() = default;
    explicit Bvh(const std::vector<Aabb>& extents);

    /// Visits the index, in the constructor's list, of each box that touches `wanted`.
    template <class Visit>
    void forEachTouching(const Aabb& wanted, Visit&& visit) const {
        search(0, items_, wanted, visit);
    }

private:
    struct Item {
        Aabb extent;
        int number = 0;
    };

    static constexpr std::size_t largestLeaf = 8;

    void build(std::size_t node, std::span<Item> items);

    template <class Visit>
    void search(std::size_t node, std::span<const Item> items, const Aabb& wanted, Visit& visit) const {
        if (items.size() <= largestLeaf) {
            for (const Item& item : items) {
                if (item.extent.touches(wanted)) {
                    visit(item.number);
                }
            }
        } else if (nodes_[node].touches(wanted)) {
            search(2 * node + 1, items.first(items.size() / 2), wanted, visit);
            search(2 * node + 2, items.subspan(items.size() / 2), wanted, visit);
        }
    }

    std::vector<Item> items_;
    /// A heap: each node has half of its parent's items.
    std::vector<Aabb> nodes_;
};

} // namespace tuff
