#include "engine/fracture/bvh.hpp"

namespace tuff {

Bvh::Bvh(const std::vector<Aabb>& extents) {
    items_.reserve(extents.size());
    for (const Aabb& extent : extents) {
        items_.push_back({extent, static_cast<int>(items_.size())});
    }
    build(0, items_);
}

void Bvh::build(std::size_t node, std::span<Item> items) {
    if (items.size() <= largestLeaf) {
        return;
    }
    Aabb all;
    for (const Item& item : items) {
        all.include(item.extent.low);
        all.include(item.extent.high);
    }
    nodes_.resize(std::max(nodes_.size(), node + 1));
    nodes_[node] = all;
    const int axis = mainAxis(all.high - all.low);
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {}, [axis](const Item& item) {
        return std::pair(item.extent.low[axis] + item.extent.high[axis], item.number);
    });
    build(2 * node + 1, items.first(items.size() / 2));
    build(2 * node + 2, items.subspan(items.size() / 2));
}

} // namespace tuff
