#include "engine/core/parallel.hpp"
#include "engine/formats/native_format.hpp"
#include "engine/storage/container.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/posed_documents.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

class NativeTest : public QObject {
    Q_OBJECT

    static Bytes saved(const Document& document) {
        const TemporaryFolder folder;
        return save(document, folder / "a.tuff") == Warnings() ? readFile(folder / "a.tuff").value()
                                                               : Bytes();
    }

    /// Rebuilds a file, with right checksums, after `change` has seen each section's content.
    static Bytes repacked(const Bytes& file, const std::function<void(std::string_view, Bytes&)>& change,
                          const Bytes& extra = {}) {
        Bytes result = native::fileHeader();
        const std::vector<native::Section> sections = native::listSections(file).value();
        for (const native::Section& section : sections) {
            Bytes content = section.unpack().value();
            change(section.tag, content);
            appendBytes(result, native::packSection(section.tag, content).value());
        }
        appendBytes(result, extra);
        appendBytes(result, native::packSection(native::endTag, {}).value());
        return result;
    }

private Q_SLOTS:
    static void theWholeDocumentIsKept() {
        const Document loaded = parse("a.tuff", saved(everythingDocument())).value();
        QVERIFY(loaded == everythingDocument());
        QCOMPARE(loaded.nextLayerId, 12U);
    }

    static void version1StillOpens() {
        QVERIFY(load(sourceFile("tests/storage/files/version-1.tuff")) == everythingDocument());
        QVERIFY(load(sourceFile("tests/storage/files/version-1-planes.tuff")) == everythingDocument());
    }

    static void version2StillOpensAndKeepsEveryBit() {
        QVERIFY(load(sourceFile("tests/storage/files/version-2.tuff")) == posedEverythingDocument());
        const Bytes file = saved(posedEverythingDocument());
        QVERIFY(parse("a.tuff", file) == posedEverythingDocument());
        Progress progress;
        QVERIFY(salvageDocument(formats(), Source("a.tuff", ByteView(file).first(file.size() - 9)), progress)
                    ->document == posedEverythingDocument());
    }

    static void storedClipsOpenWholeAndBadOnesAreRefused() {
        const Track track{
            {{Channel::Rotation,
              {{0, {0, 90, 0}, Interpolation::Bezier, Slopes{{1, 2, 3}, {4, 5, 6}}}, {0.5, {0, 0, 7}}}},
             {Channel::Visible, {{0.25, Real3(0), Interpolation::Step}}}}};
        const Clip clip{"wave", 2, 24, Looping::PingPong, {{LayerId{1}, track}}, {{1, "step"}}};
        const Path path = sourceFile("tests/storage/files/clips-2.tuff");
        QVERIFY(load(path).value().clips == ClipList{Shared(clip)});
        const std::vector<std::pair<std::string, std::string>> faults{
            {"\"layer\":1}", "\"layer\":7}"},
            {"\"length\":2.0", "\"length\":0"},
            {"\"frame_rate\":24", "\"frame_rate\":0"},
            {"[0.5,[0.0,0.0,7.0]", "[0.0,[0.0,0.0,7.0]"},
            {"0.0,7.0]", "0.0,1e99]"},
            {"ping-pong", "twice"},
            {"[0.25,0.0,", "[0.25,0.5,"},
            {"\"wave\"", "\"\""}};
        for (const auto& fault : faults) {
            const Bytes file = repacked(readFile(path).value(), [&](std::string_view tag, Bytes& content) {
                if (std::string text(textOf(content)); tag == native::manifestTag) {
                    text.replace(text.find(fault.first), fault.first.size(), fault.second);
                    content.assign(text.begin(), text.end());
                }
            });
            QVERIFY2(!parse("a.tuff", file), fault.second.c_str());
        }
    }

    static void hostilePosesAreRefused() {
        const Bytes file = saved(withPose(Document::withVolume(lopsided()), {.scale = {1, 2, 3}}));
        const auto withScale = [&](std::string_view scale) {
            return parse("a.tuff", repacked(file, [&](std::string_view tag, Bytes& content) {
                             constexpr std::string_view stored = "[1.0,2.0,3.0]";
                             if (std::string text(textOf(content)); tag == native::manifestTag) {
                                 text.replace(text.find(stored), stored.size(), scale);
                                 content.assign(text.begin(), text.end());
                             }
                         }));
        };
        QVERIFY(withScale("[3,2,1]"));
        for (const char* scale :
             {"[0,1,1]", "[-1,1,1]", "[1e308,1,1]", "[1e999,1,1]", "[null,1,1]", "[1,1]", "7"}) {
            QVERIFY2(!withScale(scale), scale);
        }
    }

    static void sharedChunksAreStoredOnce() {
        Document document = Document::withVolume(noise({Int3(0), Int3(48)}));
        const std::size_t once = saved(document).size();
        for (int copy = 0; copy < 20; ++copy) {
            document.layers.emplace_back(Layer{document.takeLayerId(), "Copy", document.layers[0]->content});
        }
        QVERIFY(once > 30'000);
        QVERIFY(saved(document).size() < once + 1000);
    }

    static void bytesDoNotDependOnThreads() {
        const Document document = Document::withVolume(noise({Int3(0), {160, 16, 480}}));
        const Bytes many = saved(document);
        setThreadLimit(1);
        QVERIFY(saved(document) == many);
        setThreadLimit(0);
        QVERIFY(parse("a.tuff", many) == document);
    }

    static void everyTruncationAndEveryChangedByteIsAnError() {
        Bytes file = saved(everythingDocument());
        QVERIFY(file.size() > 1000);
        for (std::size_t i = 0; i < file.size(); ++i) {
            QVERIFY(failsWith(parse("a.tuff", ByteView(file).first(i)), "a.tuff: "));
            file[i] ^= 0x10;
            QVERIFY(!parse("a.tuff", file));
            file[i] ^= 0x10;
        }
    }

    static void nonsenseBehindRightChecksumsIsRefusedOrValid() {
        const Bytes fresh = saved(everythingDocument());
        const Bytes stored = readFile(sourceFile("tests/storage/files/version-1.tuff")).value();
        std::mt19937 random(2);
        int refused = 0;
        for (int round = 0; round < 800; ++round) {
            const std::string_view target = std::array{"CELL", "CELL", "TREE", "DOCU"}[round % 4];
            const Bytes& file = round % 4 == 1 ? stored : fresh;
            const Result<Document> result =
                parse("a.tuff", repacked(file, [&](std::string_view tag, Bytes& content) {
                          if (tag == target) {
                              content[random() % std::min<std::size_t>(content.size(), 1600)] =
                                  static_cast<std::uint8_t>(tag == "DOCU" ? '0' + random() % 10 : random());
                          }
                      }));
            refused += result ? 0 : 1;
            QVERIFY(!result || parse("b.tuff", saved(*result)) == *result);
        }
        QVERIFY(refused > 267);
    }

    static void laterAdditionsAreSkippedOnlyIfOptional() {
        Bytes file = saved(everythingDocument());
        const auto with = [&](bool required) {
            return repacked(
                file, [](std::string_view, Bytes&) {},
                native::packSection("NEWS", Bytes{1, 2}, required).value());
        };
        QVERIFY(parse("a.tuff", with(false)) == everythingDocument());
        QVERIFY(failsWith(parse("a.tuff", with(true)), "newer Tuff"));
        file[native::magic.size()] = native::formatVersion + 1;
        QVERIFY(failsWith(parse("a.tuff", file), "newer Tuff"));
    }

    static void voxelsInAnUnknownSectionAreNeverSilentlyMissing() {
        Document document = Document::withVolume(noise({Int3(0), Int3(16)}));
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Second", VolumeContent{noise({Int3(0), Int3(8)})}});
        const Bytes whole = saved(document);
        std::vector<native::Section> sections = native::listSections(whole).value();
        std::ranges::find(sections.rbegin(), sections.rend(), native::chunkTag, &native::Section::tag)->tag =
            "CHNK";
        Bytes file = native::fileHeader();
        for (const native::Section& section : sections) {
            appendBytes(file, native::packSection(section.tag, section.unpack().value()).value());
        }
        appendBytes(file, native::packSection(native::endTag, {}).value());

        QVERIFY(failsWith(parse("a.tuff", file), "a part (\"CHNK\") that this Tuff cannot read"));
        Progress progress;
        const LoadedDocument rest = salvageDocument(formats(), Source("a.tuff", file), progress).value();
        QCOMPARE(rest.warnings, (Warnings{"lost a part (\"CHNK\") that this Tuff cannot read",
                                          "lost all voxels of \"Second\""}));
        QVERIFY(*rest.document.layers[0] == *document.layers[0]);
    }

    static void aCancelledSaveLeavesTheOldFile() {
        const TemporaryFolder folder;
        writeText(folder / "a.tuff", "old");
        Progress progress;
        progress.cancel();
        QVERIFY(!saveDocument(everythingDocument(), {folder / "a.tuff", formats().find("tuff")}, progress));
        QCOMPARE(readText(folder / "a.tuff"), "old");
        QCOMPARE(folder.names().size(), 1U);
    }
};

TUFF_TEST_CASE(NativeTest)
#include "native_test.moc"
