#pragma once

#include "engine/fracture/geometry.hpp"

#include <span>

namespace tuff {

/// Finds which of many boxes touch another.
class ExtentTree {
public:
    ExtentTree() = default;
    explicit ExtentTree(const std::vector<RealBox>& extents);

    /// Visits their places in the list that was given.
    template <class Visit>
    void forEachTouching(const RealBox& wanted, Visit&& visit) const {
        search(0, items_, wanted, visit);
    }

private:
    struct Item {
        RealBox extent;
        int number = 0;
    };

    static constexpr std::size_t largestLeaf = 8;

    void build(std::size_t node, std::span<Item> items);

    template <class Visit>
    void search(std::size_t node, std::span<const Item> items, const RealBox& wanted, Visit& visit) const {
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
    std::vector<RealBox> nodes_;
};

} // namespace tuff
