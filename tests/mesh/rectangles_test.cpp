#include "support/property.hpp"
#include "tuff/core/sorting.hpp"
#include "tuff/mesh/atlas/packer.hpp"
#include "tuff/mesh/flat/rectangles.hpp"

#include <QTest>

#include <bit>
#include <map>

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

/// Tries every rectangle at the first cell.
int fewestByTrial(Cells cells, std::map<Cells, int>& known) {
    if (cells == 0 || known.contains(cells)) {
        return known[cells];
    }
    const Int2 first(std::countr_zero(cells) % 8, std::countr_zero(cells) / 8);
    int best = side * side;
    forEachCell({{first + 1, 0}, {side + 1, side + 1, 1}}, [&](Int3 end) {
        if (const Cells taken = cellsOf({first, end}); (taken & ~cells) == 0) {
            best = std::min(best, 1 + fewestByTrial(cells & ~taken, known));
        }
    });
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
            std::map<Cells, int> known;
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

QTEST_GUILESS_MAIN(RectanglesTest)
#include "rectangles_test.moc"
