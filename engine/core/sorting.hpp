#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace tuff {

/// A stable radix sort. `keyOf` gives an int, and keys differ by less than 2^31.
template <class T, class KeyOf>
void sortByKey(std::vector<T>& items, KeyOf keyOf) {
    constexpr std::size_t fewestForCounting = 24;
    constexpr int digitBits = 12;
    constexpr std::uint32_t digitMask = (1U << digitBits) - 1;
    if (items.size() < fewestForCounting) {
        for (auto item = items.begin(); item != items.end(); ++item) {
            std::rotate(std::ranges::upper_bound(items.begin(), item, keyOf(*item), {}, keyOf), item,
                        item + 1);
        }
        return;
    }
    int lowest = keyOf(items.front());
    int highest = lowest;
    for (const T& item : items) {
        lowest = std::min(lowest, keyOf(item));
        highest = std::max(highest, keyOf(item));
    }
    std::vector<T> sorted(lowest == highest ? 0 : items.size());
    std::vector<std::size_t> starts;
    auto range = static_cast<std::uint32_t>(highest - lowest);
    for (int shift = 0; range != 0; shift += digitBits, range >>= digitBits) {
        const auto digitOf = [&](const T& item) { return (keyOf(item) - lowest) >> shift & digitMask; };
        starts.assign(std::min(range, digitMask) + 2, 0);
        for (const T& item : items) {
            ++starts[digitOf(item) + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const T& item : items) {
            sorted[starts[digitOf(item)]++] = item;
        }
        items.swap(sorted);
    }
}

} // namespace tuff
