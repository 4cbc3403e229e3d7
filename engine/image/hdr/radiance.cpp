#include "engine/core/text.hpp"
#include "engine/image/hdr/hdr_files.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <span>

// Tuff decodes these itself, as stb_image 2.27 takes a file that is cut short for a whole one.
namespace tuff {
namespace {

using RgbeBytes = std::array<std::uint8_t, 4>;

std::string_view takeHeaderLine(ByteReader& reader) {
    const std::string_view line =
        reader.text(std::min(textOf(reader.rest()).find('\n'), reader.remaining()) + 1);
    return line.substr(0, line.find_last_not_of(" \r\n") + 1);
}

struct RadianceHeader {
    glm::ivec2 size{0};
    bool fromBottom = false;
};

Result<RadianceHeader> readRadianceHeader(ByteReader& reader) {
    for (std::string_view line = takeHeaderLine(reader); !line.empty(); line = takeHeaderLine(reader)) {
        if (line.starts_with("FORMAT=") && !line.ends_with("_rgbe")) {
            return fail("its colours are not RGB; save it as an RGBE file");
        }
    }
    const std::vector<std::string_view> words = splitText(takeHeaderLine(reader), " ");
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    if (words.size() != 4 || (words[0] != "-Y" && words[0] != "+Y") || words[2] != "+X") {
        return fail("it states no size, or is stored sideways");
    }
    const glm::ivec2 size(parseNumber<int>(words[3]).value_or(0), parseNumber<int>(words[1]).value_or(0));
    if (size.x < 1 || size.y < 1 || std::uint64_t{1} * size.x * size.y > mostHdrPixels) {
        return fail("it has no pixels, or more than {}", groupDigits(mostHdrPixels));
    }
    // Runs shrink a row at most 64 times.
    if (std::uint64_t{4} * size.x * size.y > 64 * reader.remaining()) {
        return fail("the file is cut short");
    }
    return RadianceHeader{size, words[0] == "+Y"};
}

/// Each channel of a row has its own runs.
bool readRadianceRuns(ByteReader& reader, std::span<RgbeBytes> row) {
    for (int channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t code = reader.u8();
            const bool repeats = code > 128;
            const std::size_t count = repeats ? code - 128 : code;
            const ByteView values = reader.take(repeats ? 1 : count);
            if (values.empty() || count > row.size() - x) {
                return false;
            }
            for (std::size_t i = 0; i < count; ++i) {
                row[x++][channel] = values[repeats ? 0 : i];
            }
        }
    }
    return true;
}

bool readRadianceRow(ByteReader& reader, std::span<RgbeBytes> row) {
    ByteReader ahead = reader;
    if (const auto start = ahead.read<RgbeBytes>(); start[0] == 2 && start[1] == 2 && start[2] < 128) {
        reader = ahead;
        return start[2] * std::size_t{256} + start[3] == row.size() && readRadianceRuns(reader, row);
    }
    std::ranges::generate(row, [&] { return reader.read<RgbeBytes>(); });
    return !reader.overrun();
}

} // namespace

Result<RgbeImage> decodeRadiance(ByteView file, const Progress& progress) {
    ByteReader reader(file);
    TUFF_TRY(header, readRadianceHeader(reader));
    const glm::ivec2 size = header.size;
    RgbeImage image{size.x, size.y, std::vector<Rgbe>(std::size_t{1} * size.x * size.y)};
    std::vector<RgbeBytes> row(size.x);
    for (int y = 0; y < size.y; ++y) {
        TUFF_CHECK(progress.status());
        if (!readRadianceRow(reader, row)) {
            return reader.overrun() ? fail("the file is cut short") : fail("row {} is damaged", y + 1);
        }
        std::ranges::transform(
            row, image.pixels.begin() + std::ptrdiff_t{size.x} * (header.fromBottom ? size.y - 1 - y : y),
            [](const RgbeBytes& bytes) { return Rgbe{{bytes[0], bytes[1], bytes[2]}, bytes[3]}; });
    }
    return image;
}

} // namespace tuff
