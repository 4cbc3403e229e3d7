#include "engine/image/decoder_module.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QBuffer>
#include <QImage>
#include <QTest>
#include <QtEndian>
#include <zlib.h>

using namespace tuff;
using namespace tuff::test;

namespace {

Result<Picture> decoded(ByteView file) {
    return decodePicture(file, decodeWithModule, Progress());
}

bool failsWhereverCut(const Bytes& file, std::size_t spare = 0) {
    for (std::size_t size = 0; size + spare < file.size(); ++size) {
        if (decoded(ByteView(file).first(size))) {
            return false;
        }
    }
    return true;
}

/// One row of two pixels, put together by hand.
Bytes pngOf(int colourType, int bits, const Bytes& row, const Bytes& palette = {}, const Bytes& alphas = {},
            std::uint32_t width = 2) {
    Bytes file{0x89, 'P', 'N', 'G', 13, 10, 26, 10};
    const auto chunk = [&](std::string_view tag, ByteView content) {
        appendValue(file, qToBigEndian(static_cast<std::uint32_t>(content.size())));
        const std::size_t start = file.size();
        appendBytes(file, bytesOf(tag));
        appendBytes(file, content);
        appendValue(file,
                    qToBigEndian(static_cast<std::uint32_t>(crc32_z(0, &file[start], file.size() - start))));
    };
    Bytes header;
    appendValue(header, std::array{qToBigEndian(width), qToBigEndian(width / 2)});
    appendBytes(header,
                Bytes{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(colourType), 0, 0, 0});
    chunk("IHDR", header);
    for (const auto& [tag, content] : {std::pair("PLTE", palette), {"tRNS", alphas}}) {
        if (!content.empty()) {
            chunk(tag, content);
        }
    }
    chunk("IDAT",
          bytesOf(qCompress(QByteArray(1, 0) + QByteArray(textOf(row).data(), std::ssize(row))).mid(4)));
    chunk("IEND", {});
    return file;
}

} // namespace

class PictureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void pngsOfEveryTypeAndDepth() {
        const Pixel black{};
        const Pixel white{{255, 255, 255}};
        const Bytes palette{1, 2, 3, 200, 100, 50};
        const std::vector<std::pair<Bytes, std::vector<Pixel>>> cases{
            {pngOf(0, 1, {0x40}), {black, white}},
            {pngOf(0, 2, {0x70}), {{{85, 85, 85}}, white}},
            {pngOf(0, 4, {0x0F}, {}, {0, 15}), {black, {{255, 255, 255}, 0}}},
            {pngOf(0, 8, {0, 9}), {black, {{9, 9, 9}}}},
            {pngOf(0, 16, {9, 9, 255, 255}), {{{9, 9, 9}}, white}},
            {pngOf(2, 8, {1, 2, 3, 4, 5, 6}, {}, {0, 4, 0, 5, 0, 6}), {{{1, 2, 3}}, {{4, 5, 6}, 0}}},
            {pngOf(2, 16, {1, 1, 2, 2, 3, 3, 0, 0, 0, 0, 0, 0}), {{{1, 2, 3}}, black}},
            {pngOf(3, 1, {0x40}, palette), {{{1, 2, 3}}, {{200, 100, 50}}}},
            {pngOf(3, 2, {0x40}, palette), {{{200, 100, 50}}, {{1, 2, 3}}}},
            {pngOf(3, 4, {0x01}, palette, {7}), {{{1, 2, 3}, 7}, {{200, 100, 50}}}},
            {pngOf(3, 8, {1, 1}, palette), {{{200, 100, 50}}, {{200, 100, 50}}}},
            {pngOf(4, 8, {9, 17, 0, 255}), {{{9, 9, 9}, 17}, black}},
            {pngOf(4, 16, {9, 9, 17, 17, 0, 0, 255, 255}), {{{9, 9, 9}, 17}, black}},
            {pngOf(6, 8, {1, 2, 3, 4, 0, 0, 0, 255}), {{{1, 2, 3}, 4}, black}},
            {pngOf(6, 16, {1, 1, 2, 2, 3, 3, 4, 4, 0, 0, 0, 0, 0, 0, 255, 255}), {{{1, 2, 3}, 4}, black}}};
        for (const auto& [file, pixels] : cases) {
            QVERIFY(decoded(file).value().frames[0].image.pixels == pixels);
            QVERIFY(failsWhereverCut(file, 16));
        }
        QCOMPARE(decoded(pngOf(0, 16, {1, 2, 255, 254}))->fineBrightness,
                 (std::vector<std::uint16_t>{258, 65'534}));
        QVERIFY(failsWith(decoded(pngOf(0, 8, {0}, {}, {}, 60'000)), "60000 × 30000"));
    }

    static void filesThatQtWrote() {
        const Image image = imageOf(16, 16, [](int, int y) { return Pixel{(y < 8 ? red : green).colour()}; });
        const QImage original(reinterpret_cast<const uchar*>(image.pixels.data()), 16, 16,
                              QImage::Format_RGBA8888);
        for (const auto& [type, tolerance] : {std::pair("bmp", 0), {"webp", 0}, {"jpeg", 6}}) {
            QBuffer buffer;
            QVERIFY2(original.save(&buffer, type, 100), type);
            const Bytes file(buffer.data().begin(), buffer.data().end());
            const Image read = decoded(file).value().frames[0].image;
            QVERIFY2(std::abs(read.at(3, 1).colour.r - 200) <= tolerance &&
                         std::abs(read.at(3, 14).colour.g - 200) <= tolerance,
                     type);
            QVERIFY2(failsWhereverCut(file), type);
        }
    }

    static void anAnimatedGif() {
        // 2 x 1, with red and transparent; the second frame swaps them.
        Bytes file{'G', 'I', 'F', '8', '9', 'a', 2, 0, 1, 0, 0x80, 1, 0, 200, 30, 30, 0, 0, 0};
        appendBytes(file,
                    Bytes{0x21, 0xF9, 4, 9, 7, 0, 1, 0, ',', 0, 0, 0, 0, 2, 0, 1, 0, 0, 2, 2, 0x44, 0x0A, 0});
        const Bytes first = file;
        appendBytes(file, Bytes{0x21, 0xF9, 4, 9, 25, 0, 1, 0, ',',  0,    0, 0,
                                0,    2,    0, 1, 0,  0, 2, 2, 0x0C, 0x0A, 0, ';'});
        const Picture picture = decoded(file).value();
        QCOMPARE(picture.frames.size(), 2U);
        QVERIFY(picture.frames[0].milliseconds == 70 && picture.frames[1].milliseconds == 250);
        QVERIFY(picture.frames[0].image.at(0, 0) == Pixel{red.colour()} &&
                picture.frames[0].image.at(1, 0).alpha == 0);
        QVERIFY(picture.frames[1].image.at(1, 0) == Pixel{red.colour()} &&
                picture.frames[1].image.at(0, 0).alpha == 0);
        QVERIFY(failsWhereverCut(first));
        Bytes huge = file;
        huge[7] = huge[9] = 30;
        QVERIFY(failsWith(decoded(huge), "7682 × 7681 with 2 frames"));
        QVERIFY(!decoded(ByteView(file).first(file.size() - 3)));
    }

    static void tgasOfEveryKindAndCorner() {
        const auto tga = [](std::uint8_t kind, std::uint8_t bits, std::uint8_t descriptor,
                            const Bytes& rest) {
            const auto map = static_cast<std::uint8_t>(kind % 8 == 1);
            Bytes file{0, map, kind, 0, 0, 3, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor};
            appendBytes(file, rest);
            return file;
        };
        const Bytes map{30, 30, 200, 30, 200, 30, 0, 0, 0};
        const auto indexed = [&](std::uint8_t descriptor) {
            Bytes file = tga(1, 8, descriptor, map);
            appendBytes(file, Bytes{0, 1, 2, 2});
            return file;
        };
        for (const auto& [file, rows] : std::vector<std::pair<Bytes, const char*>>{
                 {indexed(0x00), "kk rg"},
                 {indexed(0x10), "kk gr"},
                 {indexed(0x20), "rg kk"},
                 {indexed(0x30), "gr kk"},
                 {tga(10, 32, 0x28, {0x82, 30, 30, 200, 255, 0, 0, 0, 0, 0}), "rr r."},
                 {tga(10, 32, 0x20, {0x83, 200, 30, 30, 0}), "bb bb"},
                 {tga(2, 16, 0x20, {0, 0, 255, 127, 0, 0, 0, 0}), "kw kk"},
                 {tga(2, 16, 0x21, {0, 128, 255, 255, 0, 0, 0, 128}), "kw .k"},
                 {tga(11, 8, 0x20, {0x01, 255, 0, 0x81, 255}), "wk ww"}}) {
            QVERIFY2(decoded(file).value().frames[0].image == imageOf(rows), rows);
            QVERIFY2(failsWhereverCut(file), rows);
        }
    }

    static void bmpsOfSixteenAndThirtyTwoBits() {
        const auto bmp = [](std::int32_t height, std::uint32_t bits, const Bytes& rows) {
            Bytes file{'B', 'M'};
            appendValue(file, std::array<std::uint32_t, 13>{
                                  0, 0, 54, 40, 1, static_cast<std::uint32_t>(height), bits << 16 | 1});
            appendBytes(file, rows);
            return file;
        };
        for (const auto& [file, rows] : {std::pair(bmp(2, 32, {30, 30, 200, 255, 0, 0, 0, 0}), ". r"),
                                         {bmp(-2, 32, {30, 30, 200, 0, 0, 0, 0, 0}), "r k"},
                                         {bmp(2, 16, {255, 127, 0, 0, 0, 0, 0, 0}), "k w"}}) {
            QVERIFY2(decoded(file).value().frames[0].image == imageOf(rows), rows);
            QVERIFY(!decoded(ByteView(file).first(file.size() - 1)));
        }
    }

    static void aBmpWhoseHeaderEndsWithItsMasks() {
        Bytes file{'B', 'M'};
        appendValue(file, std::array<std::uint32_t, 13>{0, 0, 70, 56, 2, 1, 32 << 16 | 1, 3});
        appendValue(file, std::array<std::uint32_t, 4>{0xFF000000, 0xFF0000, 0xFF00, 0xFF});
        appendBytes(file, Bytes{255, 30, 30, 200, 0, 0, 0, 0});
        QVERIFY(decoded(file).value().frames[0].image == imageOf("r."));
    }

    static void otherFilesAreNamed() {
        QVERIFY(failsWith(decoded(bytesOf(std::string_view("ASEF and so on, for a while"))), "Adobe swatch"));
        QVERIFY(
            failsWith(decoded(bytesOf(std::string_view("Dear reader, this is a letter"))), "not a picture"));
    }
};

TUFF_TEST_CASE(PictureTest)
#include "picture_test.moc"
