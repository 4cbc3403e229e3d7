#include "engine/formats/read_back.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

class ReadBackTest : public QObject {
    Q_OBJECT

    static Document reopened(const Document& document, const std::string& extension) {
        const TemporaryFolder folder;
        TUFF_ASSERT(save(document, folder / ("a" + extension)));
        return load(folder / ("a" + extension)).value();
    }

    static std::string lostIn(const std::string& extension, const Document& document) {
        return joinText(whatIsMissing(document, reopened(document, extension), {}).value(), "; ");
    }

    static Document changed(Document document, const std::function<void(Layer&)>& change) {
        document.changeLayer(document.layers.front()->id, change);
        return document;
    }

    static Document withEntry(Document document, const PaletteEntry& entry) {
        Palette palette = *document.palette;
        palette.entries[77] = entry;
        document.palette = Shared(palette);
        return document;
    }

private Q_SLOTS:
    static void plainDrawingIsWholeInEveryFormat() {
        QCOMPARE(lostIn(".tuff", everythingDocument()), "");
        for (const char* extension : {".vox", ".qb", ".gox", ".kv6"}) {
            const Document opened = reopened(Document::withVolume(coloursOf(lopsided())), extension);
            QCOMPARE(lostIn(extension, opened), "");
            const Document grown = changed(opened, [](Layer& layer) {
                Volume& volume = std::get<VolumeContent>(layer.content).volume;
                const Voxel own = distinctVoxels(volume).front();
                volume = filled(volume, {Int3(-9), Int3(-7)}, own);
            });
            QCOMPARE(extension + lostIn(extension, grown), extension);
        }
    }

    static void whatIsLostIsNamed() {
        const Document vox = reopened(Document::withVolume(lopsided()), ".vox");
        QCOMPARE(lostIn(".vox", changed(vox, [](Layer& layer) { layer.pivot = {3, 5, 7}; })), "pivots");
        QCOMPARE(lostIn(".vox", changed(vox, [](Layer& layer) { layer.locked = true; })), "locks");
        QCOMPARE(lostIn(".vox", changed(vox, [](Layer& layer) { layer.attachments["sprite-base"]; })),
                 "the sprite data");
        QCOMPARE(lostIn(".vox", withEntry(vox, {.colour = {1, 2, 3}})), "");
        QCOMPARE(lostIn(".vox", withEntry(vox, {"Oak", {1, 2, 3}})), "the names of colours");

        const Document kv6 = reopened(Document::withVolume(lopsided()), ".kv6");
        QCOMPARE(lostIn(".kv6", withEntry(kv6, {.colour = {1, 2, 3}})), "the swatch #010203");
        QCOMPARE(lostIn(".kv6", changed(kv6, [](Layer& layer) { layer.name = "Gun"; })),
                 "the names of layers");
        QCOMPARE(lostIn(".kv6", changed(kv6, [](Layer& layer) { layer.pivot = {3, 5, 7}; })), "");
    }

    static void aChangedVoxelOrPlaceIsFound() {
        const Document document = Document::withVolume(lopsided());
        const auto missing = [&](const Volume& read) {
            return joinText(whatIsMissing(document, Document::withVolume(read), {}).value(), "; ");
        };
        QCOMPARE(missing(filled(lopsided(), {Int3(0), Int3(1)}, blue)), "every voxel's colour and material");
        QCOMPARE(missing(applied(lopsided(), "translate", {{"by", Int3(1, 0, 0)}})), "the model's place");
    }

    static void realFilesComeBackWhole() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED does not name a folder of samples");
        }
        int files = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedFolder() / "samples")) {
            const std::string extension = extensionOf(entry.path());
            Progress progress;
            const bool fit = std::set<std::string>{".vox", ".qb", ".gox", ".kv6"}.contains(extension) &&
                             entry.file_size() < 300'000;
            if (const auto read =
                    fit ? loadDocument(formats(), entry.path(), progress) : fail("another kind");
                read && isEditable(*read->format) && read->warnings.empty()) {
                QCOMPARE(entry.path().string() + lostIn(extension, read->document), entry.path().string());
                ++files;
            }
        }
        QVERIFY(files > 10);
    }
};

TUFF_TEST_CASE(ReadBackTest)
#include "read_back_test.moc"
