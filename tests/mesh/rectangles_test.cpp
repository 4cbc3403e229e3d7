#include "engine/core/sorting.hpp"
#include "engine/mesh/atlas/packer.hpp"
#include "engine/mesh/flat/rectangles.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <bit>
#include <memory_resource>
#include <unordered_map>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr int side = 7;
/// A bit for each cell, with a spare one after each row.
using Cells = std::uint64_t;

Cells cellsOf(const Rect& rect) {
    Cells cells = 0;
    for (int v = rect.min.y; v < rect.max.y; ++v) {
        cells |= ((Cells{1} << rect.max.x) - (Cells{1} << rect.min.x)) << 8 * v;
    }
    return cells;
}

/// Tries every rectangle at the first cell. `known` must hold the answer for no cells.
int fewestByTrial(Cells cells, std::pmr::unordered_map<Cells, int>& known) {
    if (const auto found = known.find(cells); found != known.end()) {
        return found->second;
    }
    const Cells first = cells & -cells;
    int best = side * side;
    for (Cells row = first; (row & ~cells) == 0; row |= row << 1) {
        for (Cells taken = row; (taken & ~cells) == 0; taken |= taken << 8) {
            best = std::min(best, 1 + fewestByTrial(cells & ~taken, known));
        }
    }
    return known[cells] = best;
}

} // namespace

class RectanglesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void noPartitionHasFewer() {
        const auto property = [] {
            Cells cells = cellsOf({Int2(0), Int2(side)});
            for (int holes = draw(0, 16); holes > 0; --holes) {
                cells &= ~(Cells{1} << draw(0, 8 * side - 1));
            }
            std::vector<Span> spans;
            for (Cells left = cells; left != 0; left &= left + (left & -left)) {
                const int start = std::countr_zero(left);
                spans.push_back({start / 8, start % 8, start % 8 + std::countr_one(left >> start)});
            }
            std::vector<Rect> rectangles;
            addFewestRectangles(spans, rectangles);
            std::pmr::monotonic_buffer_resource arena;
            std::pmr::unordered_map<Cells, int> known(&arena);
            known[0] = 0;
            REQUIRE(std::ssize(rectangles) == fewestByTrial(cells, known));
            for (const Rect& rect : rectangles) {
                REQUIRE((cellsOf(rect) & ~cells) == 0);
                cells &= ~cellsOf(rect);
            }
            REQUIRE(cells == 0);
        };
        QVERIFY(holds(property, 150));
    }

    static void packedRectanglesDoNotOverlap() {
        QVERIFY(holds([] {
            std::vector<Int2> sizes(draw(1, 60));
            std::ranges::generate(sizes, [] { return Int2(draw(1, 30), draw(1, 12)); });
            const PackedSquare square = packIntoSquare(sizes);
            std::vector<Box> placed;
            for (std::size_t i = 0; i < sizes.size(); ++i) {
                const Box box{{square.corners.at(i), 0}, {square.corners[i] + sizes[i], 1}};
                REQUIRE(Box{Int3(0), Int3(square.edge)}.contains(box));
                REQUIRE(std::ranges::none_of(placed, [&](const Box& other) { return other.overlaps(box); }));
                placed.push_back(box);
            }
        }));
    }

    static void countingSortAgreesWithTheLibrarys() {
        QVERIFY(holds([] {
            std::vector<std::pair<int, int>> items(draw(0, 80));
            const int reach = 1 << draw(0, 24);
            std::ranges::generate(
                items, [&, order = 0]() mutable { return std::pair(draw(-reach, reach), order++); });
            auto expected = items;
            std::ranges::sort(expected);
            sortByKey(items, [](const auto& item) { return item.first; });
            REQUIRE(items == expected);
        }));
    }
};

TUFF_TEST_CASE(RectanglesTest)
#include "rectangles_test.moc"
