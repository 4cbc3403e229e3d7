#pragma once

#include "engine/mesh/flat/spans.hpp"

#include <span>

namespace tuff {

/// A lattice point on a region's contour, and which of the four cells around it belong to the region.
struct ContourPoint {
    static constexpr int southWest = 1;
    static constexpr int southEast = 2;
    static constexpr int northWest = 4;
    static constexpr int northEast = 8;

    Int2 position{0};
    int inside = 0;
    int region = 0;
};

/// Triangulates a set of cells, which may have holes and may touch itself, in one sweep. It cuts monotone
/// pieces and triangulates them as they grow (Garey, Johnson, Preparata and Tarjan, 1978).
/// An object holds its working memory.
class Triangulator {
public:
    /// `contour` holds every corner and any further points on the edges, sorted by v and then by u. Appends
    /// counter-clockwise triangles that use each of those points and no other, and none that is flat.
    void triangulate(std::span<const ContourPoint> contour, std::vector<std::uint32_t>& indices);

private:
    enum class Side { Left, Right };
    static constexpr int none = -1;

    struct Link {
        int point;
        int previous;
    };
    /// The points of a monotone piece that still lack triangles. All but the oldest lie on one side.
    struct Chain {
        int top = none;
        Side side = Side::Left;
    };
    /// A stretch of the sweep line inside the region. After two have met, it has the chains of both.
    struct Opening {
        int rightEdge = 0;
        Chain chain;
        Chain rightChain;
    };

    void pass(int point);
    void split(int point);
    void extend(Opening& opening, int point, Side side);
    Chain extended(Chain chain, int point, Side side);
    void close(Chain chain, int point);
    void emit(int older, int newer, int point, Side side);
    int link(int point, int previous);

    std::span<const ContourPoint> contour_;
    std::vector<std::uint32_t>* indices_ = nullptr;
    std::vector<Link> links_;
    std::vector<Opening> openings_;
    std::ptrdiff_t cursor_ = 0;
};

} // namespace tuff
