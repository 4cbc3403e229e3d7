#include "engine/core/oklab.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/edit/nearest_colour.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/files.hpp"
#include "tests/support/materials.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

class PaletteTest : public QObject {
    Q_OBJECT

    static Document withGlass(const Volume& volume) {
        return *apply(Document::withVolume(volume), "set-palette-entry",
                      {{"entry", whole(3)}, {"transparency", 0.5}});
    }
    static const PaletteEntry& entryAt(const Document& document, Int3 cell) {
        return document.palette->entries[volumeIn(document).at(cell).material()];
    }
    static OperationCall loading(std::vector<PaletteEntry> entries, Values arguments = {}) {
        return {"load-palette",
                {firstLayer},
                std::move(arguments),
                Shared(OperationInput{.entries = std::move(entries)})};
    }
    /// Every operation that replaces the palette.
    static std::vector<OperationCall> replacements(const Values& arguments = {}) {
        Values toOne = arguments;
        toOne["count"] = whole(1);
        return {{"extract-palette", {firstLayer}, arguments},
                {"reduce-colours", {firstLayer}, toOne},
                loading({{"Ink", {0, 0, 0}}, {"Water", blue.colour()}}, arguments)};
    }

private Q_SLOTS:
    static void oklabMatchesPublishedValues() {
        QVERIFY(glm::distance(toOklab({255, 0, 0}), Real3(0.628, 0.2249, 0.1258)) < 0.001);
        QVERIFY(glm::distance(toOklab({0, 0, 255}), Real3(0.452, -0.0325, -0.3115)) < 0.001);
    }

    static void countsAndReplacementAgreeWithAPlainArray() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = PlainGrid::drawn({Int3(-33), Int3(3)});
                std::map<std::uint32_t, double> counts;
                forEachCell(plain.box(), [&](Int3 cell) { ++counts[plain.at(cell).bits()]; });
                counts.erase(0);
                REQUIRE(countVoxels(Document::withVolume(plain.toVolume())) == counts);
                const PlainGrid expected = plain.mapped([&](Int3 cell) {
                    return plain.at(cell) == green ? Voxel(green.material(), {9, 9, 9}) : plain.at(cell);
                });
                REQUIRE(expected.matches(applied(
                    plain.toVolume(), "replace-colour",
                    {{"colour", Rgb{31, 201, 30}}, {"second_colour", Rgb{9, 9, 9}}, {"tolerance", 0.02}})));
            },
            20));
    }

    static void theNearestEntryIsThatOfAPlainSearch() {
        const Palette& palette = Palette::standard();
        MaterialSet candidates;
        for (int id = 1; id <= Palette::size; id += 2) {
            candidates.set(id);
        }
        NearestColour nearest(palette, candidates);
        forEachCell({Int3(0), {8, 8, 16}}, [&](Int3 step) {
            // Each colour comes twice, so that a remembered answer is tried too.
            const glm::vec<3, std::uint8_t> channels(step % 8 * 36);
            const Rgb colour{channels.x, channels.y, channels.z};
            const auto rank = [&](MaterialId id) {
                return std::tuple(!candidates[id],
                                  glm::distance(toOklab(palette.entries[id].colour), toOklab(colour)), id);
            };
            QCOMPARE(nearest.entryFor(colour), std::ranges::min(palette.order, {}, rank));
        });
    }

    static void reducingGivesEachVoxelItsNearestColour() {
        // Three families of colours, one of them a small detail.
        const PlainGrid plain = PlainGrid({Int3(0), {41, 6, 6}}).mapped([](Int3 cell) {
            const Rgb base = std::array{red, green, blue}[cell.x / 20].colour();
            return Voxel(1, {static_cast<std::uint8_t>(base.r + cell.x % 20),
                             static_cast<std::uint8_t>(base.g + cell.y),
                             static_cast<std::uint8_t>(base.b + cell.z)});
        });
        for (const int count : {3, 12}) {
            const Document result =
                *apply(Document::withVolume(plain.toVolume()), "reduce-colours", {{"count", whole(count)}});
            const std::vector<PaletteEntry> entries = result.palette->listed();
            QVERIFY(std::ssize(entries) == count && countColours(volumeIn(result)) == entries.size());
            forEachCell(plain.box(), [&](Int3 cell) {
                const auto distanceTo = [&](const PaletteEntry& entry) {
                    return glm::distance(toOklab(entry.colour), toOklab(plain.at(cell).colour()));
                };
                QVERIFY(entryAt(result, cell).colour == volumeIn(result).at(cell).colour());
                QVERIFY(distanceTo(entryAt(result, cell)) <
                        std::min(0.03, distanceTo(std::ranges::min(entries, {}, distanceTo)) + 0.004));
            });
        }
    }

    static void extractingAndLoadingKeepColoursAndSurfaces() {
        const Document before = withGlass(lopsided());
        const Document extracted = *apply(before, "extract-palette");
        const Document loaded =
            outcomeOf(before,
                      {"load-palette",
                       {firstLayer},
                       {},
                       Shared(OperationInput{.entries = {{"Ink", {0, 0, 0}}, {"Rust", {210, 40, 20}}}})})
                ->document;
        QCOMPARE(extracted.palette->listed().size(), 3U);
        QCOMPARE(loaded.palette->listed().size(), 3U);
        QCOMPARE(entryAt(loaded, Int3(0)).name, "Rust");
        forEachCell(lopsided().bounds(), [&](Int3 cell) {
            for (const Document& after : {extracted, loaded}) {
                QVERIFY(volumeIn(after).at(cell).colour() == lopsided().at(cell).colour() &&
                        entryAt(after, cell).surface == entryAt(before, cell).surface);
            }
        });
    }

    static void namedMaterialsStayApart() {
        const Rgb brown{120, 80, 40};
        const Document before = withEntries(Document::withVolume(volumeOf({{{0, 0, 0}, Voxel(20, brown)},
                                                                           {{1, 0, 0}, Voxel(21, brown)},
                                                                           {{2, 0, 0}, Voxel(21, {1, 2, 3})},
                                                                           {{3, 0, 0}, Voxel(4, brown)},
                                                                           {{4, 0, 0}, Voxel(1, brown)},
                                                                           {{5, 0, 0}, blue}})),
                                            {{20, {"Oak", brown}}, {21, {"Leather", brown}}});
        for (const OperationCall& call : replacements()) {
            const Document after = outcomeOf(before, call).value().document;
            std::string names;
            for (int x = 0; x < 6; ++x) {
                const std::string& name = entryAt(after, {x, 0, 0}).name;
                names += (name == "Ink" ? "" : name) + ",";
            }
            QCOMPARE(names.c_str(), "Oak,Leather,Leather,Water,,,");
            QVERIFY(!after.palette->liquidMaterials()[after.palette->defaultMaterial]);
        }
    }

    static void aWorldsWaterStaysLiquid() {
        const Document before = documentOf(
            parseRecipe("width = 8\ndepth = 8\n[[stratum]]\nid = 'a'\ngenerator = 'cave-blue'\nheight = 8\n"
                        "seed_count = 8\nwater_level = 5")
                .value());
        const auto obstacles = [](const Document& document) {
            return obstaclesIn(voxelsIn(document, "a"), document.palette->liquidMaterials(), Progress())
                .value();
        };
        QVERIFY(obstacles(before).cells().solidCount() < voxelsIn(before, "a").solidCount());
        for (OperationCall call : replacements()) {
            call.layers.clear();
            const Document after = outcomeOf(before, call).value().document;
            QVERIFY2(obstacles(after) == obstacles(before), call.name.c_str());
            const FieldMaterialIds ids =
                StoredStratum::of(stratumOf(after, "a")).value_or(StoredStratum()).ids;
            const MaterialSet liquids = after.palette->liquidMaterials();
            QVERIFY(liquids.count() == 1 && liquids[ids.ids[static_cast<int>(FieldMaterial::Water)]] &&
                    !liquids[ids.ids[static_cast<int>(FieldMaterial::Rock)]]);
        }
    }

    static void unusedEntriesThatWereAuthoredStayOrAreReported() {
        const PaletteEntry brass{"Brass", {200, 160, 60}, {.roughness = 0.3F, .metalness = 1}};
        const Document before = withEntries(Document::withVolume(lopsided()), {{40, brass}});
        const auto hasBrass = [&](const Outcome& outcome) {
            return std::ranges::count(outcome.document.palette->entries, brass) == 1;
        };
        for (const OperationCall& call : replacements()) {
            const Outcome outcome = outcomeOf(before, call).value();
            QVERIFY2(hasBrass(outcome) && outcome.warnings.empty(), call.name.c_str());
            QVERIFY(outcome.document.palette->listed().size() <= 4);
        }
        for (const OperationCall& call : replacements({{"keep_unused", false}})) {
            QVERIFY2(!hasBrass(outcomeOf(before, call).value()), call.name.c_str());
        }
        QCOMPARE(outcomeOf(before, loading(Palette::standard().listed())).value().warnings,
                 Warnings{"left out 1 material, as the palette is full: \"Brass\""});

        const PlainGrid colourful = PlainGrid({Int3(0), {20, 20, 1}}).mapped([](Int3 cell) {
            return Voxel(1,
                         {static_cast<std::uint8_t>(12 * cell.x), static_cast<std::uint8_t>(12 * cell.y), 0});
        });
        QVERIFY(hasBrass(outcomeOf(withEntries(Document::withVolume(colourful.toVolume()), {{40, brass}}),
                                   {"extract-palette", {firstLayer}})
                             .value()));
    }

    static void aDocumentsOwnPaletteFileChangesNoEntry() {
        const TemporaryFolder folder;
        const Document before =
            withEntries(withGlass(lopsided()), {{40, {"Brass", {200, 160, 60}, {.metalness = 1}}},
                                                {41, {"", {0, 0, 0}, {.emission = 1}}}});
        QVERIFY(savePalette(before.palette->listed(), folder / "own.gpl"));
        const Outcome loaded = outcomeOf(before, loading(paletteIn(folder / "own.gpl").value())).value();
        QVERIFY(loaded.document.palette->listed() == before.palette->listed() && loaded.warnings.empty());
        QVERIFY(volumeIn(loaded.document).at({0, 1, 0}) == blue);
    }

    static void repeatedColoursKeepTheirNumbers() {
        const std::vector<PaletteEntry> entries{
            {"", {9, 9, 9}}, {"", {9, 9, 9}}, {"", {1, 2, 3}}, {"", {9, 9, 9}}};
        const Document loaded = outcomeOf(withGlass(lopsided()), loading(entries)).value().document;
        QVERIFY(std::ranges::equal(std::span(loaded.palette->entries).subspan(1, entries.size()), entries));
    }

    static void loadedRampsDoNotPileUp() {
        Document document = Document::withVolume(lopsided());
        for (const auto& file : std::filesystem::directory_iterator(sourceFile("resources/palettes"))) {
            const std::vector<PaletteEntry> entries = paletteIn(file.path()).value();
            document = outcomeOf(document, loading(entries)).value().document;
            QVERIFY(document.palette->listed() == entries);
        }
    }

    static void rampsAreEvenAndSortingKeepsIds() {
        const Document ramp = *apply(Document::withVolume(lopsided()), "palette-ramp",
                                     {{"entry", whole(2)},
                                      {"count", whole(3)},
                                      {"colour", Rgb{}},
                                      {"second_colour", Rgb{255, 255, 255}}});
        // Half of white's lightness is an eighth of its light.
        QVERIFY(ramp.palette->entries[3].colour == (Rgb{99, 99, 99}) &&
                ramp.palette->entries[4].colour == (Rgb{255, 255, 255}) && volumeIn(ramp) == lopsided());
        const Palette sorted = *apply(ramp, "sort-palette", {{"by", word("lightness")}})->palette;
        QVERIFY(sorted.entries == ramp.palette->entries && sorted.valid());
        QVERIFY(std::ranges::is_sorted(sorted.listed(), {},
                                       [](const PaletteEntry& entry) { return toOklab(entry.colour).x; }));
        QCOMPARE(apply(withGlass(volumeOf({{Int3(0), blue}})), "sort-palette", {{"by", word("use")}})
                     ->palette->order[0],
                 3);
    }

    static void pastedEntriesFindAnEqualAnUnusedOrTheNearestEntry() {
        const OperationCall paste{
            "paste", {firstLayer}, {{"by", Int3(0, 9, 0)}}, inputOf(withGlass(lopsided()))};
        const Document roomy = outcomeOf(Document::withVolume(lopsided()), paste)->document;
        QVERIFY(volumeIn(roomy).at({0, 9, 0}) == red &&
                volumeIn(roomy).at({0, 10, 0}) == Voxel(255, blue.colour()));
        QVERIFY(entryAt(roomy, {0, 10, 0}).surface.transparency == 0.5F &&
                entryAt(roomy, {0, 1, 0}).surface == Surface());

        const PlainGrid everyId = PlainGrid({Int3(0), {256, 1, 1}}).mapped([](Int3 cell) {
            return Voxel(static_cast<MaterialId>(cell.x), {});
        });
        const Outcome full = *outcomeOf(Document::withVolume(everyId.toVolume()), paste);
        QCOMPARE(full.warnings, Warnings{"gave 1 material the nearest surface, as the palette is full"});
        QVERIFY(volumeIn(full.document).at({0, 10, 0}).colour() == blue.colour() &&
                *full.document.palette == Palette::standard());
    }
};

TUFF_TEST_CASE(PaletteTest)
#include "palette_test.moc"
