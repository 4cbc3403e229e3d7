#include "engine/edit/flaws.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonDocument>
#include <QJsonValue>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box flawSpace{{-4, 11, -5}, {5, 20, 4}};

Inspection inspected(const Volume& volume) {
    Progress progress;
    return inspect(volume, progress).value();
}

/// The parts of a box whose cells are `open`.
std::vector<PlainGrid> partsOf(const Box& box, const std::function<bool(Int3)>& open) {
    std::vector<PlainGrid> parts;
    forEachCell(box, [&](Int3 cell) {
        if (open(cell) &&
            std::ranges::none_of(parts, [&](const PlainGrid& part) { return part.at(cell).solid(); })) {
            parts.push_back(PlainGrid(box).flooded(cell, open));
        }
    });
    return parts;
}

/// The unit edges around which two opposite cells are solid and the other two are not.
std::uint64_t countContacts(const PlainGrid& grid) {
    std::uint64_t count = 0;
    forEachCell(grid.box().grown(1), [&](Int3 cell) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto solid = [&](int u, int v) {
                return grid.at(cell + unitStep(axis) * u + unitStep((axis + 1) % 3) * v).solid();
            };
            count += solid(0, 0) == solid(1, 1) && solid(0, 1) == solid(1, 0) && solid(0, 0) != solid(0, 1)
                         ? 1
                         : 0;
        }
    });
    return count;
}

/// Two cavities, two floating specks, and two posts that each touch the body along an edge.
Volume flawed() {
    Volume volume = filled({}, {Int3(0), {9, 3, 3}}, red);
    for (const Int3 cell : {Int3(1, 1, 1), Int3(5, 1, 1), Int3(6, 1, 1)}) {
        volume = filled(volume, Box::spanning(cell, cell), {});
    }
    for (const Box& box : {Box::spanning({0, 8, 0}, {0, 8, 0}), Box::spanning({4, 8, 0}, {4, 9, 0}),
                           Box::spanning({-1, 0, 3}, {-1, 2, 3}), Box::spanning({9, 0, -1}, {9, 1, -1})}) {
        volume = filled(volume, box, blue);
    }
    return volume;
}

} // namespace

class FlawsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theCheckAgreesWithAPlainSearch() {
        const auto property = [] {
            const PlainGrid grid = PlainGrid::drawn(flawSpace);
            const Inspection found = inspected(grid.toVolume());
            Progress progress;
            REQUIRE(found.parts == plainParts(grid, Connectivity::Corners).size());
            REQUIRE(inspect(grid.toVolume(), progress, FlawRules::inPrint())->parts ==
                    partsOf(flawSpace, [&](Int3 cell) { return grid.at(cell).solid(); }).size());
            REQUIRE(found.counts[1] ==
                    partsOf(flawSpace.grown(1), [&](Int3 cell) { return !grid.at(cell).solid(); }).size() -
                        1);
            std::uint64_t edges = 0;
            for (const Flaw& flaw : found.flaws) {
                edges += flaw.kind == FlawKind::EdgeContact ? flaw.size : 0;
                REQUIRE(flaw.cells.contains(flaw.at) &&
                        grid.at(flaw.at).solid() == (flaw.kind != FlawKind::Cavity));
            }
            REQUIRE(found.counts[2] > Inspection::mostListed || edges == countContacts(grid));
        };
        QVERIFY(holds(property, 30));
    }

    static void joiningOnlyAddsAndLeavesNoContact() {
        const auto property = [] {
            const PlainGrid before = PlainGrid::drawn(flawSpace);
            const Volume joined = applied(before.toVolume(), "join-edges");
            REQUIRE(countContacts(PlainGrid::of(joined, flawSpace)) == 0 &&
                    joined.bounds() == before.toVolume().bounds());
            REQUIRE((countContacts(before) == 0) == before.matches(joined));
            forEachCell(flawSpace, [&](Int3 cell) {
                REQUIRE(!before.at(cell).solid() || joined.at(cell) == before.at(cell));
            });
        };
        QVERIFY(holds(property, 30));
    }

    static void eachFlawCanBeMendedAlone() {
        const Inspection found = inspected(flawed());
        QVERIFY((found.counts == std::array<std::uint64_t, 3>{2, 2, 2}));
        for (const Flaw& flaw : found.flaws) {
            const auto kind = static_cast<int>(flaw.kind);
            const Volume mended =
                applied(flawed(), std::array{"remove-floating", "fill-cavities", "join-edges"}[kind],
                        {{"at", flaw.at}});
            QCOMPARE(inspected(mended).counts[kind], 1U);
            QCOMPARE(mended.solidCount(),
                     kind == 0 ? flawed().solidCount() - flaw.size : flawed().solidCount() + flaw.size);
        }
    }

    static void removingCountsOnlyWhatTheSelectionLetsGo() {
        Document document = Document::withVolume(flawed());
        document.selection = Selection(Box{{2, 0, 0}, Int3(9)});
        QCOMPARE(outcomeOf(document, {"remove-floating"})->notes,
                 Warnings{"removed 1 voxel in 1 floating part"});
    }

    static void aFixFromTheCheckLeavesOtherFramesAlone() {
        const auto frame = [](int id) {
            return Shared(Layer{static_cast<LayerId>(id), "Frame", VolumeContent{flawed()}});
        };
        const Document document{
            .layers = {Shared(Layer{firstLayer, "Walk", GroupContent{{frame(2), frame(3)}, true, 1}})},
            .nextLayerId = 4};
        for (const Values& which : {Values{{"at", Int3(0, 8, 0)}}, Values{{"current_frame", true}}}) {
            const Document mended = apply(document, "remove-floating", which, LayerId::None).value();
            QVERIFY(volumeIn(mended, LayerId{2}) == flawed() &&
                    !volumeIn(mended, LayerId{3}).at({0, 8, 0}).solid());
            const TemporaryFolder folder;
            QVERIFY(save(mended, folder / "a.tuff"));
            const Run first = cli({"check", folder / "a.tuff"});
            QVERIFY(first.out.starts_with("parts: 3") &&
                    first.err.find("only the first of 2 frames") != std::string::npos);
            QVERIFY(cli({"check", folder / "a.tuff", "--frame", "1"})
                        .out.starts_with(which.contains("at") ? "parts: 2" : "parts: 1"));
        }
    }

    static void theCommandReportsThem() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(flawed()), folder / "a.tuff") &&
                save(Document::withVolume({}), folder / "empty.tuff"));
        const Run result = cli({"check", folder / "a.tuff", "--json"});
        const QJsonDocument json = QJsonDocument::fromJson(result.out.c_str());
        QCOMPARE(result.status, 0);
        QVERIFY(json["parts"] == 3 && json["floating_parts"] == 2 && json["sealed_cavities"] == 2 &&
                json["edge_contacts"] == 2);
        QVERIFY(json["findings"][0]["voxels"] == 2 && json["findings"][0]["max"][1] == 9);
        QVERIFY(cli({"check", folder / "a.tuff"}).out.find("\n  2 voxels at 5,1,1\n") != std::string::npos);
        QVERIFY(cli({"check", folder / "a.tuff", "--for-print"}).out.starts_with("parts: 5"));
        const Run mended =
            cli({"apply", "remove-floating", folder / "a.tuff", folder / "b.tuff", "--strict"});
        QVERIFY(mended.status == 0 &&
                mended.err.find("removed 3 voxels in 2 floating parts") != std::string::npos);
        QCOMPARE(cli({"check", folder / "a.tuff", "--strict"}).status, 1);
        QCOMPARE(cli({"check", folder / "empty.tuff", "--strict"}).status, 0);
    }
};

TUFF_TEST_CASE(FlawsTest)
#include "flaws_test.moc"
