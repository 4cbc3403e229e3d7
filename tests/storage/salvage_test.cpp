#include "engine/formats/native_format.hpp"
#include "engine/storage/container.hpp"
#include "engine/storage/document_file.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class SalvageTest : public QObject {
    Q_OBJECT

    static constexpr Box box{Int3(0), {32, 4, 4}};

    static Document threeLayers() {
        Document document;
        for (const unsigned number : {1U, 2U, 3U}) {
            Layer layer{document.takeLayerId(), fmt::format("L{}", number),
                        VolumeContent{noise(box, number)}};
            layer.attachments["source"].bytes = Shared(Bytes(9, static_cast<std::uint8_t>(number)));
            document.layers.emplace_back(layer);
        }
        return document;
    }

    static Bytes encoded(const Document& document) {
        Progress progress;
        return encodeDocument(document, progress).value();
    }

    static Result<LoadedDocument> salvaged(ByteView file) {
        Progress progress;
        return salvageDocument(formats(), Source("a.tuff", file), progress);
    }

    /// How many layers kept their voxels, or -1 if anything is wrong or a loss is not told.
    static int intactLayers(const LoadedDocument& found, const Document& original) {
        const std::string told = joinText(found.warnings, "\n");
        int intact = 0;
        for (const Shared<Layer>& was : original.layers) {
            const Layer& now = *found.document.find(was->id);
            const bool whole = now.content == was->content;
            const bool named = told.find('"' + was->name + '"') != std::string::npos;
            if (now.name != was->name + (whole ? "" : " (damaged)") || named == (now == *was) ||
                (!now.attachments.empty() && now.attachments != was->attachments)) {
                return -1;
            }
            intact += whole ? 1 : 0;
        }
        return intact;
    }

private Q_SLOTS:
    static void oneDamagedByteCostsAtMostOneLayerAndIsTold() {
        const Document original = threeLayers();
        Bytes file = encoded(original);
        int losses = 0;
        for (std::size_t place = 0; place < file.size(); place += place < 16 ? 1 : 3) {
            // The version becomes 0, since one more would be that of a newer Tuff.
            const std::uint8_t damage = place == native::magic.size() ? file[place] : std::uint8_t{1};
            file[place] ^= damage;
            const Result<LoadedDocument> found = salvaged(file);
            QVERIFY2(found && intactLayers(*found, original) >= 2, qPrintable(QString::number(place)));
            losses += found->document == original ? 0 : 1;
            file[place] ^= damage;
        }
        QVERIFY(losses > 100);
    }

    static void aFileCutShortKeepsItsFirstLayers() {
        const Document original = threeLayers();
        const Bytes file = encoded(original);
        std::vector<int> counts;
        for (std::size_t size = 0; size < file.size(); size += 5) {
            const Result<LoadedDocument> found = salvaged(ByteView(file).first(size));
            QVERIFY(found || failsWith(found, "a.tuff: "));
            QVERIFY(!found || !merged(found->document).empty());
            counts.push_back(found ? intactLayers(*found, original) : 0);
        }
        counts.erase(std::ranges::unique(counts).begin(), counts.end());
        QCOMPARE(counts, (std::vector{0, 1, 2, 3}));
    }

    static void aLargeLayerKeepsTheRestOfItsVoxels() {
        const Box wide{Int3(0), {16 * 30, 2, 16 * 30}};
        const Volume original = noise(wide);
        Bytes file = encoded(Document::withVolume(original, "Land"));
        file.erase(file.begin() + std::ssize(file) / 2, file.begin() + std::ssize(file) / 2 + 100);
        const LoadedDocument found = salvaged(file).value();
        QCOMPARE(found.warnings, Warnings{"lost some voxels of \"Land\""});
        const Volume left = volumeIn(found.document);
        QCOMPARE(left.solidCount(), original.solidCount() - 256 * 16 * 16 * 2);
        QVERIFY(PlainGrid(wide)
                    .mapped([&](Int3 cell) { return left.at(cell).solid() ? original.at(cell) : Voxel(); })
                    .matches(left));
    }

    static void groupsLinksAndThePaletteSurvive() {
        Bytes file = encoded(everythingDocument());
        std::fill_n(file.begin(), 512, 0);
        const LoadedDocument found = salvaged(file).value();
        QVERIFY(found.document == everythingDocument() && found.warnings.empty());
    }

    static void aNewerFileAndOtherFilesAreNotSalvaged() {
        Bytes file = encoded(threeLayers());
        file[native::magic.size()] = native::formatVersion + 1;
        QVERIFY(failsWith(salvaged(file), "a newer Tuff wrote the file"));
        QVERIFY(failsWith(salvaged(Bytes(5000, 'x')), "nothing can be salvaged"));
    }
};

TUFF_TEST_CASE(SalvageTest)
#include "salvage_test.moc"
