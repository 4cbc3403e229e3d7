#include "engine/core/parallel.hpp"
#include "engine/generate/fill.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

namespace {

WorldRecipe smallRecipe(int seed = 5) {
    WorldRecipe recipe = parseRecipe(smallWorld).value();
    recipe.settings["seed"] = std::int64_t{seed};
    return recipe;
}

Lattice drawnLatticeIn(const Box& metres) {
    return {Long3(drawCell(metres)) * std::int64_t{1'000'000} + std::int64_t{250'000} * draw(0, 3) +
                std::int64_t{draw(0, 1)},
            Long3(drawCell({Int3(1), Int3(4)})) * std::int64_t{125'000},
            drawCell({Int3(1), Int3(blockEdge + 1)})};
}

struct Claims {
    int solid = 0;
    int air = 0;
    int even = 0;

    void confirm(const Field& field, const Lattice& lattice) {
        const BoxClass kind = field.classify(lattice.extent());
        if (kind != BoxClass::Solid && kind != BoxClass::Air) {
            return;
        }
        const auto paint = kind == BoxClass::Solid ? field.evenPaint(lattice.extent(), {}) : std::nullopt;
        ++(kind == BoxClass::Solid ? solid : air);
        even += paint ? 1 : 0;
        Samples<float> density;
        Samples<VoxelBits> colours;
        field.density(lattice, Precision::Exact, density);
        field.paint(lattice, density, {}, colours);
        forEachCell({Int3(0), lattice.size}, [&](Int3 i) {
            REQUIRE((density.row(i.y, i.z)[i.x] > 0) == (kind == BoxClass::Air));
            REQUIRE(!paint || colours.row(i.y, i.z)[i.x] == paint);
        });
    }
};

/// The share of solid points at a height.
double solidShare(const Field& field, double height) {
    Samples<float> density;
    field.density({micrometres({1, height, 1}), Long3(2'300'000), {blockEdge, 1, blockEdge}}, Precision::Sign,
                  density);
    int solid = 0;
    forEachCell({Int3(0), {blockEdge, 1, blockEdge}},
                [&](Int3 i) { solid += density.row(0, i.z)[i.x] <= 0 ? 1 : 0; });
    return solid / 256.0;
}

} // namespace

class WorldFieldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyClaimOfALandIsTrue() {
        for (const char* name : {"surface", "islands"}) {
            Claims claims;
            const auto property = [&] {
                const FieldSite site{static_cast<std::uint64_t>(draw(0, 100'000)),
                                     Long3(-20'000'000),
                                     Long3(30'000'000),
                                     {250'000},
                                     {draw(0, 20) * std::int64_t{1'000'000}}};
                const FieldPointer field =
                    std::move(builtinGenerators()
                                  .find(name)
                                  ->build(site, {{"crags", draw(0, 4) / 4.0}, {"soil", draw(0, 3) * 0.7}})
                                  .value());
                for (int i = 0; i < 60; ++i) {
                    // Half of them lie at the ground, where a claim is hardest to get right.
                    Lattice lattice = drawnLatticeIn({Int3(-22), Int3(30)});
                    if (const std::optional<Length> ground = field->groundHeight(lattice.first);
                        ground && i % 2 == 0) {
                        lattice.first.y = ground->micrometres + draw(-60, 10) * std::int64_t{100'000};
                    }
                    claims.confirm(*field, lattice);
                }
            };
            QVERIFY2(holds(property, 100), name);
            QVERIFY2(claims.solid > 200 && claims.air > 500 && claims.even > 30, name);
        }
    }

    static void everyClaimOfAWorldIsTrueAndAPointIsTheSameInAnyLattice() {
        Claims claims;
        const auto property = [&] {
            const auto world = worldOf(smallRecipe(draw(0, 100'000)));
            for (int i = 0; i < 200; ++i) {
                claims.confirm(i % 8 == 0 ? world->pools() : world->ground(),
                               drawnLatticeIn({Int3(-2), {40, 60, 36}}));
            }
            for (int i = 0; i < 12; ++i) {
                const Lattice lattice = drawnLatticeIn({Int3(-2), {40, 60, 36}});
                Samples<float> exact;
                Samples<float> signs;
                Samples<VoxelBits> paint;
                world->ground().density(lattice, Precision::Exact, exact);
                world->ground().density(lattice, Precision::Sign, signs);
                world->ground().paint(lattice, signs, {}, paint);
                for (int tries = 0; tries < 12; ++tries) {
                    const Int3 at = drawCell({Int3(0), lattice.size});
                    const float density = exact.row(at.y, at.z)[at.x];
                    REQUIRE(std::abs(density) <= densityLimit &&
                            (density > 0) == (signs.row(at.y, at.z)[at.x] > 0));
                    REQUIRE(world->ground().densityAt(lattice.at(at)) == density);
                    REQUIRE(paint.row(at.y, at.z)[at.x] ==
                            (density > 0 ? 0 : world->ground().paintAt(lattice.at(at), {})));
                }
            }
        };
        QVERIFY(holds(property, 30));
        QVERIFY(claims.solid > 200 && claims.air > 500);
    }

    static void provenBoxesGiveTheVoxelsThatSamplingGives() {
        Progress progress;
        for (const WorldRecipe& recipe :
             {smallRecipe(), parseRecipe("width = 21.3\ndepth = 30\n[[stratum]]\ngenerator = 'surface'\n"
                                         "height = 61\nbedrock = 35")
                                 .value()}) {
            const auto world = worldOf(recipe);
            for (const StratumLayout& stratum : world->layout().strata) {
                QVERIFY(fillFromField(world->ground(), stratum.cells, stratum.site.voxelSize, {}, progress)
                            .value() == fillFromField(Unproven(world->ground()), stratum.cells,
                                                      stratum.site.voxelSize, {}, progress)
                                            .value());
            }
        }
    }

    static void regionsInAnyOrderAndOneThreadGiveTheWhole() {
        const Document whole = documentOf(smallRecipe());
        setThreadLimit(1);
        const Document alone = documentOf(smallRecipe());
        setThreadLimit(0);
        QVERIFY(alone == whole);

        // The cuts pass through cells, chunks and strata.
        const std::array<Real3, 3> cuts{{{0, 0, 0}, {13.1, 29.7, 20.375}, {99, 99, 99}}};
        std::vector<Int3> parts;
        forEachCell({Int3(0), Int3(2)}, [&](Int3 part) { parts.push_back(part); });
        std::shuffle(parts.begin(), parts.end(), std::mt19937(1));
        std::map<std::string, Volume> joined;
        std::uint64_t count = 0;
        for (const Int3 part : parts) {
            const Region region = Region::of({cuts[part.x].x, cuts[part.y].y, cuts[part.z].z,
                                              cuts[part.x + 1].x, cuts[part.y + 1].y, cuts[part.z + 1].z})
                                      .value();
            const Document piece = generatedWorld({smallRecipe(), region}).value().document;
            QVERIFY(piece.palette == whole.palette);
            for (const char* id : {"sky", "land", "ways", "deep"}) {
                joined[id] = overlay(joined[id], voxelsIn(piece, id), Progress()).value();
                count += voxelsIn(piece, id).solidCount();
            }
        }
        for (const auto& [id, voxels] : joined) {
            QVERIFY2(!voxels.empty() && voxels == voxelsIn(whole, id), id.c_str());
            count -= voxels.solidCount();
        }
        QCOMPARE(count, 0);
    }

    static void aStratumIsItsGeneratorBetweenSolidBands() {
        const Document world =
            documentOf(parseRecipe("width = 16\ndepth = 16\n[[stratum]]\nid = 'a'\ngenerator = 'cave-blue'\n"
                                   "seed = 9\nheight = 13\nceiling = 1\nbedrock = 4\nseed_count = 12")
                           .value());
        Progress progress;
        const Values options{{"seed", std::int64_t{9}},
                             {"size", std::int64_t{64}},
                             {"height", std::int64_t{32}},
                             {"origin", Int3(0, 16, 0)},
                             {"seed_count", std::int64_t{12}}};
        const Generated alone =
            generate(*builtinGenerators().find("cave-blue"), options, {}, LayerId::None, progress).value();
        const Volume& voxels = voxelsIn(world, "a");
        QVERIFY(cropped(voxels, Box::everything().slab(1, 16, 48)) ==
                alone.document.find(alone.layer)->asVolume()->volume);
        QCOMPARE(cropped(voxels, Box::everything().slab(1, -9, 16)).solidCount(), 64 * 64 * 16);
        QCOMPARE(cropped(voxels, Box::everything().slab(1, 48, 99)).solidCount(), 64 * 64 * 4);
    }

    static void transitionsMingleWithinTheirWidthAlone() {
        // All rock above, and all air below.
        const auto groundOf = [](const char* transition) {
            return worldOf(
                parseRecipe(fmt::format("[[stratum]]\ngenerator = 'cave-blue'\nair_ratio = 0\npassages = 0\n"
                                        "transition = '{}'\ntransition_width = 8\n"
                                        "[[stratum]]\ngenerator = 'cave-blue'\nair_ratio = 1",
                                        transition))
                    .value());
        };
        for (const char* transition : {"hard", "gradient", "interleaved"}) {
            QCOMPARE(solidShare(groundOf(transition)->ground(), 36.01), 1.0);
            QCOMPARE(solidShare(groundOf(transition)->ground(), 27.99), 0.0);
        }
        const auto hard = groundOf("hard");
        QVERIFY(solidShare(hard->ground(), 32) == 1 && solidShare(hard->ground(), 31.999999) == 0);
        const auto gradient = groundOf("gradient");
        QVERIFY(gradient->ground().densityAt(micrometres({9, 32, 9})) == 0);
        QVERIFY(gradient->ground().densityAt(micrometres({9, 30, 9})) == 2 * (1 - 2 * 0.15625F));
        const auto fingers = groundOf("interleaved");
        for (const double height : {30.0, 34.0}) {
            QVERIFY(solidShare(fingers->ground(), height) > 0.15 &&
                    solidShare(fingers->ground(), height) < 0.85);
        }
    }

    static void smallerVoxelsGiveTheSameWorld() {
        WorldRecipe fine = smallRecipe();
        for (StratumRecipe& stratum : fine.strata) {
            stratum.settings["voxel_size"] = 0.125;
        }
        const auto usual = worldOf(smallRecipe());
        const auto finer = worldOf(fine);
        QCOMPARE(finer->layout().routes.size(), 3);
        for (std::size_t i = 0; i < 3; ++i) {
            QVERIFY(finer->layout().routes[i].points == usual->layout().routes[i].points);
        }
        for (int height = 0; height < 58; ++height) {
            QCOMPARE(solidShare(finer->ground(), height + 0.3), solidShare(usual->ground(), height + 0.3));
        }
    }

    static void theLandsAndTheirWorldAreWhatTheyWere() {
        const Document whole = documentOf(smallRecipe());
        std::string hashes = fmt::format("{:016x}", worldOf(smallRecipe())->layout().hash);
        for (const char* id : {"sky", "land", "ways", "deep"}) {
            hashes += fmt::format(" {:016x}", contentHash(voxelsIn(whole, id), Progress()).value());
        }
        QCOMPARE(hashes.c_str(),
                 "fb17b7b54ee41f63 0485c16dd69345bb 9fc7628cf1d22b3f 492da230e1687dbf 5f39298ecd184ccf");
    }
};

TUFF_TEST_CASE(WorldFieldTest)
#include "world_field_test.moc"
