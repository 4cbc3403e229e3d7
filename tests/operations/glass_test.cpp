#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// Blue voxels are glass in these documents.
class GlassTest : public QObject {
    Q_OBJECT

    static Document glazed(const Volume& volume) {
        return apply(Document::withVolume(volume), "set-palette-entry",
                     {{"entry", whole(blue.material())}, {"transparency", 0.5}})
            .value();
    }

private Q_SLOTS:
    static void hollowErasesOnlyWhatOpaqueVoxelsHide() {
        const auto property = [] {
            const Box space{{-6, 9, -6}, {6, 21, 6}};
            PlainGrid plain = PlainGrid::drawn(space);
            const Box tank = drawBox(space);
            plain.fill(tank.grown(2), blue);
            plain.fill(tank, red);
            const int thickness = draw(1, 2);
            const PlainGrid wanted = plain.mapped([&](Int3 cell) {
                bool hidden = true;
                forEachCell({Int3(-thickness), Int3(thickness + 1)}, [&](Int3 step) {
                    const Voxel other = plain.at(cell + step);
                    hidden = hidden && (std::abs(step.x) + std::abs(step.y) + std::abs(step.z) > thickness ||
                                        (other.solid() && other != blue));
                });
                return hidden ? Voxel() : plain.at(cell);
            });
            REQUIRE(wanted.matches(
                merged(*apply(glazed(plain.toVolume()), "hollow", {{"thickness", whole(thickness)}}))));
        };
        QVERIFY(holds(property, 25));
    }

    static void aSeabedUnderALayerOfWaterStays() {
        const Volume ground = filled({}, {Int3(0), {8, 4, 8}}, red);
        Document document = glazed(ground);
        document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                           .content = VolumeContent{filled({}, {{0, 4, 0}, Int3(8)}, blue)}});
        QVERIFY(merged(*apply(document, "hollow", {}, LayerId::None)) ==
                filled(merged(document), {Int3(1), {7, 3, 7}}, {}));
    }

    static void aRoomWithAWindowIsACavityOnlyInAPrint() {
        const Box room{Int3(1), Int3(4)};
        const Box cellar{{5, 1, 1}, {8, 4, 4}};
        const Volume house =
            filled(filled(filled(filled({}, {Int3(0), {9, 5, 5}}, red), room, {}), cellar, {}),
                   {{0, 2, 2}, {1, 3, 3}}, blue);
        const Document document = glazed(house);
        QVERIFY(merged(*apply(document, "fill-cavities")) == filled(house, cellar, red));
        QVERIFY(merged(*apply(document, "fill-cavities", {{"behind_glass", true}})) ==
                filled(filled(house, cellar, red), room, red));
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.tuff"));
        QVERIFY(cli({"check", folder / "a.tuff"}).out.find("sealed cavities: 1") != std::string::npos);
        QVERIFY(cli({"check", folder / "a.tuff", "--for-print"})
                    .out.find("sealed cavities: 2 (to fix: tuff-cli apply fill-cavities --behind-glass)") !=
                std::string::npos);
    }

    static void shrinkingKeepsWhatShowsThroughGlass() {
        const Volume amber = filled(filled({}, {Int3(0), Int3(12)}, blue), {Int3(5), Int3(6)}, red);
        QVERIFY(merged(*apply(glazed(amber), "scale", {{"factor", 0.25}})) ==
                filled(filled({}, {{4, 0, 4}, {7, 3, 7}}, blue), {{5, 1, 5}, {6, 2, 6}}, red));
    }

    static void anOutlineSelectsWhatShowsThroughGlass() {
        const Volume row = volumeOf({{{0, 0, 0}, blue}, {{0, 0, 1}, red}, {{0, 0, 2}, green}});
        const Values fromBehind{
            {"outline", std::vector{-5.0, -5.0, 5.0, -5.0, 0.0, 5.0}},
            {"projection", std::vector<double>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
            {"through", false}};
        QVERIFY(apply(glazed(row), "select-outline", fromBehind)->selection ==
                Selection(Box{Int3(0), {1, 1, 2}}));
    }
};

TUFF_TEST_CASE(GlassTest)
#include "glass_test.moc"
