#include "engine/formats/palette/palette_file.hpp"
#include "engine/image/image.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QBuffer>
#include <QDataStream>
#include <QImage>
#include <QTest>
#include <QTransform>

using namespace tuff;
using namespace tuff::test;

class PaletteFileTest : public QObject {
    Q_OBJECT

    using Entries = std::vector<PaletteEntry>;
    static inline const Entries two{{"", {255, 136, 0}}, {"", {1, 2, 171}}};

    static Result<Entries> read(std::string_view text) { return parsePalette(bytesOf(text)); }

    static QByteArray bigEndian(const std::function<void(QDataStream&)>& write) {
        QByteArray bytes;
        QDataStream out(&bytes, QIODevice::WriteOnly);
        out.setFloatingPointPrecision(QDataStream::SinglePrecision);
        write(out);
        return bytes;
    }

    template <class Length>
    static void writeName(QDataStream& out, const QString& name) {
        out << static_cast<Length>(name.size() + 1);
        for (const QChar unit : name) {
            out << unit;
        }
        out << QChar();
    }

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

    static void aStripKeepsEveryCellsPlace() {
        const Entries cells{{"", {9, 9, 9}}, two[0], two[0], {"", {0, 0, 0}}, two[1], two[0]};
        QImage strip(256, 1, QImage::Format_ARGB32);
        strip.fill(0);
        for (int i = 0; i < std::ssize(cells); ++i) {
            const Rgb colour = cells[i].colour;
            strip.setPixel(i, 0, qRgba(colour.r, colour.g, colour.b, i % 3 == 0 ? 0 : 255));
        }
        const auto parsed = [](const QImage& image) {
            QBuffer file;
            image.save(&file, "PNG");
            return parsePalette(bytesOf(file.data()));
        };
        QVERIFY(parsed(strip) == cells);
        QVERIFY(parsed(strip.transformed(QTransform().rotate(90))) == cells);
        QImage enlarged(48, 8, QImage::Format_ARGB32);
        for (int i = 0; i < 48 * 8; ++i) {
            enlarged.setPixel(i / 8, i % 8, strip.pixel(i / 64, 0));
        }
        QVERIFY(parsed(enlarged) == cells);
        enlarged.setPixel(47, 7, qRgb(1, 2, 171));
        QVERIFY(parsed(enlarged) == two);
    }

    static void paintNetHasAlphaFirst() {
        QVERIFY(read("; Paint.NET Palette File\r\n; Colors: 2\r\nFFFF8800 ; orange\r\n800102ab\r\n") == two);
        QVERIFY(parsePalette(bytesOf(std::string("FFFF8800\nFF0102AB")), ".txt") == two);
        QVERIFY(failsWith(parsePalette(bytesOf(std::string("FF8800FF\n0102ABFF")), ".txt"), "first or last"));
        QVERIFY(failsWith(read(";paint.net\nFFFF880"), "line 2"));
    }

    static void swatchExchangeInEveryModel() {
        const auto block = [](int type, const auto& write) -> QByteArray {
            const QByteArray content = bigEndian(write);
            return bigEndian([&](QDataStream& out) { out << quint16(type) << quint32(content.size()); }) +
                   content;
        };
        const auto swatch = [&](const QString& name, const char* model, const std::vector<float>& values) {
            return block(1, [&](QDataStream& out) {
                writeName<quint16>(out, name);
                out.writeRawData(model, 4);
                std::ranges::for_each(values, [&](float value) { out << value; });
                out << quint16(2);
            });
        };
        const auto fileOf = [](char blocks, const QByteArray& content) -> QByteArray {
            return QByteArray("ASEF\0\1\0\0\0\0\0", 11) + blocks + content;
        };
        // The Lab values are those of sRGB's red.
        const QByteArray file =
            fileOf(6, block(0xC001, [](QDataStream& out) { writeName<quint16>(out, "Group"); }) +
                          swatch("Café \U0001F3A8", "RGB ", {1, 0.2F, 0}) +
                          swatch("", "CMYK", {0, 1, 0.75, 0.2F}) + block(0xC002, [](QDataStream&) {}) +
                          swatch("Red", "LAB ", {0.5429F, 80.8F, 69.89F}) + swatch("", "Gray", {0.4F}));
        QVERIFY(parsePalette(bytesOf(file)) == (Entries{{"Café \U0001F3A8", {255, 51, 0}},
                                                        {"", {204, 0, 51}},
                                                        {"Red", {255, 0, 0}},
                                                        {"", {102, 102, 102}}}));
        for (qsizetype size = 12; size < file.size(); ++size) {
            QVERIFY(failsWith(parsePalette(bytesOf(file).first(size)), "cut short"));
        }
        QVERIFY(failsWith(parsePalette(bytesOf(fileOf(1, swatch("", "RGB ", {0, NAN, 0})))),
                          "colour 1 is damaged"));
        QVERIFY(failsWith(parsePalette(bytesOf(fileOf(1, swatch("", "XYZ ", {0, 0, 0})))),
                          "colour 1 is not RGB"));
        QCOMPARE(parsePalette(bytesOf(fileOf(1, swatch(QChar(0xD800), "Gray", {0}))))->front().name,
                 "\uFFFD");
    }

    static void photoshopSwatchesInEverySpace() {
        using Colours = std::vector<std::array<quint16, 5>>;
        const auto list = [](quint16 version, const Colours& colours) {
            return bigEndian([&](QDataStream& out) {
                out << version << quint16(colours.size());
                for (const auto& colour : colours) {
                    std::ranges::for_each(colour, [&](quint16 value) { out << value; });
                    if (version == 2) {
                        writeName<quint32>(out, "Ж");
                    }
                }
            });
        };
        // The Lab values are those of sRGB's blue.
        const Colours colours{{0, 0xFFFF, 0x8888, 0},           {0, 0xFF00, 0x8800, 0},
                              {1, 21'845, 0xFFFF, 0xCCCC},      {2, 0xFFFF, 0, 0x3333, 0xFFFF},
                              {7, 2957, 6829, 65'536 - 11'203}, {8, 2000},
                              {9, 10'000, 0, 0, 6000}};
        Entries wanted{two[0],
                       two[0],
                       {"", {0, 204, 0}},
                       {"", {255, 0, 51}},
                       {"", {0, 0, 255}},
                       {"", {204, 204, 204}},
                       {"", {0, 102, 102}}};
        QVERIFY(parsePalette(bytesOf(list(1, colours))) == wanted);
        std::ranges::for_each(wanted, [](PaletteEntry& entry) { entry.name = "Ж"; });
        QVERIFY(parsePalette(bytesOf(list(2, colours))) == wanted);
        const QByteArray both = list(1, colours) + list(2, colours);
        QVERIFY(parsePalette(bytesOf(both)) == wanted);
        QVERIFY(failsWith(parsePalette(bytesOf(both.chopped(1))), "cut short"));
        QVERIFY(failsWith(parsePalette(bytesOf(list(1, {{0}, {3}}))), "colour 2 comes from a colour book"));
    }

    static void colourTables() {
        Bytes table{63, 16, 0, 1, 2, 3};
        table.resize(768);
        QCOMPARE(parsePalette(table, ".act")->size(), 256U);
        QVERIFY(parsePalette(table, ".act")->front().colour == (Rgb{63, 16, 0}));
        QVERIFY(parsePalette(table, ".pal")->front().colour == (Rgb{255, 65, 0}));
        table.back() = 64;
        QVERIFY(parsePalette(table, ".pal")->front().colour == (Rgb{63, 16, 0}));
        appendBytes(table, Bytes{0, 2, 255, 255});
        QVERIFY(parsePalette(table) == (Entries{{"", {63, 16, 0}}, {"", {1, 2, 3}}}));
        table.pop_back();
        QVERIFY(failsWith(parsePalette(table, ".act"), "771 bytes"));
        QVERIFY(failsWith(parsePalette(table, ".pal"), "not a palette that can be read"));
        QVERIFY(parsePalette(Bytes(768, 200), ".pal")->back().colour == (Rgb{200, 200, 200}));

        using namespace std::string_view_literals;
        const auto riff = "RIFF\x22\0\0\0PAL note\1\0\0\0x\0data\x0C\0\0\0\0\3\2\0\xFF\x88\0\0\1\2\xAB\0"sv;
        QVERIFY(read(riff) == two);
        QVERIFY(failsWith(read(riff.substr(0, riff.size() - 2)), "cut short"));
    }

    static void textOfATablesSizeIsStillText() {
        std::string text = QByteArray("ff8800\r\n").repeated(96).toStdString();
        QVERIFY(read(text) == Entries(96, two[0]));
        text[8] = 'x';
        QVERIFY(failsWith(parsePalette(bytesOf(text), ".pal"), "line 2"));
    }

    static void aSpriteGivesItsPaletteAndNotItsPixels() {
        QVERIFY(paletteIn(sourceFile("tests/fuzz/inputs/palettes/valid.aseprite")) ==
                (Entries{two[0], two[1], two[0]}));
        QVERIFY(failsWith(read("GIF89a and so on"), "save it as PNG"));
    }

    static void aModelIsRecognisedUnderAnyName() {
        const TemporaryFolder folder;
        QVERIFY(save(everythingDocument(), folder / "a.tuff"));
        const std::string file = readText(folder / "a.tuff");
        for (const char* name : {"a.tuff.bak", "a", "a.pal"}) {
            writeText(folder / name, file);
            QVERIFY2(paletteIn(folder / name) == everythingDocument().palette->listed(), name);
        }
        writeText(folder / "a.tuff.bak", file.substr(0, 768));
        QVERIFY(failsWith(paletteIn(folder / "a.tuff.bak"), "a.tuff.bak: the file is cut short"));
    }

    static void adobesAseIsToldFromAsepritesByContent() {
        const TemporaryFolder folder;
        writeText(folder / "swatches.ase", readText(sourceFile("tests/fuzz/inputs/palettes/valid.ase")));
        writeText(folder / "sprite.ase", readText(sourceFile("tests/fuzz/inputs/palettes/valid.aseprite")));
        QVERIFY(isPaletteFile(formats(), folder / "swatches.ase") && isPaletteFile(formats(), "a.GPL"));
        QVERIFY(!isPaletteFile(formats(), folder / "sprite.ase") && !isPaletteFile(formats(), "a.png"));
    }

    static void namesThatAreNotUtf8GiveAWarning() {
        const TemporaryFolder folder;
        writeText(folder / "a.gpl", "GIMP Palette\n1 2 3 Caf\xE9\n4 5 6 Café\n");
        Progress progress;
        QCOMPARE(loadPalette(formats(), folder / "a.gpl", progress)->warnings,
                 Warnings{"put \uFFFD for the letters of 1 name that are not in UTF-8"});
    }

    static void everyKindIsWrittenAndComesBack() {
        const TemporaryFolder folder;
        for (const char* name : {"a.GPL", "a.hex", "a.pal", "a.png"}) {
            QVERIFY(savePalette(two, folder / name) == Warnings());
            QVERIFY(paletteIn(folder / name) == two);
        }
        QCOMPARE(readText(folder / "a.GPL"),
                 "GIMP Palette\nName: a\n#\n255 136   0\tUntitled\n  1   2 171\tUntitled\n");
        QCOMPARE(QImage(qtPathOf(folder / "a.png")).pixel(1, 0), qRgb(1, 2, 171));
        QCOMPARE(savePalette({{"Named", {}, {.emission = 1}}}, folder / "b.hex")->size(), 2U);
    }

    static void theShippedPalettesLoad() {
        int count = 0;
        for (const auto& file : std::filesystem::directory_iterator(sourceFile("resources/palettes"))) {
            QVERIFY(paletteIn(file.path()).value().size() >= 15);
            ++count;
        }
        QVERIFY(count >= 3);
    }
};

TUFF_TEST_CASE(PaletteFileTest)
#include "palette_file_test.moc"
