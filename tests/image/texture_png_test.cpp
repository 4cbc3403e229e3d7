#include "engine/image/texture_png.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QImage>
#include <QTest>
#include <QtEndian>
#include <zlib.h>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Rows of runs, of stretches that repeat earlier ones, and of noise.
TexturePage drawPage(int width, int enlargement) {
    TexturePage page{{width, draw(1, 3)}, enlargement};
    const std::ptrdiff_t count = std::ptrdiff_t{width} * page.height;
    auto random = static_cast<std::uint32_t>(draw(0, 1 << 30));
    const auto below = [&](std::size_t limit) {
        random = random * 1664525 + 1013904223;
        return (random >> 8) % limit;
    };
    while (std::ssize(page.pixels) < count) {
        const std::size_t back = below(2) == 0 ? 1 : 1 + below(width);
        const bool fresh = below(2) == 0 || back > page.pixels.size();
        for (std::size_t left = 1 + below(100); left > 0; --left) {
            const glm::u8vec3 noise(below(256), below(256), below(256));
            page.pixels.push_back(fresh ? Pixel{{noise.r, noise.g, noise.b}}
                                        : page.pixels[page.pixels.size() - back]);
        }
    }
    page.pixels.resize(count);
    return page;
}

void requireDecodesEnlarged(const TexturePage& page) {
    const Bytes file = encodeTexturePng(page);
    const QImage read = QImage::fromData(file.data(), static_cast<int>(file.size()));
    REQUIRE(read.size() == QSize(page.width, page.height) * page.enlargement);
    bool same = true;
    for (int y = 0; y < read.height(); ++y) {
        for (int x = 0; x < read.width(); ++x) {
            const Rgb wanted = page.at(x / page.enlargement, y / page.enlargement).colour;
            same = same && read.pixel(x, y) == qRgb(wanted.r, wanted.g, wanted.b);
        }
    }
    REQUIRE(same);

    // libpng may pass over a wrong checksum after the last row, and zlib does not.
    constexpr std::size_t dataChunk = 33;
    Bytes rows((1 + std::size_t{3} * read.width()) * read.height());
    auto size = static_cast<uLongf>(rows.size());
    REQUIRE(uncompress(rows.data(), &size, &file[dataChunk + 8],
                       qFromBigEndian<std::uint32_t>(&file[dataChunk])) == Z_OK);
    REQUIRE(size == rows.size());
}

} // namespace

class TexturePngTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void otherDecodersReadEachPixelAsASquare() {
        QVERIFY(holds([] { requireDecodesEnlarged(drawPage(draw(1, 150), draw(1, 16))); }));
    }

    static void theWidestPageIsRead() {
        QVERIFY(holds([] { requireDecodesEnlarged(drawPage(2048, 4)); }, 5));
    }
};

TUFF_TEST_CASE(TexturePngTest)
#include "texture_png_test.moc"
