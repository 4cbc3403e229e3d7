#include "engine/asset/breakable/options.hpp"
#include "engine/core/text.hpp"
#include "engine/generate/world/world_recipe.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/sprite/options.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class FormsTest : public QObject {
    Q_OBJECT

    /// Such as "a b [Heading] c".
    static std::string layoutOf(const std::vector<Parameter>& rows) {
        std::vector<std::string> words;
        words.reserve(rows.size());
        for (const Parameter& row : rows) {
            words.push_back(row.group.empty() ? row.name : fmt::format("[{}] {}", row.group, row.name));
        }
        return joinText(words, " ");
    }

    static bool shows(const char* operation, const Values& values, const char* name) {
        return std::ranges::count(shownParameters(operations().find(operation)->parameters, values), name,
                                  &Parameter::name) > 0;
    }

private Q_SLOTS:
    static void aHeadingOutlastsItsFirstRow() {
        const std::vector<Parameter> all{{.name = "a", .defaultValue = true},
                                         {.name = "b", .group = "More", .showsWhen = whileOn("a")},
                                         {.name = "c"},
                                         {.name = "d", .group = "Secret", .inForms = false}};
        QCOMPARE(layoutOf(shownParameters(all, {})), "a [More] b c");
        QCOMPARE(layoutOf(shownParameters(all, {{"a", false}})), "a [More] c");
    }

    static void aMeshExportShowsWhatApplies() {
        QCOMPARE(layoutOf(shownParameters(assetParameters(AssetKind::Scene), {})),
                 "preset collider pivot voxel_size [Geometry] topology merge animation rig split_layers "
                 "skip_cavities skip_sides lods tile_size [Colour and light] colour occlusion bake_light "
                 "texels padding "
                 "texture_size lightmap");
        QCOMPARE(
            layoutOf(shownParameters(assetParameters(AssetKind::Coloured), {{"topology", word("smooth")}})),
            "pivot voxel_size up [Geometry] topology split_layers skip_cavities skip_sides lods rings "
            "[Colour and light] occlusion");
    }

    static void noHiddenValueGetsAnExportRefused() {
        for (int bits = 0; bits < 32; ++bits) {
            const Values values{{"topology", word((bits & 1) != 0 ? "smooth" : "quads")},
                                {"merge", (bits & 2) != 0},
                                {"split_layers", (bits & 4) != 0},
                                {"lightmap", (bits & 8) != 0},
                                {"rings", whole(bits / 16)},
                                {"texels", whole(8)}};
            const Values kept = withoutHidden(assetParameters(AssetKind::Scene), values);
            QVERIFY(assetOptions(AssetKind::Scene, kept) && kept.contains("texels"));
        }
    }

    static void theInteriorGoesWithSharpCuts() {
        Values values{
            {"style", word("plane")}, {"interior", word("material")}, {"interior_colour", Rgb{1, 2, 3}}};
        QCOMPARE(layoutOf(cuttingRows(values, false)),
                 "pieces seed style interior interior_colour relief rounding fine_tuning");
        values.erase("interior");
        QVERIFY(breakableOptions(withoutHidden(breakableParameters(), values))->interior == Interior::Voxels);
        QCOMPARE(layoutOf(cuttingRows({}, true)), "pieces seed style fine_tuning size_spread weak_axis "
                                                  "plane_jitter min_fraction max_depth joined_by");
        QCOMPARE(layoutOf(breakableAssetRows({{"colour", word("vertex")}})),
                 "[Asset] preset collider density voxel_size pivot colour");
    }

    static void aToolsOptionsFollowItsMode() {
        QVERIFY(!shows("brush", {}, "opacity") && shows("brush", {{"mode", word("darken")}}, "softness"));
        QVERIFY(shows("gradient", {}, "opacity") && !shows("box", {{"mode", word("erase")}}, "jitter"));
        QVERIFY(!shows("face", {}, "jitter") && shows("face", {{"keep_colours", false}}, "jitter"));
        QVERIFY(!shows("box", {}, "thickness") && shows("hollow", {}, "thickness"));
        QVERIFY(shows("fill", {}, "tolerance") && !shows("fill", {{"match", word("shape")}}, "tolerance"));
        QVERIFY(!shows("join-edges", {}, "at") && shows("set-pivot", {}, "at"));
        QCOMPARE(layoutOf(tipParametersOf(shapedBrush({.parameters = {{.name = "spikes"}}}, 3, {}))),
                 "spikes");
    }

    static void aSpritesRowsFollowItsImage() {
        const SpriteSources still{{PictureRole::Main, pictureOf({imageOf(".r. rgb")})}};
        QCOMPARE(layoutOf(spriteRows(still, {{"hint", word("blob")}})),
                 "as hint seed cell gaps outline exact_front back_view alpha_threshold shrink");
        const Values sheet{
            {"hint", word("flat")}, {"cell", word("1x1")}, {"into", word("frames")}, {"true_size", true}};
        QCOMPARE(layoutOf(spriteRows(
                     {{PictureRole::Main, pictureOf({imageOf(".r. rgb"), imageOf(".r. rgb")})}}, sheet)),
                 "as hint depth cell margin spacing row column frame into clips duration outline back_view "
                 "alpha_threshold true_size shrink");
        QCOMPARE(std::ranges::count(optionsWithoutEffect(still, sheet), "true_size"), 1);
    }

    static void aGeneratorsRowsFollowTheLayer() {
        const Generator& tunnels = *builtinGenerators().find("tunnels");
        QVERIFY(layoutOf(generateRows(tunnels, {}, {}))
                    .starts_with("seed size height depth origin voxel_size [Shape] "));
        const GenerateSituation made{.hasRecipe = true, .hasMask = true, .hasEdits = true};
        const std::vector<Parameter> rows = generateRows(tunnels, made, {{"mode", word("replace")}});
        QVERIFY(layoutOf(rows).starts_with("seed mode keep_edits [Shape] "));
        QCOMPARE(joinText(rows[1].choices, " "), "new replace");

        QCOMPARE(layoutOf(stratumRows(tunnels, {{"water_level", 0.0}}, true)),
                 "name seed height voxel_size ceiling bedrock water_level");
        QVERIFY(layoutOf(stratumRows(tunnels, {{"passages", whole(0)}}, false))
                    .ends_with("[To the next stratum] gap transition passages"));
    }

    static void ofAResolutionAndAVoxelSizeTheLastCounts() {
        const std::vector<Parameter>& reading = formats().find("obj")->readParameters;
        Values values{{"resolution", whole(8)}};
        setValue(reading, values, "voxel_size", 0.5);
        QVERIFY(values == (Values{{"voxel_size", 0.5}}));
        setValue(reading, values, "resolution", whole(9));
        setValue(reading, values, "voxel_size", std::nullopt);
        QVERIFY(values == (Values{{"resolution", whole(9)}}));
    }

    static void messagesUseTheLabelsOfTheForm() {
        const std::vector<Parameter> all = assetParameters(AssetKind::Scene);
        QCOMPARE(labelledError(assetOptions(AssetKind::Scene, {{"rings", whole(1)}}).error(), all),
                 "Rings needs Topology smooth; flat meshes have LODs");
        QCOMPARE(labelledWarning(phrase("kept \"{}\"; set <tile_size>", "--lods")),
                 "kept \"--lods\"; set Tile size");
        QCOMPARE(labelOf(all.front()) + labelOf(all.front(), "threejs") + labelOf(all.front(), "godot"),
                 "Enginethree.jsGodot");
    }
};

TUFF_TEST_CASE(FormsTest)
#include "forms_test.moc"
