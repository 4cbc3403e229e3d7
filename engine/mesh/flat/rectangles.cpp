#include "engine/mesh/flat/rectangles.hpp"

#include <algorithm>
#include <limits>
#include <utility>

// Each inner corner needs a cut, and a chord, which joins two inner corners, serves both. So the best
// partition uses the most chords that do not meet: a largest independent set in the bipartite graph of
// upright and level chords (Lipski and others, 1979). Only upright ones need cutting, as stacking equal spans
// makes every level cut by itself.
namespace tuff {
namespace {

constexpr int none = -1;

/// Goes up from an inner corner until it meets the contour.
struct Ray {
    int u = 0;
    int from = 0;
    /// Where it ends, if that is in another inner corner. Otherwise `from`.
    int to = 0;
    /// The level chords that it meets.
    std::vector<int> meets;
};

struct Chords {
    std::vector<Ray> upright;
    int levelCount = 0;
};

class ChordFinder {
public:
    void passEdge(const Span& below, const Span& above) {
        if (above.v != line_) {
            rising_.swap(passed_);
            rising_.resize(above.v == line_ + 1 ? rising_.size() : 0);
            passed_.clear();
            next_ = 0;
            line_ = above.v;
        }
        const int begin = std::max(below.begin, above.begin);
        const int end = std::min(below.end, above.end);
        level_ = below.begin != above.begin && below.end != above.end ? chords_.levelCount++ : none;
        if (above.begin < begin) {
            startRay(begin);
        }
        for (; next_ < rising_.size() && chords_.upright[rising_[next_]].u <= end; ++next_) {
            Ray& ray = chords_.upright[rising_[next_]];
            if (ray.u == begin || ray.u == end) {
                ray.to = line_;
                meet(ray);
            } else if (ray.u > begin) {
                passed_.push_back(rising_[next_]);
                meet(ray);
            }
        }
        if (above.end > end) {
            startRay(end);
        }
    }

    Chords finish() {
        std::erase_if(chords_.upright, [](const Ray& ray) { return ray.to == ray.from; });
        return std::move(chords_);
    }

private:
    void startRay(int u) {
        passed_.push_back(chords_.upright.size());
        meet(chords_.upright.emplace_back(Ray{u, line_, line_}));
    }
    void meet(Ray& ray) const {
        if (level_ != none) {
            ray.meets.push_back(level_);
        }
    }

    Chords chords_;
    std::vector<std::size_t> rising_;
    std::vector<std::size_t> passed_;
    std::size_t next_ = 0;
    int line_ = 0;
    int level_ = none;
};

/// A matching of upright chords to level ones that they meet.
class Matching {
public:
    explicit Matching(const Chords& chords)
        : chords_(chords), levelOf_(chords.upright.size(), none), uprightOf_(chords.levelCount, none) {}

    /// Searches from all unmatched upright chords at once. Returns whether the matching grew.
    bool grow() {
        reached_.clear();
        rootOf_.assign(levelOf_.size(), none);
        cameFrom_.assign(uprightOf_.size(), none);
        for (int upright = 0; upright < std::ssize(levelOf_); ++upright) {
            if (levelOf_[upright] == none) {
                reached_.push_back(rootOf_[upright] = upright);
            }
        }
        bool grew = false;
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
        for (std::size_t i = 0; i < reached_.size(); ++i) {
            grew = (levelOf_[rootOf_[reached_[i]]] == none && searchFrom(reached_[i])) || grew;
        }
        return grew;
    }

    /// Once it cannot grow, these are the upright chords of a largest independent set (Kőnig's theorem).
    const std::vector<int>& reached() const { return reached_; }

private:
    bool searchFrom(int upright) {
        for (int level : chords_.upright[upright].meets) {
            if (cameFrom_[level] != none) {
                continue;
            }
            cameFrom_[level] = upright;
            if (uprightOf_[level] == none) {
                while (level != none) {
                    uprightOf_[level] = cameFrom_[level];
                    std::swap(level, levelOf_[cameFrom_[level]]);
                }
                return true;
            }
            rootOf_[reached_.emplace_back(uprightOf_[level])] = rootOf_[upright];
        }
        return false;
    }

    const Chords& chords_;
    std::vector<int> levelOf_;
    std::vector<int> uprightOf_;
    std::vector<int> rootOf_;
    std::vector<int> cameFrom_;
    std::vector<int> reached_;
};

std::vector<Span> cutAlongChords(std::span<const Span> spans) {
    ChordFinder finder;
    forEachOverlap(
        spans, [&](std::size_t below, std::size_t above) { finder.passEdge(spans[below], spans[above]); });
    const Chords chords = finder.finish();
    Matching matching(chords);
    while (matching.grow()) {
    }
    std::vector<std::pair<int, int>> cuts;
    for (const int chosen : matching.reached()) {
        for (int v = chords.upright[chosen].from; v < chords.upright[chosen].to; ++v) {
            cuts.emplace_back(v, chords.upright[chosen].u);
        }
    }
    std::ranges::sort(cuts);

    std::vector<Span> pieces;
    auto cut = cuts.begin();
    for (Span rest : spans) {
        for (; cut != cuts.end() && *cut < std::pair(rest.v, rest.end); ++cut) {
            pieces.push_back({rest.v, rest.begin, cut->second});
            rest.begin = cut->second;
        }
        pieces.push_back(rest);
    }
    return pieces;
}

} // namespace

void addFewestRectangles(std::span<const Span> spans, std::vector<Rect>& rectangles) {
    std::vector<Span> pieces = cutAlongChords(spans);
    // A piece's region is the row in which its stack begins, until another piece is laid on it.
    constexpr int covered = std::numeric_limits<int>::max();
    for (Span& piece : pieces) {
        piece.region = piece.v;
    }
    forEachOverlap(pieces, [&](std::size_t below, std::size_t above) {
        if (pieces[below].begin == pieces[above].begin && pieces[below].end == pieces[above].end) {
            pieces[above].region = std::exchange(pieces[below].region, covered);
        }
    });
    for (const Span& top : pieces) {
        if (top.region != covered) {
            rectangles.push_back({{top.begin, top.region}, {top.end, top.v + 1}});
        }
    }
}

} // namespace tuff
