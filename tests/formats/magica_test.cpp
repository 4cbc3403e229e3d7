#include "engine/animation/evaluation.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string chunk(const std::string& id, const std::string& content) {
    return id + numbers({static_cast<int>(content.size()), 0}) + content;
}

std::string dictionary(const Pairs& pairs) {
    std::string text = numbers({static_cast<int>(pairs.size())});
    for (const auto& [key, value] : pairs) {
        text += counted(key) + counted(value);
    }
    return text;
}

/// One voxel at (2, 0, 1) in a model of 3 x 4 x 5.
std::string model(int colour) {
    return chunk("SIZE", numbers({3, 4, 5})) + chunk("XYZI", numbers({1, 2 | 1 << 16 | colour << 24}));
}
std::string transform(int id, int child, const Pairs& key = {}, const Pairs& attributes = {},
                      int layer = -1) {
    return chunk("nTRN",
                 numbers({id}) + dictionary(attributes) + numbers({child, -1, layer, 1}) + dictionary(key));
}
std::string group(int id, std::initializer_list<int> children) {
    return chunk("nGRP", numbers({id, 0, static_cast<int>(children.size())}) + numbers(children));
}
std::string shape(int id, int modelNumber) {
    return chunk("nSHP", numbers({id, 0, 1, modelNumber, 0}));
}
std::string file(const std::string& chunks, int version = 150) {
    return "VOX " + numbers({version}) + "MAIN" + numbers({0}) + counted(chunks);
}
Result<Document> readVox(const std::string& chunks, int version = 150) {
    return parse("a.vox", bytesOf(file(chunks, version)));
}

std::string warningsOfVox(const std::string& whole) {
    Progress progress;
    return joinText(parseDocument(formats(), Source("a.vox", bytesOf(whole)), progress).value().warnings,
                    "; ");
}

/// A transform's keys are dictionaries, and a shape's are a model's number and a dictionary.
std::string keyedNode(int id, std::optional<int> child, bool loops, const std::vector<std::string>& keys) {
    return chunk(child ? "nTRN" : "nSHP", numbers({id}) +
                                              dictionary(loops ? Pairs{{"_loop", "1"}} : Pairs()) +
                                              (child ? numbers({*child, -1, -1}) : "") +
                                              numbers({static_cast<int>(keys.size())}) + joinText(keys, ""));
}
std::string modelKey(int modelNumber, const char* frame) {
    return numbers({modelNumber}) + dictionary({{"_f", frame}});
}

/// A line for each node that has several keys, with its loop and its keys. It shares no code with the reader.
std::multiset<std::string> keysInVox(const std::string& whole) {
    std::multiset<std::string> nodes;
    for (ByteReader chunks(bytesOf(whole).subspan(20)); chunks.remaining() > 0;) {
        const std::string id(chunks.text(4));
        const std::uint32_t size = chunks.u32();
        chunks.u32();
        ByteReader node(chunks.take(size));
        const auto entries = [&](const std::set<std::string_view>& wanted) {
            std::set<std::string> found;
            for (int left = node.i32(); left > 0; --left) {
                const std::string key(node.text(node.u32()));
                const std::string entry = key + "=" + std::string(node.text(node.u32()));
                found.insert(wanted.contains(key) ? entry : "");
            }
            found.erase("");
            return joinText({found.begin(), found.end()}, " ") + ";";
        };
        if (id == "nTRN" || id == "nSHP") {
            node.i32();
            std::string line = id + entries({"_loop"});
            node.take(id == "nTRN" ? 12 : 0);
            const int count = node.i32();
            for (int key = 0; key < count; ++key) {
                node.take(id == "nSHP" ? 4 : 0);
                line += entries({"_f", "_r", "_t"});
            }
            nodes.insert(count > 1 ? line : "");
        }
    }
    nodes.erase("");
    return nodes;
}

std::string throughTuffFile(const std::string& vox) {
    const TemporaryFolder folder;
    save(parse("a.vox", bytesOf(vox)).value(), folder / "a.tuff").value();
    const Warnings losses = save(load(folder / "a.tuff").value(), folder / "a.vox").value();
    return losses.empty() ? readText(folder / "a.vox") : file("");
}

constexpr Voxel white{1, {255, 255, 255}};
constexpr Voxel pale{2, {255, 255, 204}};

} // namespace

class MagicaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void instancesLandWhereTheFormulaSays() {
        // The voxel's centre is (1.5, -1.5, -0.5) from the model's. Rotation 17 makes that (1.5, 1.5, -0.5),
        // and 20 (-1.5, -1.5, -0.5).
        const Document document =
            readVox(model(1) + transform(0, 1) + group(1, {2, 3}) +
                    transform(2, 4, {{"_r", "17"}, {"_t", "10 20 30"}}, {{"_name", "Turned"}}) +
                    transform(3, 4, {{"_r", "20"}}) + shape(4, 0))
                .value();
        QVERIFY(merged(document) == volumeOf({{{11, 29, -22}, white}, {{-2, -1, 1}, white}}));
        QCOMPARE(document.layers[1]->name, "Turned");
        QVERIFY(document.layers[0]->asLink());
    }

    static void theVersionDecidesWhoWinsAnOverlap() {
        const std::string scene = model(1) + model(2) + transform(0, 1) + group(1, {2, 3}) + transform(2, 4) +
                                  transform(3, 5) + shape(4, 0) + shape(5, 1);
        QVERIFY(merged(*readVox(scene, 150)) == volumeOf({{{1, -1, 1}, pale}}));
        QVERIFY(merged(*readVox(scene, 200)) == volumeOf({{{1, -1, 1}, white}}));
    }

    static void hiddenNodesAndLayersAreKeptHidden() {
        const Document document =
            readVox(model(1) + transform(0, 1) + group(1, {2, 3}) + transform(2, 4, {}, {{"_hidden", "1"}}) +
                    transform(3, 4, {}, {}, 6) + shape(4, 0) +
                    chunk("LAYR", numbers({6}) + dictionary({{"_hidden", "1"}}) + numbers({-1})))
                .value();
        QCOMPARE(document.layers.size(), 2U);
        QVERIFY(merged(document).empty());
    }

    static void looseModelsAreFramesOnTheGround() {
        const Document document = readVox(model(1) + model(2)).value();
        QVERIFY(document.layers[0]->asGroup()->flipbook);
        QVERIFY(merged(document) == volumeOf({{{1, 1, 1}, white}}));
    }

    static void coloursAndMaterialsGoByIndex() {
        const auto material = [](int id, const char* type) {
            return chunk(
                "MATL",
                numbers({id}) +
                    dictionary({{"_type", type}, {"_metal", "0.75"}, {"_trans", "0.5"}, {"_rough", "0.25"}}));
        };
        const Palette palette =
            *readVox(model(1) + chunk("RGBA", numbers({0x030201}) + std::string(1020, '\0')) +
                     material(1, "_glass") + material(2, "_diffuse") + material(3, "_metal") +
                     material(256, "_metal"))
                 ->palette;
        QVERIFY(palette.entries[1] ==
                (PaletteEntry{"", {1, 2, 3}, {.roughness = 0.25F, .transparency = 0.5F}}));
        QVERIFY(palette.entries[2].surface == Surface());
        QVERIFY(palette.entries[3].surface == (Surface{0.25F, 0.75F}));
        QCOMPARE(palette.defaultMaterial, 2);
        QVERIFY(readVox(model(1))->palette->entries[255].colour == (Rgb{0x11, 0x11, 0x11}));
    }

    static void anOldMaterialKeepsItsProperties() {
        const std::string old = chunk("MATT", numbers({1, 2, std::bit_cast<int>(0.5F), 2 | 8,
                                                       std::bit_cast<int>(0.25F), std::bit_cast<int>(0.3F)}));
        const Document document = readVox(model(1) + old).value();
        QVERIFY(document.palette->entries[1].surface ==
                (Surface{.roughness = 0.25F, .transparency = 0.5F, .refraction = 1 + 0.3F}));
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.vox") &&
                has(readText(folder / "a.vox"), counted("_ior") + counted("0.3")));
    }

    static void aVoxelOutsideItsModelsSizeIsKept() {
        const std::string outside =
            file(chunk("SIZE", numbers({1, 1, 1})) + chunk("XYZI", numbers({1, 0x01000005})));
        QVERIFY(merged(parse("a.vox", bytesOf(outside)).value()) == volumeOf({{{5, 0, -1}, white}}));
        QVERIFY(has(warningsOfVox(outside), "1 voxel outside the size"));
    }

    static void whatTuffHasNoUseForIsWrittenBack() {
        const std::string meta = chunk("META", dictionary({{"_anim_range", "0 60"}}));
        const std::string nested = "WHAT" + numbers({1, 2}) + "abc";
        const std::string colours = chunk("RGBA", numbers({0x7F030201}) + std::string(1020, '\xFF'));
        const Pairs attributes{{"_name", "caf\xE9"}, {"team", "red"}};
        const Document document = readVox(meta + model(1) + transform(0, 1) + group(1, {2}) +
                                          transform(2, 3, {}, attributes) + shape(3, 0) + nested + colours)
                                      .value();
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.tuff") &&
                save(load(folder / "a.tuff").value(), folder / "a.vox") == Warnings());
        const std::string again = readText(folder / "a.vox");
        QCOMPARE(again.find(meta), 20U);
        QVERIFY(has(again, nested) && has(again, dictionary(attributes)) &&
                has(again, colours.substr(0, 1000)));
    }

    static void keysPlayAsInMagicaVoxelAndComeBackTheSame() {
        const std::vector places{dictionary({{"_f", "2"}, {"_t", "1 0 0"}}),
                                 dictionary({{"_f", "6"}, {"_r", "17"}, {"_t", "9 0 0"}}),
                                 dictionary({{"_f", "7"}, {"_r", "20"}, {"_t", "9 4 0"}})};
        // Where the voxel is in frames 2 to 7, by the formula of `instancesLandWhereTheFormulaSays`.
        const std::array<Int3, 6> cells{
            {{2, -1, 1}, {4, -1, 1}, {6, -1, 1}, {8, -1, 1}, {10, -1, -2}, {7, -1, -3}}};
        for (int loops = 0; loops < 8; ++loops) {
            const bool placesLoop = (loops & 1) != 0;
            const bool modelsLoop = (loops & 2) != 0;
            const int start = loops / 4;
            const std::string whole =
                file(chunk("META", dictionary({{"_anim_range", "0 20"}})) + model(1) + model(2) +
                         keyedNode(0, 1, placesLoop, places) +
                         keyedNode(1, {}, modelsLoop,
                                   {modelKey(0, start == 0 ? "0" : "1"), modelKey(1, "3"), modelKey(1, "4")}),
                     200);
            const std::string again = throughTuffFile(whole);
            QCOMPARE(warningsOfVox(whole), "");
            QCOMPARE(keysInVox(again), keysInVox(whole));
            for (const std::string& bytes : {whole, again}) {
                const Document document = parse("a.vox", bytesOf(bytes)).value();
                QVERIFY(merged(document) == volumeOf({{cells[0], white}}));
                for (int frame = 0; frame <= 20; ++frame) {
                    const int place = placesLoop ? std::max(frame - 2, 0) % 6 : std::clamp(frame - 2, 0, 5);
                    const int pose = modelsLoop ? start + std::max(frame - start, 0) % (5 - start) : frame;
                    QVERIFY(merged(documentAt(document, *document.clips.at(0), frame / 10.0)) ==
                            volumeOf({{cells[place], pose < 3 ? white : pale}}));
                }
            }
        }
    }

    static void realKeysComeBackTheSame() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED is not set");
        }
        for (const char* name : {"cases/walker_and_door.vox", "samples/vox/deer_keyframes.vox"}) {
            const std::string whole = readText(sharedFolder() / name);
            QCOMPARE(keysInVox(throughTuffFile(whole)), keysInVox(whole));
        }
    }

    static void brokenScenesSayWhatIsWrong() {
        QVERIFY(failsWith(readVox(model(1) + transform(0, 1) + group(1, {0})), "holds itself"));
        QVERIFY(failsWith(readVox(model(1) + transform(0, 0)), "holds itself"));
        QVERIFY(failsWith(readVox(model(1) + transform(0, 9)), "object 9, which is missing"));
        QVERIFY(failsWith(readVox(model(1) + transform(0, 1) + shape(1, 4)), "model 4, which is missing"));
        QVERIFY(failsWith(readVox(model(1) + transform(0, 1, {{"_r", "0"}}) + shape(1, 0)), "not valid"));
        QVERIFY(failsWith(readVox(chunk("SIZE", numbers({1, 1, 1})) + chunk("XYZI", numbers({-1}))),
                          "cut short"));
        QVERIFY(failsWith(readVox(chunk("SIZE", numbers({1, 1, 1})) + chunk("TDCZ", "")), "Teardown"));
    }

    static void instancesThatDoubleAtEveryLevelAreRefused() {
        std::string scene = model(1);
        for (int level = 0; level < 40; ++level) {
            scene +=
                transform(2 * level, 2 * level + 1) + group(2 * level + 1, {2 * level + 2, 2 * level + 2});
        }
        QVERIFY(failsWith(readVox(scene + transform(80, 81) + shape(81, 0)), "more than 100,000 layers"));
    }

    static void everyTruncationIsAnError() {
        const std::string whole = file(model(1) + transform(0, 1) + shape(1, 0));
        QVERIFY(parse("misnamed.VXL", bytesOf(whole)));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            QVERIFY(failsWith(parse("a.vox", bytesOf(whole).first(size)), "a.vox: "));
        }
    }
};

TUFF_TEST_CASE(MagicaTest)
#include "magica_test.moc"
