#pragma once

#include <numeric>
#include <vector>

namespace tuff {

/// A union-find structure with path halving.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    /// Unites two members' sets, and returns whether they were apart.
    bool join(std::size_t one, std::size_t other) {
        const std::size_t first = rootOf(one);
        const std::size_t second = rootOf(other);
        parents_[first] = second;
        return first != second;
    }

    std::size_t rootOf(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    /// The index of each member's set. Sets count from 0, in the order of their first members.
    std::vector<int> numbers() {
        std::vector<int> found(parents_.size(), -1);
        int count = 0;
        for (std::size_t member = 0; member < found.size(); ++member) {
            int& ofRoot = found[rootOf(member)];
            ofRoot = ofRoot < 0 ? count++ : ofRoot;
            found[member] = ofRoot;
        }
        return found;
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace tuff
