#include "engine/generate/play/start_point.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>

#include <deque>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A world's voxels in a plain array, and a figure that walks on them without getting wet.
class Walk {
public:
    Walk(const Document& document, const WorldSettings& settings) : voxels_(merged(document)) {
        double coarsest = 0;
        for (const PlacedVolume& placed : placeVisibleLayers(document)) {
            coarsest = std::max(coarsest, placed.placement.voxelSize.metres());
            edge_ = std::min(edge_, placed.placement.voxelSize.metres());
        }
        width_ = static_cast<int>(std::ceil(settings.playerWidth / edge_ - 1e-9));
        height_ = static_cast<int>(std::ceil(settings.playerHeight / edge_ - 1e-9));
        // In a grid that does not divide it, one larger voxel may come out a cell taller.
        step_ = static_cast<int>(std::max(settings.step / edge_ + 1e-9, std::ceil(coarsest / edge_ - 1e-9)));
        size_ = voxels_.bounds().max + Int3(0, height_ + step_ + 1, 0);
        cells_.resize(static_cast<std::size_t>(Box{Int3(0), size_}.cellCount()));
        voxels_.read({Int3(0), size_}, cells_);
        liquids_ = document.palette->liquidMaterials();
    }

    /// From and to the middle of the soles. It climbs and descends one step at most, and never falls.
    bool leads(Real3 from, Real3 to) const {
        const std::optional<Int3> start = standingAt(from);
        const std::optional<Int3> goal = standingAt(to);
        if (!start || !goal) {
            return false;
        }
        std::vector<bool> seen(cells_.size());
        for (std::deque<Int3> open{*start}; !open.empty(); open.pop_front()) {
            const Int3 here = open.front();
            if (here == *goal) {
                return true;
            }
            for (const Int3 way : {Int3(1, 0, 0), Int3(-1, 0, 0), Int3(0, 0, 1), Int3(0, 0, -1)}) {
                for (int rise = -step_; rise <= step_; ++rise) {
                    const Int3 next = here + way + Int3(0, rise, 0);
                    if (within(next) && !seen[indexOf(next)] && stands(next) &&
                        fits(rise > 0 ? here + Int3(0, rise, 0) : here + way)) {
                        seen[indexOf(next)] = true;
                        open.push_back(next);
                    }
                }
            }
        }
        return false;
    }

private:
    std::size_t indexOf(Int3 cell) const {
        return cell.x + size_.x * (cell.y + std::size_t{1} * size_.y * cell.z);
    }
    bool within(Int3 corner) const {
        return Box{{0, 1, 0}, size_ - Int3(width_, height_, width_) + 1}.contains(corner);
    }

    template <class Test>
    bool anyIn(Int3 corner, int height, Test test) const {
        for (int i = 0; i < width_ * width_ * height; ++i) {
            if (test(cells_[indexOf(corner + Int3(i % width_, i / width_ / width_, i / width_ % width_))])) {
                return true;
            }
        }
        return false;
    }
    bool fits(Int3 corner) const {
        return within(corner) && !anyIn(corner, height_, std::mem_fn(&Voxel::solid));
    }
    bool stands(Int3 corner) const {
        return fits(corner) && anyIn(corner - unitStep(1), 1, [&](Voxel voxel) {
                   return voxel.solid() && !liquids_[voxel.material()];
               });
    }

    std::optional<Int3> standingAt(Real3 feet) const {
        for (int rise = -step_; rise <= step_; ++rise) {
            if (const Int3 corner = glm::round(feet / edge_ + Real3(-width_ / 2.0, rise, -width_ / 2.0));
                stands(corner)) {
                return corner;
            }
        }
        return std::nullopt;
    }

    Volume voxels_;
    double edge_ = HUGE_VAL;
    int width_ = 0;
    int height_ = 0;
    int step_ = 0;
    Int3 size_{0};
    std::vector<Voxel> cells_;
    MaterialSet liquids_;
};

/// Whether its generator alone has air above that place.
bool isNaturallyOpen(const StratumLayout& stratum, Real3 feet) {
    return stratum.generator->build(stratum.site, stratum.options)
               .value()
               ->densityAt(micrometres(feet + Real3(0, 1.2, 0))) > 0;
}

/// A generator that only this test knows: a hall with round pillars, of which it claims nothing.
Generator hall() {
    class Hall final : public Field {
    public:
        Hall(const FieldSite& site, double gap) : site_(site), gap_(gap) {}
        void density(const Lattice& lattice, Precision, Samples<float>& out) const override {
            forEachCell({Int3(0), lattice.size}, [&](Int3 i) {
                const Real3 at = Real3(lattice.at(i) - site_.low) / 1e6;
                const double pillar = std::hypot(std::remainder(at.x, gap_), std::remainder(at.z, gap_)) - 1;
                out.row(i.y, i.z)[i.x] =
                    static_cast<float>(std::clamp(std::min({pillar, at.y - 2, 9 - at.y}), -2.0, 2.0));
            });
        }
        void paint(const Lattice&, const Samples<float>& density, const FieldMaterialIds& ids,
                   Samples<VoxelBits>& out) const override {
            std::ranges::transform(density.values, out.values.begin(), [&](float open) {
                return open > 0 ? 0 : ids.paint(FieldMaterial::Rock, {1, 2, 3});
            });
        }
        BoxClass classify(const Extent&) const override { return BoxClass::Unknown; }

    private:
        FieldSite site_;
        double gap_;
    };
    // Its one option has the name of a stratum's own.
    return {.name = "hall",
            .title = "Hall",
            .parameters = {{.name = "gap", .minimum = 4, .maximum = 20, .type = ParameterType::Real}},
            .build = [](const FieldSite& site, const Values& given) -> Result<FieldPointer> {
                return std::make_unique<Hall>(site,
                                              given.contains("gap") ? std::get<double>(given.at("gap")) : 12);
            }};
}

} // namespace

class PassagesTest : public QObject {
    Q_OBJECT

    GeneratorRegistry generators_ = builtinGenerators();

    /// Every route, and then the whole way from the start point to the bottom.
    bool isWalkable(const std::string& text, int* natural = nullptr) const {
        const WorldRecipe recipe = parseRecipe(text, generators_).value();
        const WorldLayout layout = worldOf(recipe, generators_)->layout();
        const Document document = generatedWorld({recipe}, {}, generators_).value().document;
        const Walk walk(document, layout.settings);
        for (const Route& route : layout.routes) {
            const StratumLayout& upper = layout.strata[route.upperStratum];
            const StratumLayout& lower = layout.strata[route.upperStratum + 1];
            const auto liesIn = [](const StratumLayout& stratum, Real3 feet) {
                return stratum.content.grown(500'000).holds(micrometres(feet).y);
            };
            if (!liesIn(upper, route.points.front()) || !liesIn(lower, route.points.back()) ||
                !walk.leads(route.points.front(), route.points.back())) {
                return false;
            }
            if (natural) {
                *natural += isNaturallyOpen(upper, route.points.front()) &&
                            isNaturallyOpen(lower, route.points.back());
            }
        }
        const std::optional<WorldStart> start = WorldStart::of(document);
        return start && walk.leads(start->feet, layout.routes.at(layout.strata.size() - 2).points.back());
    }

private Q_SLOTS:
    void initTestCase() { generators_.add(hall()); }

    void everyPairOfGeneratorsIsJoined() {
        int count = 0;
        int natural = 0;
        for (const Generator& upper : generators_) {
            for (const Generator& lower : generators_) {
                const std::string text = fmt::format(
                    "seed = {}\nwidth = 40\ndepth = 40\n[[stratum]]\ngenerator = '{}'\nheight = "
                    "18\nvoxel_size = 0.5\n"
                    "passage = '{}'\ngap = {}\nbedrock = {}\n[[stratum]]\ngenerator = '{}'\nheight = "
                    "18\nvoxel_size = 0.5\n",
                    count, upper.name, count % 2 == 0 ? "ramp" : "spiral", count % 5, count % 3, lower.name);
                QVERIFY2(isWalkable(text, &natural), text.c_str());
                ++count;
            }
        }
        QCOMPARE(natural, count);
    }

    void aWorldIsWalkedFromTopToBottom() {
        QVERIFY(isWalkable(smallWorld));
        // Through a lake, with no natural floor at either end, and in grids that do not meet.
        QVERIFY(isWalkable(
            "width = 36\ndepth = 36\n[[stratum]]\ngenerator = 'cave-blue'\nair_ratio = 1\nheight = 14.1\n"
            "water_level = 7\nvoxel_size = 0.3\n[[stratum]]\ngenerator = 'cave-mag'\nair_ratio = 0\n"
            "height = 12.35\nvoxel_size = 0.45"));
        QVERIFY(isWalkable(
            "width = 64\ndepth = 64\n[[stratum]]\ngenerator = 'surface'\nheight = 20\npassages = 3\n"
            "voxel_size = 0.5\n[[stratum]]\ngenerator = 'hall'\noptions.gap = 9\nheight = 12\nvoxel_size = "
            "0.5"));
        // A giant, and a mouse.
        for (const double scale : {4.0, 0.25}) {
            QVERIFY(isWalkable(fmt::format(
                "width = {0}\ndepth = {0}\nplayer_width = {1}\nplayer_height = {2}\nstep = {3}\n"
                "[[stratum]]\ngenerator = 'cave-blue'\nheight = {4}\nvoxel_size = {3}\npassage_width = 0\n"
                "[[stratum]]\ngenerator = 'cave-blue'\nheight = {4}\nvoxel_size = {3}",
                40 * scale, scale, 2 * scale, 0.5 * scale, 18 * scale)));
        }
    }

    void withoutThePassageThereIsNoWay() {
        const std::string text =
            "width = 40\ndepth = 40\n[[stratum]]\ngenerator = 'hall'\nheight = 12\nvoxel_size = 0.5\n"
            "passages = {}\n[[stratum]]\ngenerator = 'hall'\nheight = 12\nvoxel_size = 0.5";
        for (const int passages : {0, 1}) {
            const WorldRecipe recipe =
                parseRecipe(fmt::format(fmt::runtime(text), passages), generators_).value();
            const Document document = generatedWorld({recipe}, {}, generators_).value().document;
            QCOMPARE(Walk(document, {}).leads({6, 14, 6}, {30, 2, 30}), passages == 1);
            QVERIFY(merged(document).at({0, 8, 0}).colour() == (Rgb{1, 2, 3}));
        }
    }

    static void aStratumWithNoFloorIsNamed() {
        const WorldRecipe recipe =
            parseRecipe(
                "width = 36\ndepth = 36\n[[stratum]]\ngenerator = 'surface'\nvoxel_size = 0.5\n[[stratum]]\n"
                "name = 'Rock'\ngenerator = 'cave-blue'\nair_ratio = 0\nheight = 8\nvoxel_size = 0.5")
                .value();
        const Warnings warnings = generatedWorld({recipe}).value().warnings;
        QVERIFY(warnings.size() == 1 &&
                warnings[0].starts_with("gave a passage a platform or a chamber in \"Rock\""));
    }

    void anOptionWithTheNameOfASettingIsKeptApart() {
        const WorldRecipe recipe =
            parseRecipe("[[stratum]]\ngenerator = 'hall'\ngap = 3\noptions.gap = 9", generators_).value();
        QVERIFY(recipe.strata[0].options.at("gap") == Value(9.0) &&
                recipe.strata[0].settings.at("gap") == Value(3.0));
        QVERIFY(parseRecipe(formatRecipe(recipe, generators_), generators_) == recipe);
    }

    void theShippedWorldsAreWalked() {
        for (const ShippedWorld& world : shippedWorlds()) {
            // In larger voxels the routes are the same.
            WorldRecipe recipe = parseRecipe(world.text).value();
            for (StratumRecipe& stratum : recipe.strata) {
                stratum.settings["voxel_size"] = 0.5;
            }
            QVERIFY2(isWalkable(formatRecipe(recipe)), world.name);
        }
    }
};

TUFF_TEST_CASE(PassagesTest)
#include "passages_test.moc"
