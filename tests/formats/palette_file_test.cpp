#include "engine/formats/palette/palette_file.hpp"
#include "engine/image/image.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QBuffer>
#include <QImage>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

class PaletteFileTest : public QObject {
    Q_OBJECT

    using Entries = std::vector<PaletteEntry>;
    static inline const Entries two{{"", {255, 136, 0}}, {"", {1, 2, 171}}};

    static Result<Entries> read(std::string_view text) { return parsePalette(bytesOf(text)); }

private Q_SLOTS:
    static void textAsPeopleSaveIt() {
        for (const char* text :
             {"ff8800\n0102ab\n", "\xEF\xBB\xBF#FF8800\r\n\r\n  #0102AB", "; made by hand\r#f80\r0x0102ab\r",
              "ff8800, 0102ab",
              "GIMP Palette\nName: Two\nColumns: 4\n#\n255 136   0\tUntitled\n  1   2 171\n",
              "\xEF\xBB\xBFgimp palette\r\nChannels: RGBA\r\n# note\r\n255 136 0 255\r\n1\t2\t171\t128\r\n",
              "JASC-PAL\r\n0100\r\n2\r\n255 136 0\r\n1 2 171\r\n\r\n",
              "jasc-pal\n0100\n2\n255 136 0 255\n1 2 171 255"}) {
            QVERIFY2(read(text) == two, text);
        }
        QCOMPARE(read("GIMP Palette\n1 2 3  Caf\xE9 au lait \n")->front().name, "Caf\uFFFD au lait");
    }

    static void faultsNameTheirLine() {
        QVERIFY(failsWith(read("ff8800\r\n\r\nff88\r\n"), "line 3: \"ff88\""));
        QVERIFY(failsWith(read("ffff8800"), "alpha could be first or last"));
        QVERIFY(failsWith(read("255 136 100"), "line 1"));
        QVERIFY(failsWith(read("GIMP Palette\n1 2 300"), "line 2"));
        QVERIFY(failsWith(read("JASC-PAL\n0100\n3\n1 2 3\n"), "promises 3 colours, but there are 1"));
        QVERIFY(failsWith(read("\n"), "no colours"));
    }

    static void stripsOfAnyTypeAndScale() {
        QImage strip(16, 4, QImage::Format_ARGB32);
        strip.fill(Qt::transparent);
        for (int i = 0; i < 32; ++i) {
            strip.setPixel(i % 8, i / 8, i % 8 < 4 ? qRgb(255, 136, 0) : qRgb(1, 2, 171));
        }
        for (const QImage::Format format :
             {QImage::Format_ARGB32, QImage::Format_Indexed8, QImage::Format_RGBA64}) {
            QBuffer file;
            QVERIFY(
                strip.convertToFormat(format, {0, qRgb(1, 2, 171), qRgb(255, 136, 0)}).save(&file, "PNG"));
            QVERIFY(parsePalette(bytesOf(file.data())) == two);
            for (qsizetype size = 4; size < file.data().size() - 24; ++size) {
                QVERIFY(failsWith(parsePalette(bytesOf(file.data()).first(size)), "PNG cannot be read"));
            }
        }
    }

    static void everyKindIsWrittenAndComesBack() {
        const TemporaryFolder folder;
        for (const char* name : {"a.GPL", "a.hex", "a.pal", "a.png"}) {
            QVERIFY(savePalette(two, folder / name) == Warnings());
            QVERIFY(loadPalette(folder / name) == two);
        }
        QCOMPARE(readText(folder / "a.GPL"),
                 "GIMP Palette\nName: a\n#\n255 136   0\tUntitled\n  1   2 171\tUntitled\n");
        QCOMPARE(QImage((folder / "a.png").c_str()).pixel(1, 0), qRgb(1, 2, 171));
        QCOMPARE(savePalette({{"Named", {}, {.emission = 1}}}, folder / "b.hex")->size(), 2U);
    }

    static void theShippedPalettesLoad() {
        int count = 0;
        for (const auto& file : std::filesystem::directory_iterator(sourceFile("resources/palettes"))) {
            QVERIFY(loadPalette(file.path()).value().size() >= 15);
            ++count;
        }
        QVERIFY(count >= 3);
    }
};

TUFF_TEST_CASE(PaletteFileTest)
#include "palette_file_test.moc"
