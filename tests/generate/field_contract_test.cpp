#include "engine/generate/fill.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr std::int64_t edge = 250'000;
constexpr Box contractSite{{-70, -20, 30}, {130, 76, 210}};

FieldPointer fieldOf(const GeneratorPreset& preset) {
    const FieldSite place{static_cast<std::uint64_t>(draw(0, 5)), Long3(contractSite.min) * edge,
                          Long3(contractSite.max) * edge};
    return std::move(
        preset.generator->build(place, valuesFor(preset.generator->parameters, preset.options)).value());
}

Lattice drawnLattice() {
    return {Long3(drawCell(contractSite)) * edge + std::int64_t{draw(0, 249'999)},
            Long3(drawCell({Int3(1), Int3(5)})) * (edge / 2), drawCell({Int3(1), Int3(blockEdge + 1)})};
}

/// Solid wherever it is sampled, also outside its support.
class Leaky final : public Field {
public:
    void density(const Lattice&, Precision, Samples<float>& out) const override { out.values.fill(-1); }
    void paint(const Lattice&, const Samples<float>& density, const FieldMaterialIds&,
               Samples<VoxelBits>& out) const override {
        std::ranges::transform(density.values, out.values.begin(),
                               [](float open) { return open > 0 ? 0 : red.bits(); });
    }
    BoxClass classify(const Extent&) const override { return BoxClass::Unknown; }
    std::optional<Extent> support() const override { return Extent{Long3(1), Long3(16 * edge - 1)}; }
};

} // namespace

/// What every generator promises, tried on every preset.
class FieldContractTest : public QObject {
    Q_OBJECT

    static void forEachPreset(const std::function<void(const Field&)>& property, int cases) {
        for (const GeneratorPreset& preset : builtinPresets()) {
            QVERIFY2(holds([&] { property(*fieldOf(preset)); }, cases), preset.name.c_str());
        }
    }

private Q_SLOTS:
    static void aPointIsTheSameInAnyLattice() {
        forEachPreset(
            [](const Field& field) {
                const Lattice lattice = drawnLattice();
                Samples<float> exact;
                Samples<float> signs;
                Samples<VoxelBits> paint;
                field.density(lattice, Precision::Exact, exact);
                field.density(lattice, Precision::Sign, signs);
                field.paint(lattice, signs, {}, paint);
                forEachCell({Int3(0), lattice.size}, [&](Int3 i) {
                    const float density = exact.row(i.y, i.z)[i.x];
                    REQUIRE(std::abs(density) <= densityLimit &&
                            (density > 0) == (signs.row(i.y, i.z)[i.x] > 0));
                    REQUIRE((density > 0) == (paint.row(i.y, i.z)[i.x] == 0));
                    if ((i.x + 5 * i.y + 11 * i.z) % 23 == 0) {
                        REQUIRE(field.densityAt(lattice.at(i)) == density);
                        REQUIRE(density > 0 || field.paintAt(lattice.at(i), {}) == paint.row(i.y, i.z)[i.x]);
                    }
                });
            },
            60);
    }

    static void solidAndAirAreTrueOfEveryPoint() {
        std::map<BoxClass, int> seen;
        forEachPreset(
            [&](const Field& field) {
                for (int tries = 0; tries < 30; ++tries) {
                    const Lattice lattice = drawnLattice();
                    const BoxClass kind = field.classify(lattice.extent());
                    ++seen[kind];
                    if (kind == BoxClass::Solid || kind == BoxClass::Air) {
                        Samples<float> density;
                        field.density(lattice, Precision::Exact, density);
                        forEachCell({Int3(0), lattice.size}, [&](Int3 i) {
                            REQUIRE((density.row(i.y, i.z)[i.x] > 0) == (kind == BoxClass::Air));
                        });
                    }
                }
            },
            30);
        QVERIFY(seen[BoxClass::Solid] > 300 && seen[BoxClass::Air] > 100);
    }

    static void aRegionIsThatPartOfTheWhole() {
        forEachPreset(
            [](const Field& field) {
                Progress progress;
                const Int3 corner = drawCell(contractSite);
                const Box large = Box{corner, corner + 50}.clipped(contractSite);
                const Box small = drawBox(large);
                const Volume whole = fillFromField(field, large, {edge}, {}, progress).value();
                REQUIRE(PlainGrid::of(whole, small)
                            .matches(fillFromField(field, small, {edge}, {}, progress).value()));
                const Int3 cell = drawCell(large);
                REQUIRE(whole.at(cell).solid() == (field.densityAt(Long3(cell) * edge + edge / 2) <= 0));
            },
            8);
    }

    static void nothingOutsideTheSupportIsSampled() {
        Progress progress;
        QVERIFY(fillFromField(Leaky(), {Int3(-64), Int3(64)}, {edge}, {}, progress) ==
                filled({}, {Int3(0), Int3(16)}, red));
        progress.cancel();
        QVERIFY(!fillFromField(Leaky(), {Int3(-64), Int3(64)}, {edge}, {}, progress));
    }
};

TUFF_TEST_CASE(FieldContractTest)
#include "field_contract_test.moc"
