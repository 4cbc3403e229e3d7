#include "engine/image/blend.hpp"
#include "engine/image/decoders.hpp"
#include "tests/support/files.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QImage>
#include <QPainter>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

Bytes words(std::initializer_list<int> values) {
    Bytes bytes;
    for (const int value : values) {
        appendValue(bytes, static_cast<std::uint16_t>(value));
    }
    return bytes;
}

Bytes joined(std::initializer_list<Bytes> parts) {
    Bytes all;
    for (const Bytes& part : parts) {
        appendBytes(all, part);
    }
    return all;
}

Bytes zipped(const Bytes& bytes) {
    const QByteArray packed = qCompress(bytes.data(), std::ssize(bytes));
    return {packed.begin() + 4, packed.end()};
}

Bytes chunk(int type, const Bytes& content) {
    return joined({words({static_cast<int>(content.size()) + 6, 0, type}), content});
}

enum LayerKind { Pixels, Group, Tilemap };

Bytes layer(int flags = 1, LayerKind kind = Pixels, int depth = 0, int opacity = 255, int blend = 0) {
    return chunk(0x2004, words({flags, kind, depth, 0, 0, blend, opacity, 0, 0, 0, 0}));
}

Bytes cel(int layer, int x, int kind, const Bytes& content, int zIndex = 0) {
    return chunk(0x2005, joined({words({layer, x, 0}), {255}, words({kind, zIndex}), Bytes(5), content}));
}

Bytes rgbaCel(int layer, int x, std::string_view row, int zIndex = 0) {
    const Image image = imageOf(row);
    const ByteView pixels = bytesOf(image.pixels);
    return cel(layer, x, 2, joined({words({image.width, 1}), zipped({pixels.begin(), pixels.end()})}),
               zIndex);
}

/// 4 x 1 pixels. Frame n lasts 10 n milliseconds, and index 1 is transparent.
Bytes fileOf(int bits, const std::vector<std::vector<Bytes>>& frames) {
    Bytes file = words({0, 0, 0xA5E0, static_cast<int>(frames.size()), 4, 1, bits, 3, 0, 0, 0, 0, 0, 0, 1});
    file.resize(128);
    int number = 0;
    for (const std::vector<Bytes>& chunks : frames) {
        Bytes content;
        for (const Bytes& one : chunks) {
            appendBytes(content, one);
        }
        appendBytes(file, words({static_cast<int>(content.size()) + 16, 0, 0xF1FA,
                                 static_cast<int>(chunks.size()), 10 * ++number, 0, 0, 0}));
        appendBytes(file, content);
    }
    return file;
}

Image firstFrame(int bits, const std::vector<Bytes>& chunks) {
    return decodeAseprite(fileOf(bits, {chunks}), Progress()).value().frames[0].image;
}

Bytes animation() {
    return fileOf(32, {{layer(), layer(), rgbaCel(0, -1, "brr"), rgbaCel(1, 3, "gb")},
                       {cel(0, 0, 1, words({0})), rgbaCel(1, 1, "gg", -1)},
                       {}});
}

} // namespace

class AsepriteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void framesLinkedCelsOverhangsAndZIndices() {
        const Picture picture = decodeAseprite(animation(), Progress()).value();
        QCOMPARE(picture.frames.size(), 3U);
        QVERIFY(picture.frames[0].image == imageOf("rr.g"));
        QVERIFY(picture.frames[1].image == imageOf("rrg.") && picture.frames[1].milliseconds == 20);
        QVERIFY(picture.frames[2].image == imageOf("...."));
    }

    static void hiddenGroupsAndReferenceLayersAreLeftOut() {
        QVERIFY(firstFrame(32, {layer(0, Group), layer(1, Group, 1), layer(1, Pixels, 2), layer(), layer(65),
                                layer(0), rgbaCel(2, 0, "r"), rgbaCel(3, 1, "g"), rgbaCel(4, 2, "b"),
                                rgbaCel(5, 3, "b")}) == imageOf(".g.."));
    }

    static void aGroupsOpacityCountsOnce() {
        const Image image = firstFrame(32, {layer(1, Group, 0, 51), layer(1, Pixels, 1), layer(1, Pixels, 1),
                                            rgbaCel(1, 0, "r"), rgbaCel(2, 0, "g")});
        QVERIFY(image.at(0, 0) == (Pixel{green.colour(), 51}));
    }

    static void indexedAndGreyPixels() {
        const Bytes oldPalette = chunk(0x0004, joined({words({1}), {0, 2, 200, 30, 30, 30, 200, 30}}));
        const Bytes palette =
            chunk(0x2019, joined({words({1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), {30, 30, 200, 255}}));
        const Bytes pixels = cel(0, 0, 0, joined({words({2, 1}), {0, 1}}));
        QVERIFY(firstFrame(8, {oldPalette, layer(), pixels}) == imageOf("r..."));
        QVERIFY(firstFrame(8, {oldPalette, layer(9), pixels}) == imageOf("rg.."));
        QVERIFY(firstFrame(8, {palette, oldPalette, layer(), pixels}) == imageOf("b..."));
        QVERIFY(firstFrame(16, {layer(), cel(0, 0, 0, joined({words({2, 1}), {255, 255, 9, 0}}))}) ==
                imageOf("w..."));
    }

    static void tilesAreLaidAndFlipped() {
        const Bytes tileset = zipped({0, 0, 0, 0, 255, 255, 0, 255});
        const Bytes tiles = chunk(0x2023, joined({words({0, 0, 2, 0, 2, 0, 2, 1}), Bytes(16),
                                                  words({0, static_cast<int>(tileset.size()), 0}), tileset}));
        const Bytes map =
            joined({words({2, 1, 32, 255, 0, 0, 1, 0, 2, 0, 4}), Bytes(10), zipped(words({1, 0, 1, 1}))});
        QVERIFY(firstFrame(16, {tiles, layer(1, Tilemap), cel(0, 0, 3, map)}) == imageOf("wkkw"));
    }

    static void blendModesAgreeWithQts() {
        using enum BlendMode;
        QVERIFY(holds([] {
            const auto drawn = [] {
                const glm::vec<3, std::uint8_t> colour(drawCell({Int3(0), Int3(256)}));
                return Pixel{{colour.r, colour.g, colour.b}};
            };
            const Pixel below = drawn();
            const Pixel top = drawn();
            for (const auto& [mode, theirs] : {std::pair(Normal, QPainter::CompositionMode_SourceOver),
                                               {Multiply, QPainter::CompositionMode_Multiply},
                                               {Screen, QPainter::CompositionMode_Screen},
                                               {Overlay, QPainter::CompositionMode_Overlay},
                                               {Darken, QPainter::CompositionMode_Darken},
                                               {Lighten, QPainter::CompositionMode_Lighten},
                                               {HardLight, QPainter::CompositionMode_HardLight},
                                               {SoftLight, QPainter::CompositionMode_SoftLight},
                                               {Difference, QPainter::CompositionMode_Difference},
                                               {Exclusion, QPainter::CompositionMode_Exclusion}}) {
                QImage canvas(1, 1, QImage::Format_RGBA64_Premultiplied);
                canvas.fill(QColor(below.colour.r, below.colour.g, below.colour.b));
                QPainter painter(&canvas);
                painter.setCompositionMode(theirs);
                painter.fillRect(0, 0, 1, 1, QColor(top.colour.r, top.colour.g, top.colour.b, 153));
                REQUIRE(std::abs(blend(below, top, mode, 153).colour.r - canvas.pixelColor(0, 0).red()) <= 2);
            }
        }));
        const Pixel grey{{100, 100, 100}};
        // Red's luminosity is 76.5, which Aseprite truncates.
        QVERIFY(blend({{255, 0, 0}}, grey, Colour, 255) == (Pixel{{76, 76, 76}}));
        QVERIFY(blend(grey, {{30, 0, 200}}, Subtract, 255) == (Pixel{{70, 100, 0}}));
    }

    static void dividingModesRoundAndSaturate() {
        using enum BlendMode;
        const Pixel below{{0, 100, 255}};
        QVERIFY(blend(below, {{0, 200, 0}}, Divide, 255) == (Pixel{{0, 128, 255}}));
        QVERIFY(blend(below, {{255, 55, 255}}, Dodge, 255) == (Pixel{{0, 128, 255}}));
        QVERIFY(blend(below, {{0, 200, 0}}, Burn, 255) == (Pixel{{0, 57, 255}}));
        QVERIFY(blend(below, {{7, 200, 1}}, Addition, 255) == (Pixel{{7, 255, 255}}));
    }

    /// In real numbers, the mode's share of the result is b + (1 - b) b t, for the two alphas b and t.
    static void aTranslucentBackdropMixesTheModeWithNormal() {
        QVERIFY(holds([] {
            const auto drawn = [] {
                return Pixel{{static_cast<std::uint8_t>(draw(0, 255))},
                             static_cast<std::uint8_t>(draw(64, 255))};
            };
            const Pixel below = drawn();
            const Pixel top = drawn();
            const double b = below.alpha / 255.0;
            const double t = top.alpha / 255.0;
            const double alpha = t + b - t * b;
            const double source =
                std::lerp(top.colour.r, below.colour.r * top.colour.r / 255.0, b + (1 - b) * b * t);
            const Pixel result = blend(below, top, BlendMode::Multiply, 255);
            REQUIRE(std::abs(result.colour.r - std::lerp(below.colour.r, source, t / alpha)) < 3);
            REQUIRE(result.alpha == std::lround(alpha * 255));
        }));
        for (int mode = 0; mode <= static_cast<int>(BlendMode::Divide); ++mode) {
            QVERIFY(blend({{9, 9, 9}, 0}, {{1, 2, 3}, 102}, BlendMode{mode}, 128) == (Pixel{{1, 2, 3}, 51}));
            QVERIFY(blend({{9, 8, 7}, 6}, {{1, 2, 3}, 0}, BlendMode{mode}, 255) == (Pixel{{9, 8, 7}, 6}));
        }
    }

    static void saturationKeepsTheFirstOfTwoLowestNeighbours() {
        const auto greyed = [](Rgb colour) { return blend({colour}, {}, BlendMode::Saturation, 255).colour; };
        // With no saturation, (0, 0, 0) is raised to the luminosity, but (50, 0, 0) and (0, 50, 0) are too.
        QVERIFY(greyed({50, 200, 50}) == (Rgb{138, 138, 138}));
        QVERIFY(greyed({50, 50, 200}) == (Rgb{101, 51, 51}));
        QVERIFY(greyed({201, 50, 50}) == (Rgb{65, 115, 65}));
    }

    static void layersThatIgnoreTheirModeOrWhatLiesBelow() {
        constexpr int multiply = 1;
        constexpr int hue = 12;
        QVERIFY(firstFrame(32, {layer(), layer(1, Group), layer(1, Pixels, 1, 255, multiply),
                                rgbaCel(0, 0, "k"), rgbaCel(2, 0, "g")}) == imageOf("g..."));
        QVERIFY(firstFrame(32, {layer(9, Pixels, 0, 10), layer(), rgbaCel(0, 0, "rr"),
                                rgbaCel(1, 0, "g", -5)}) == imageOf("gr.."));
        const auto grey = [](int index, std::uint8_t value) {
            return cel(index, 0, 0, joined({words({1, 1}), {value, 255}}));
        };
        QVERIFY(firstFrame(16, {layer(), layer(1, Pixels, 0, 255, hue), grey(0, 90), grey(1, 255)}) ==
                imageOf("w..."));
    }

    static void samplesHaveTheColoursThatAsepriteGives() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED is not set");
        }
        for (const auto& [name, colour] :
             {std::pair("multiply.aseprite", "#5b401e"), {"saturation.aseprite", "#af47ba"}}) {
            const Bytes file = readFile(sharedFolder() / "cases" / name).value();
            QCOMPARE(hexColour(decodeAseprite(file, Progress()).value().frames[0].image.at(0, 0).colour),
                     colour);
        }
    }

    static void damageGivesAnErrorOrAPicture() {
        const Bytes file = animation();
        for (std::size_t size = 0; size < file.size(); ++size) {
            QVERIFY(!decodeAseprite(ByteView(file).first(size), Progress()));
        }
        QVERIFY(holds(
            [&] {
                Bytes damaged = file;
                damaged[draw(12, static_cast<int>(file.size()) - 1)] =
                    static_cast<std::uint8_t>(draw(0, 255));
                const Result<Picture> picture = decodeAseprite(damaged, Progress());
                REQUIRE(picture ? picture->frames.size() == 3 : !picture.error().cause.empty());
            },
            1500));
    }
};

TUFF_TEST_CASE(AsepriteTest)
#include "aseprite_test.moc"
