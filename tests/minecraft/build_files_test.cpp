#include "engine/blocks/catalogue.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/minecraft/layer_extras.hpp"
#include "engine/formats/minecraft/nbt_writer.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class BuildFilesTest : public QObject {
    Q_OBJECT

    static Result<LoadedDocument> open(const Path& path, const Values& arguments = {}) {
        Progress progress;
        return loadDocument(formats(), path, progress, nullptr, [&](const Format&) { return arguments; });
    }
    static Document hut() { return load(smallFile("minecraft/valid-2.schem")).value(); }
    static std::string dataAt(const Document& document, Int3 cell) {
        const Volume volume = merged(document);
        const MinecraftBlock* block = document.palette->blocks.find(volume.at(volume.bounds().min + cell));
        return block && block->data ? std::string(textOf(*block->data)) : "";
    }
    static minecraft::LayerExtras extrasOf(const Document& document) {
        return minecraft::LayerExtras::of(document.layers.front()->attachments)
            .value_or(minecraft::LayerExtras());
    }
    static nbt::Writer sponge(Int3 size, const char* block = "stone") {
        nbt::Writer out;
        out.number("Version", 2).number("Width", size.x).number("Height", size.y).number("Length", size.z);
        out.begin("Palette").number(block, 0).end().bytes("BlockData", Bytes(2));
        return out;
    }
    /// A world of two regions with one hut each, 512 blocks apart.
    static void makeWorld(const TemporaryFolder& folder) {
        std::filesystem::create_directories(folder / "region");
        writeFile(folder / "level.dat",
                  deflated(nbt::Writer().begin("Data").number("SpawnX", -500).end().file(), Wrapper::Gzip));
        std::filesystem::copy(smallFile("region/valid-1.21.mca"), folder / "region/r.0.0.mca");
        std::filesystem::copy(smallFile("region/valid-1.21.mca"), folder / "region/r.-1.0.mca");
        writeText(folder / "region/r.0.1.mca", "");
    }

private Q_SLOTS:
    static void everyLayoutGivesTheSameHut() {
        for (const char* name :
             {"minecraft/valid-2.schem", "minecraft/valid-3.schem", "minecraft/valid.schematic",
              "minecraft/valid.litematic", "minecraft/valid.nbt", "minecraft/valid.mcstructure",
              "region/valid-1.12.mca", "region/valid-1.15.mca", "region/valid-1.16.mca",
              "region/valid-1.21.mca"}) {
            const LoadedDocument file = open(smallFile(name)).value();
            QVERIFY2(blocksOf(file.document, true) == smallHut && file.warnings.empty(), name);
            QVERIFY2(dataAt(file.document, {0, 1, 0}).find("apple") != std::string::npos, name);
            QCOMPARE(file.document.layers.front()->voxelSize.metres(), 1.0);
            QVERIFY(file.document.palette
                        ->transparentMaterials()[merged(file.document).at({0, 0, 3}).material()]);
        }
    }

    static void whatIsWrittenComesBackWithItsChestAndItsFrame() {
        const TemporaryFolder folder;
        for (const auto& [name, arguments] :
             std::map<std::string, Values>{{"a.schem", {}},
                                           {"b.schem", {{"sponge_version", word("3")}}},
                                           {"a.litematic", {}},
                                           {"a.nbt", {}}}) {
            QCOMPARE(save(hut(), folder / name, arguments).value(), Warnings());
            std::filesystem::rename(folder / name, folder / "misnamed.bin");
            const LoadedDocument back = open(folder / "misnamed.bin").value();
            QCOMPARE(back.format->extension, extensionOf(name));
            QVERIFY2(blocksOf(back.document) == smallHut, name.c_str());
            QCOMPARE(dataAt(back.document, {0, 1, 0}), dataAt(hut(), {0, 1, 0}));
            const minecraft::LayerExtras extras = extrasOf(back.document);
            QCOMPARE(extras.entities.size(), 1U);
            QVERIFY(extras.entities[0].position() - Real3(extras.box.min) == Real3(2.5, 0.5, 1.03125));
            QVERIFY(name == "a.nbt" || extras.pastePoint == extras.box.min + Int3(1, 0, 5));
        }
    }

    static void otherEditionsKeepTheirOwnBlocksAndTranslateTheRest() {
        const TemporaryFolder folder;
        for (const char* name : {"valid.schematic", "valid.mcstructure"}) {
            const Document own = load(smallFile(std::string("minecraft/") + name)).value();
            QCOMPARE(save(own, folder / name).value(), Warnings());
            QVERIFY(blocksOf(load(folder / name).value()) == blocksOf(own));
            QVERIFY(joinText(save(hut(), folder / name).value(), "").find("contents of 1 block") !=
                    std::string::npos);
            QVERIFY(blocksOf(load(folder / name).value(), true) == smallHut);
        }
    }

    static void anEntityTurnsWithItsLayerAndIsReportedOnceItsBlockIsGone() {
        const TemporaryFolder folder;
        QCOMPARE(save(apply(hut(), "rotate", {{"degrees", 90.0}}).value(), folder / "a.nbt").value(),
                 Warnings());
        const minecraft::Entity frame = extrasOf(load(folder / "a.nbt").value()).entities.at(0);
        QVERIFY(frame.position() == Real3(1.03125, 0.5, 0.5));
        QVERIFY(frame.tag()["Facing"].integer() == 5 && frame.tag()["TileX"].integer() == 1);
        const Values erasing{{"start", Int3(2, 0, 0)}, {"end", Int3(2, 0, 0)}, {"mode", word("erase")}};
        QVERIFY(save(apply(hut(), "box", erasing).value(), folder / "a.nbt")
                    .value()
                    .at(0)
                    .starts_with("left out 1 entity"));
    }

    static void aFrameOnTheCornerOfItsCellStaysInThatCell() {
        const Bytes frame = nbt::Writer()
                                .list("Pos", Real3(2, 0, 1))
                                .number("TileX", 2)
                                .number("TileY", 0)
                                .number("TileZ", 1)
                                .members();
        const minecraft::Entity flipped{
            minecraft::movedEntity(nbt::Tag::ofMembers(frame).value(), {2, 0, 1}, {{.sign = {-1, 1, 1}}})};
        QVERIFY(flipped.position() == Real3(-2.5, 0.5, 1.5) && flipped.tag()["TileX"].integer() == -3);
    }

    static void aStructureKeepsItsVoids() {
        const TemporaryFolder folder;
        const Document own = load(smallFile("minecraft/valid.nbt")).value();
        QVERIFY(save(own, folder / "a.nbt"));
        const Selection voids = extrasOf(load(folder / "a.nbt").value()).voids;
        QVERIFY(voids.contains({1, 1, 1}) && !voids.contains({1, 0, 0}));
    }

    static void aBuildIsChangedInPlace() {
        const TemporaryFolder folder;
        const Path path = folder / "hut.schem";
        std::filesystem::copy(smallFile("minecraft/valid-2.schem"), path);
        const Run result = cli(
            {"apply", "box", path, path, "--start", "-1,0,0", "--end", "-1,0,0", "--block", "Gold block"});
        QVERIFY2(result.status == 0, result.err.c_str());
        QVERIFY(cli({"info", path, "--json"})
                    .out.find("{\"name\":\"gold_block\",\"count\":1,\"stacks\":\"1\"}") != std::string::npos);
        writeText(folder / "list.lua",
                  "for _, item in ipairs(document:blocks()) do print(item.name, item.count) end");
        QVERIFY(cli({"run", folder / "list.lua", "--in", path}).out.find("gold_block\t1") !=
                std::string::npos);
    }

    static void aBlockOfAModIsListedOnceAndKept() {
        const TemporaryFolder folder;
        writeFile(folder / "a.schem", sponge({2, 1, 1}, "create:shaft[axis=x]").file());
        const LoadedDocument file = open(folder / "a.schem").value();
        QCOMPARE(file.warnings,
                 Warnings{"guessed the colour of 1 block that Tuff does not know: create:shaft"});
        QVERIFY(save(file.document, folder / "a.nbt"));
        QCOMPARE(blocksOf(load(folder / "a.nbt").value()).at({1, 0, 0}), "create:shaft[axis=x]");
    }

    static void namesSurviveJavasOwnEncoding() {
        const Bytes members = nbt::Writer().text("a", "Tür 🏠").members();
        QCOMPARE(members.size(), 6U + 5 + 6 + 1);
        QCOMPARE(nbt::Tag::ofMembers(members).value()["a"].text(), "Tür 🏠");
        QCOMPARE(nbt::commandText(
                     *nbt::Tag::ofMembers(nbt::Writer().text("a", "\"\\").list("b", Int3(1)).members()))
                     .value_or(""),
                 "{\"a\":\"\\\"\\\\\",\"b\":[1,1,1]}");
        QVERIFY(!nbt::commandText(*nbt::Tag::ofMembers(nbt::Writer().text("a", "\nop me").members())));
    }

    static void limitsAreCheckedFirst() {
        QVERIFY(failsWith(parse("a.schem", sponge(Int3(60000)).file()), "more than 1,073,741,824 cells"));
        QVERIFY(failsWith(parse("a.schem", sponge(Int3(1000)).file()), "too few blocks"));
        nbt::Writer deep;
        for (int i = 0; i < 600; ++i) {
            deep.begin("a");
        }
        QVERIFY(failsWith(parse("a.nbt", deep.file()), "nested"));
        QVERIFY(failsWith(inflated(deflated(Bytes(100000), Wrapper::Zlib), Wrapper::Zlib, 99999),
                          "more than 99,999"));
        QVERIFY(failsWith(parse("a.mts", bytesOf(std::string("MTSM"))), "Luanti"));
    }

    static void detailGivesStairsTheirShape() {
        for (const int detail : {4, 8}) {
            const Document fine =
                open(smallFile("minecraft/valid-2.schem"), {{"detail", std::to_string(detail)}})
                    .value()
                    .document;
            const Volume volume = merged(fine);
            // The chest on top is lower than a block.
            QVERIFY(volume.bounds().size() == Int3(3, 2, 4) * detail - Int3(0, 1, 0));
            QVERIFY(volume.at({3 * detail - 1, 0, 0}).solid() && !volume.at({2 * detail, 0, 0}).solid() &&
                    volume.at({2 * detail, detail - 1, 0}).solid());
            QCOMPARE(fine.layers.front()->voxelSize.metres(), 1.0 / detail);
        }
    }

    static void aWorldOpensInABox() {
        const TemporaryFolder folder;
        makeWorld(folder);
        QVERIFY(blocksOf(open(folder / "").value().document) == smallHut);
        const Values across{{"corner", Int3(17, -16, 100)}, {"opposite_corner", Int3(-494, -16, 0)}};
        QVERIFY(
            (blocksOf(open(folder / "level.dat", across).value().document) ==
             BlockMap{{{0, 0, 0}, smallHut.at({2, 0, 0})}, {{510, 0, 0}, "stone"}, {{510, 0, 3}, "glass"}}));
        QVERIFY(failsWith(open(folder / "", {{"dimension", word("end")}}), "no regions"));
    }

    static void aRegionOpensInABox() {
        const TemporaryFolder folder;
        makeWorld(folder);
        const Values stairs{{"corner", Int3(-494, -16, 16)}, {"opposite_corner", Int3(900, -16, 16)}};
        QVERIFY((blocksOf(open(folder / "region/r.-1.0.mca", stairs).value().document) ==
                 BlockMap{{{0, 0, 0}, smallHut.at({2, 0, 0})}}));
        QVERIFY(failsWith(open(folder / "region/r.-1.0.mca", {{"corner", Int3(5)}}), "X -512 to -1"));
    }

    static void theMapShowsTheHighestBlocks() {
        const TemporaryFolder folder;
        makeWorld(folder);
        Progress progress;
        const AreaChooser chooser = formats().find("minecraft-world")->areaChooser.value_or(AreaChooser());
        const AreaMap map = chooser.draw(folder / "level.dat", {}, MapView{{0, 0}, 128}, progress).value();
        QVERIFY(map.image->at(64 + 16, 64 + 16).colour == kindOf({"chest"}).colour);
        QVERIFY(map.image->at(64 + 18, 64 + 16).colour == kindOf({"oak_stairs"}).colour);
        QVERIFY(map.image->at(64 + 16, 64 + 18) == map.image->at(0, 0));
    }

    static void aChunkInItsOwnFileIsFound() {
        const TemporaryFolder folder;
        const std::string whole = readText(smallFile("region/valid-1.15.mca"));
        writeText(folder / "r.-1.0.mca", whole.substr(0, 8192) + std::string("\0\0\0\1\x82", 5));
        QVERIFY(!load(folder / "r.-1.0.mca"));
        writeText(folder / "c.-31.1.mcc", whole.substr(8192 + 5));
        QVERIFY(blocksOf(load(folder / "r.-1.0.mca").value()) == smallHut);
    }
};

TUFF_TEST_CASE(BuildFilesTest)
#include "build_files_test.moc"
