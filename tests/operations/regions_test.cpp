#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box regionSpace{{-20, -19, -4}, {6, 7, 20}};
constexpr Voxel ink{9, {1, 2, 3}};

/// A drawn model with air around it, and one of its voxels.
struct Model {
    PlainGrid plain = PlainGrid::of(PlainGrid::drawn(regionSpace).toVolume(), regionSpace.grown(7));
    Int3 seed = drawCell(regionSpace);

    Model() { plain.set(seed, plain.at(seed).solid() ? plain.at(seed) : green); }
    bool solid(Int3 cell) const { return plain.at(cell).solid(); }
    bool likeSeed(Int3 cell, bool byColour) const {
        return byColour ? plain.at(cell) == plain.at(seed) : solid(cell);
    }

    PlainGrid partOfSeed() const {
        PlainGrid rest = plain;
        return takePart(rest, seed, Connectivity::Corners);
    }

    bool selects(const Document& document, const char* operation, const Values& arguments,
                 const std::function<bool(Int3)>& expected) const {
        return plain.mapped([&](Int3 cell) { return expected(cell) ? Selection::mark : Voxel(); })
            .matches(apply(document, operation, arguments).value().selection.cells());
    }
};

/// What the sculpting rules give for one cell, by looking at every cell in reach.
bool sculptedSolid(const Model& model, std::string_view kind, Int3 cell, int reach) {
    int solid = 0;
    int cells = 0;
    forEachCell({Int3(-reach), Int3(reach + 1)}, [&](Int3 step) {
        const bool above = cell.y > model.seed.y;
        const bool inColumn = step.x == 0 && step.z == 0 && (above ? step.y >= 0 : step.y <= 0);
        const bool inBall =
            step.x * step.x + step.y * step.y + step.z * step.z < std::max(1, reach * reach + reach);
        if (kind == "smooth" || (kind == "flatten" ? inColumn : inBall)) {
            ++cells;
            solid += model.solid(cell + step) ? 1 : 0;
        }
    });
    if (kind == "smooth") {
        return 2 * solid > cells;
    }
    return kind == "erode" || (kind == "flatten" && cell.y > model.seed.y) ? solid == cells : solid > 0;
}

} // namespace

class RegionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void fillAgreesWithAPlainFlood() {
        QVERIFY(holds([] {
            const Model model;
            const bool byColour = draw(0, 1) == 1;
            const PlainGrid region =
                byColour
                    ? model.plain.flooded(model.seed, [&](Int3 cell) { return model.likeSeed(cell, true); })
                    : model.partOfSeed();
            const PlainGrid expected = model.plain.mapped(
                [&](Int3 cell) { return region.at(cell).solid() ? ink : model.plain.at(cell); });
            REQUIRE(expected.matches(applied(model.plain.toVolume(), "fill",
                                             {{"cell", model.seed},
                                              {"match", word(byColour ? "colour" : "shape")},
                                              {"material", whole(9)},
                                              {"colour", ink.colour()}})));
        }));
    }

    static void aFloodCrossesLargeUniformNodes() {
        const Volume joined =
            filled(filled({}, {Int3(-256), Int3(300)}, red), {{300, 7, 7}, {900, 8, 8}}, red);
        QVERIFY(applied(filled(joined, {Int3(300), Int3(302)}, red), "fill",
                        {{"cell", Int3(899, 7, 7)}, {"mode", word("erase")}}) ==
                filled({}, {Int3(300), Int3(302)}, red));
    }

    static void addingFillsABasinUpToItsLevel() {
        const Volume bowl = filled(filled({}, {{0, 3, 0}, {30, 9, 5}}, red), {{1, 4, 1}, {29, 9, 4}}, {});
        const Values pour{{"cell", Int3(20, 6, 2)},
                          {"mode", word("add")},
                          {"material", whole(9)},
                          {"colour", ink.colour()}};
        QVERIFY(applied(bowl, "fill", pour) == filled(bowl, {{1, 4, 1}, {29, 7, 4}}, ink));
        QVERIFY(failsWith(apply(Document::withVolume(filled(bowl, {{0, 4, 1}, {1, 5, 2}}, {})), "fill", pour),
                          "no walls"));
    }

    static void facesAgreeWithAPlainFlood() {
        QVERIFY(holds([] {
            Model model;
            const Int3 normal = sixSteps[draw(0, 5)];
            while (model.solid(model.seed + normal)) {
                model.seed += normal;
            }
            const bool byColour = draw(0, 1) == 1;
            const bool pulls = draw(0, 1) == 1;
            const int depth = draw(1, 7);
            const PlainGrid face = model.plain.flooded(model.seed, [&](Int3 cell) {
                return (cell - model.seed) * normal == Int3(0) && model.likeSeed(cell, byColour) &&
                       !model.solid(cell + normal);
            });
            PlainGrid expected = model.plain;
            forEachCell(regionSpace, [&](Int3 cell) {
                for (int step = 0; step < depth && face.at(cell).solid(); ++step) {
                    const Int3 other = pulls ? cell + normal * (step + 1) : cell - normal * step;
                    expected.set(other, pulls ? model.plain.at(model.solid(other) ? other : cell) : Voxel());
                }
            });
            REQUIRE(expected.matches(applied(model.plain.toVolume(), "face",
                                             {{"cell", model.seed},
                                              {"normal", normal},
                                              {"depth", whole(depth)},
                                              {"match", word(byColour ? "colour" : "shape")},
                                              {"mode", word(pulls ? "add" : "erase")}})));
        }));
    }

    static void sculptingAgreesWithItsRules() {
        QVERIFY(holds([] {
            const Model model;
            const int kind = draw(0, 3);
            const char* name = std::array{"smooth", "inflate", "erode", "flatten"}[kind];
            const Volume result =
                applied(model.plain.toVolume(), name,
                        {{"points", std::vector{model.seed}}, {"radius", whole(6)}, {"strength", 1.0}});
            forEachCell(model.plain.box(), [&](Int3 cell) {
                const Int3 step = cell - model.seed;
                const double inwards = std::clamp(
                    (1 - std::hypot(step.x, step.y, step.z) / 6.5) / (kind % 3 == 0 ? 0.3 : 0.7), 0.0, 1.0);
                const double weight = std::round(255 * inwards * inwards * (3 - 2 * inwards)) / 255;
                const auto reach = static_cast<int>(std::lround(weight * (kind == 3 ? 12 : 3)));
                REQUIRE(result.at(cell).solid() == sculptedSolid(model, name, cell, reach));
                REQUIRE(!result.at(cell).solid() || !model.solid(cell) ||
                        result.at(cell) == model.plain.at(cell));
            });
        }));
    }

    static void sculptingKeepsASymmetricModelSymmetric() {
        const Volume model =
            applied({}, "ellipsoid",
                    {{"start", Int3(-3, 0, 0)}, {"end", Int3(9, 8, 8)}, {"jitter", 1.0}, {"mirror_x", true}});
        for (const char* name : {"smooth", "inflate", "erode", "flatten"}) {
            Values arguments{
                {"points", std::vector{Int3(8, 4, 4), Int3(1, 8, 4)}}, {"mirror_x", true}, {"strength", 1.0}};
            if (std::string_view(name) == "flatten") {
                arguments["normal"] = Int3(1, 0, 0);
            }
            const Volume result = applied(model, name, arguments);
            QVERIFY(result != model && result == applied(result, "flip"));
        }
    }

    static void selectionsAgreeWithAPlainArray() {
        QVERIFY(holds(
            [] {
                const Model model;
                const Box first = drawBox(regionSpace);
                const Box second = drawBox(regionSpace);
                Document document = Document::withVolume(model.plain.toVolume());
                document.selection = Selection(first);
                const auto box = [&](const char* combine) {
                    return Values{{"start", second.min}, {"end", second.max - 1}, {"combine", word(combine)}};
                };
                REQUIRE(model.selects(document, "select-box", box("add"), [&](Int3 cell) {
                    return first.contains(cell) || second.contains(cell);
                }));
                REQUIRE(model.selects(document, "select-box", box("subtract"), [&](Int3 cell) {
                    return first.contains(cell) && !second.contains(cell);
                }));
                REQUIRE(model.selects(document, "select-box", box("intersect"), [&](Int3 cell) {
                    return first.contains(cell) && second.contains(cell);
                }));
                REQUIRE(
                    model.selects(document, "select-all", {}, [&](Int3 cell) { return model.solid(cell); }));
                REQUIRE(model.selects(document, "select-none", {}, [](Int3) { return false; }));
                REQUIRE(model.selects(document, "invert-selection", {},
                                      [&](Int3 cell) { return model.solid(cell) && !first.contains(cell); }));
                REQUIRE(model.selects(document, "grow-selection", {}, [&](Int3 cell) {
                    return first.contains(cell) ||
                           (model.solid(cell) && std::ranges::any_of(sixSteps, [&](Int3 step) {
                                return first.contains(cell + step);
                            }));
                }));
                REQUIRE(model.selects(document, "select-colour", {{"cell", model.seed}},
                                      [&](Int3 cell) { return model.likeSeed(cell, true); }));
                const PlainGrid joined = model.partOfSeed();
                REQUIRE(model.selects(document, "select-connected", {{"cell", model.seed}},
                                      [&](Int3 cell) { return joined.at(cell).solid(); }));
            },
            25));
    }

    static void aSelectionShrinksAlongTheSurfaceOrElseFromAllSides() {
        const Box wall{Int3(0), {20, 9, 5}};
        const auto shrunk = [&](const Box& box) {
            Document document = Document::withVolume(filled({}, wall, red));
            document.selection = Selection(box);
            return apply(document, "shrink-selection", {{"steps", whole(2)}})->selection;
        };
        QVERIFY(shrunk(wall.slab(0, 3, 12)) == Selection(wall.slab(0, 5, 10)));
        QVERIFY(shrunk(wall) == Selection(wall.grown(-2)));
        QVERIFY(shrunk(wall.moved(Int3(3))) == Selection(wall.moved(Int3(3)).grown(-2)));
    }

    static void anOutlineSelectsThroughOrOnlyWhatIsSeen() {
        QVERIFY(holds(
            [] {
                const Model model;
                const Document document = Document::withVolume(model.plain.toVolume());
                // Seen from +Z with no perspective, a right-angled triangle.
                Values arguments{
                    {"projection", std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1}},
                    {"outline", std::vector{-15.0, -15.0, 5.25, -15.0, -15.0, 5.25}}};
                const auto inTriangle = [&](Int3 cell) {
                    return model.solid(cell) && cell.x >= -15 && cell.y >= -15 && cell.x + cell.y + 1 < -9.75;
                };
                REQUIRE(model.selects(document, "select-outline", arguments, inTriangle));
                arguments["through"] = false;
                REQUIRE(model.selects(document, "select-outline", arguments, [&](Int3 cell) {
                    bool seen = inTriangle(cell);
                    while (seen && ++cell.z < regionSpace.max.z) {
                        seen = !model.solid(cell);
                    }
                    return seen;
                }));
            },
            25));
    }

    static void theFloorOfAClippedRoomIsPaintedAndItsRoofIsNot() {
        const Volume room = applied(filled({}, {Int3(0), Int3(8)}, red), "hollow");
        const Box clip = Box::everything().slab(1, -coordinateLimit, 4);
        const Values paint{{"cell", Int3(3, 0, 3)}, {"material", whole(9)}, {"colour", ink.colour()}};
        const PlainGrid expected = PlainGrid(room.bounds()).mapped([&](Int3 cell) {
            return cell.y < 4 && room.at(cell).solid() ? ink : room.at(cell);
        });
        QVERIFY(expected.matches(volumeIn(
            outcomeOf(Document::withVolume(room), {"fill", {firstLayer}, paint, {}, clip})->document)));
        QVERIFY(failsWith(outcomeOf(Document::withVolume(room),
                                    {"translate", {firstLayer}, {{"by", Int3(0, 1, 0)}}, {}, clip}),
                          "clipped away"));
    }
};

TUFF_TEST_CASE(RegionsTest)
#include "regions_test.moc"
