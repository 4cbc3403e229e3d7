#include "engine/animation/evaluation.hpp"
#include "engine/core/oklab.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/formats/magica/scene.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

struct Written {
    explicit Written(const Document& document) {
        const TemporaryFolder folder;
        losses = save(document, folder / "a.vox").value();
        file = readText(folder / "a.vox");
        scene = magica::parseScene(bytesOf(file)).value();
        back = parse("a.vox", bytesOf(file)).value();
    }

    Warnings losses;
    std::string file;
    magica::Scene scene;
    Document back;
};

Document openedScene() {
    return load(sourceFile("tests/fuzz/inputs/magicavoxel/valid-scene.vox")).value();
}

Volume gradient(int side, MaterialId material) {
    VolumeWriter writer;
    forEachCell({Int3(0), Int3(side)}, [&](Int3 cell) {
        const glm::vec<3, std::uint8_t> colour(cell * 255 / (side - 1));
        writer.set(cell, {material, {colour.r, colour.g, colour.b}});
    });
    return writer.commit();
}

} // namespace

class MagicaWriterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aModelIsWrittenWithZUpAndItsCentreAsItsPlace() {
        const Voxel entry = Palette::standard().voxel(77);
        const Written written(Document::withVolume(volumeOf({{{10, 20, 30}, entry}, {{12, 23, 34}, entry}})));
        // In the file, the cells are (10, -31, 20) and (12, -35, 23).
        const magica::Model& model = written.scene.models.at(0);
        QVERIFY(model.size == Int3(3, 5, 4));
        QVERIFY(std::ranges::equal(model.voxels, Bytes{0, 4, 0, 77, 2, 0, 3, 77}));
        QVERIFY(written.scene.nodes.at(2).transforms.at(0).offset == Int3(10 + 1, -35 + 2, 20 + 2));
    }

    static void allFortyEightTurnsShareOneModel() {
        Document document = Document::withVolume(lopsided());
        std::array order{0, 1, 2};
        for (int i = 0; i < 48; ++i) {
            const AxisMap axes{{order[0], order[1], order[2]}, 1 - 2 * childCorner(i % 8)};
            document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                               .content = LinkContent{firstLayer},
                                               .transform = {axes, {10 + 9 * i, i, -i}}});
            std::ignore = i % 8 == 7 && std::ranges::next_permutation(order).found;
        }
        const Written written(document);
        QCOMPARE(written.scene.models.size(), 1U);
        QVERIFY(coloursOf(merged(written.back)) == coloursOf(merged(document)));
    }

    static void paletteIndicesAndOrderAreKept() {
        Palette palette = Palette::standard();
        std::ranges::rotate(palette.order, palette.order.begin() + 100);
        palette.entries[200] = palette.entries[9];
        const Voxel picked(9, {1, 2, 3});
        Document document = Document::withVolume(volumeOf({{{0, 0, 0}, palette.voxel(9)},
                                                           {{1, 0, 0}, palette.voxel(200)},
                                                           {{2, 0, 0}, palette.voxel(100)},
                                                           {{3, 0, 0}, picked}}));
        document.palette = Shared(palette);
        const Written written(document);
        QVERIFY(written.losses.empty() && written.back.palette->order == palette.order);
        // The picked colour takes the last entry on show that is free.
        QVERIFY(merged(written.back) ==
                filled(merged(document), Box::spanning({3, 0, 0}, {3, 0, 0}), {99, picked.colour()}));
    }

    static void whatWasOpenedIsWrittenBackAsItWas() {
        const Written written(openedScene());
        QVERIFY(written.losses.empty() && merged(written.back) == merged(openedScene()));
        QCOMPARE(written.scene.layers.at(0).at("_name"), "Limbs");
        QVERIFY(written.scene.materials.at(2) ==
                (magica::Dictionary{{"_type", "_metal"}, {"_metal", "0.5"}}));
        QVERIFY(written.file.find("rOBJ") != std::string::npos &&
                written.scene.models.at(0).size == Int3(3, 4, 5));
        QVERIFY(Written(written.back).file == written.file);
    }

    static void anObjectThatMovesHasKeys() {
        for (Document document : {openedScene(), Written(openedScene()).back}) {
            QCOMPARE(longestFlipbook(document), 2);
            // The second model's voxel is its centre, which is then at (4, 2, 3) in the file.
            document = documentAt(document, *document.clips.at(0), 0.2);
            document.layers.pop_back();
            QVERIFY(merged(document).bounds() == Box::spanning({4, 3, -3}, {4, 3, -3}));
        }
    }

    static void flipbooksKeepTheirOwnLengths() {
        Document document;
        for (const int length : {2, 5}) {
            GroupContent frames{.flipbook = true};
            for (int i = 0; i < length; ++i) {
                frames.children.emplace_back(Layer{document.takeLayerId(), "", VolumeContent{lopsided()}});
            }
            document.layers.emplace_back(Layer{document.takeLayerId(), "", frames});
        }
        QCOMPARE(Written(document).back.layers[0]->asGroup()->children.back()->frameMilliseconds, 100);
    }

    static void tooManyColoursAreReducedWell() {
        Document document =
            Document::withVolume(filled(gradient(16, 1), Box::spanning(Int3(-1), Int3(-1)), {2, {9, 9, 9}}));
        Palette palette = *document.palette;
        palette.entries[2].surface.emission = 1;
        document.palette = Shared(palette);
        const Written written(document);
        QVERIFY(written.losses == Warnings{"reduced 4,097 colours to 255"});
        const Volume before = merged(document);
        const Volume after = merged(written.back);
        QCOMPARE(written.back.palette->entries[after.at(Int3(-1)).material()].surface.emission, 1.0F);
        // Against the even cube of 6 x 7 x 6 colours.
        double ours = 0;
        double even = 0;
        forEachCell({Int3(0), Int3(16)}, [&](Int3 cell) {
            const Real3 steps(5, 6, 5);
            const glm::vec<3, std::uint8_t> rounded(glm::round(Real3(cell) / 15.0 * steps) / steps * 255.0);
            ours += glm::distance(toOklab(before.at(cell).colour()), toOklab(after.at(cell).colour()));
            even +=
                glm::distance(toOklab(before.at(cell).colour()), toOklab({rounded.r, rounded.g, rounded.b}));
        });
        QVERIFY2(ours < 0.8 * even, qPrintable(QString::number(ours / even)));
    }

    static void aLargeModelIsSplitIntoPartsThatFit() {
        const Volume sparse =
            filled(lopsided(), {{-300, 700, 1}, {300, 701, 2}}, Palette::standard().voxel(5));
        const Written written(Document::withVolume(sparse));
        QCOMPARE(written.scene.models.size(), 4U);
        QVERIFY(merged(written.back).bounds() == sparse.bounds() && merged(written.back).solidCount() == 607);
        const TemporaryFolder folder;
        QVERIFY(failsWith(
            save(Document::withVolume(filled({}, {Int3(0), Int3(1024)}, red)), folder / "a.vox"), "2 GiB"));
    }

    static void whatFramesCannotKeepIsSaid() {
        Document document = everythingDocument();
        document.changeLayer(LayerId{6}, [](Layer& frame) { frame.voxelSize = defaultVoxelSize; });
        const std::string losses = joinText(Written(document).losses, "; ");
        for (const char* loss :
             {"left 1 hidden frame empty", "left out the speed", "colours to 255", "metal and glass of"}) {
            QVERIFY2(losses.find(loss) != std::string::npos, losses.c_str());
        }
    }
};

TUFF_TEST_CASE(MagicaWriterTest)
#include "magica_writer_test.moc"
