#include "engine/trace/lights/panorama.hpp"

#include "engine/image/hdr/hdr_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/trace/rounded_math.hpp"

#include <numeric>
#include <span>

namespace tuff::trace {
namespace {

constexpr int longestSkySide = 4096;

/// From (0, 0) at the picture's top left to (1, 1).
glm::vec2 placeInPanorama(Vector direction) {
    return {0.5F + rounded::atan2(direction.x, -direction.z) / (2 * pi),
            rounded::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi};
}

/// The interval of running sums that a number from 0 to 1 falls into, plus how far into it that is.
float invertSums(std::span<const float> sums, float u) {
    const float wanted = u * sums.back();
    const auto upper = std::upper_bound(sums.begin() + 1, sums.end() - 1, wanted);
    const float within = (wanted - upper[-1]) / std::max(upper[0] - upper[-1], 1e-30F);
    return static_cast<float>(upper - sums.begin() - 1) + std::clamp(within, 0.001F, 0.999F);
}

RgbeImage reducedSky(RgbeImage image) {
    const int factor = (std::max(image.width, image.height) + longestSkySide - 1) / longestSkySide;
    if (factor == 1) {
        return image;
    }
    RgbeImage reduced{std::max(image.width / factor, 1), std::max(image.height / factor, 1)};
    forEachCell({Int3(0), {reduced.width, reduced.height, 1}}, [&](Int3 pixel) {
        const Box block =
            Box{pixel * factor, (pixel + 1) * factor}.clipped({Int3(0), {image.width, image.height, 1}});
        Spectrum sum(0);
        forEachCell(block, [&](Int3 from) {
            sum += image.pixels[from.x + std::size_t{1} * image.width * from.y].light();
        });
        reduced.pixels.push_back(Rgbe::of(sum / static_cast<float>(block.cellCount())));
    });
    return reduced;
}

} // namespace

Panorama::Panorama(SkyPicture picture)
    : picture_(std::move(picture)), cells_(glm::min(picture_.size, glm::ivec2(1024, 512))),
      rowSums_(std::size_t{1} * (cells_.x + 1) * cells_.y), sums_(cells_.y + 1) {
    const glm::ivec2 size = picture_.size;
    for (int y = 0; y < size.y; ++y) {
        const float polar = (static_cast<float>(y) + 0.5F) / static_cast<float>(size.y) * pi;
        const float sine = rounded::sin(polar);
        float* row = &rowSums_[(cells_.x + 1) * (std::int64_t{y} * cells_.y / size.y) + 1];
        Spectrum sum(0);
        for (int x = 0; x < size.x; ++x) {
            const Spectrum light = texel(x, y);
            sum += light;
            // Bilinear filtering spreads a texel's light into the next cell, which must then be sampled too.
            const float spread =
                std::max({luminance(light), luminance(texel(x - 1, y)) / 4, luminance(texel(x + 1, y)) / 4,
                          luminance(texel(x, y - 1)) / 4, luminance(texel(x, y + 1)) / 4});
            row[std::int64_t{x} * cells_.x / size.x] += (spread + 1e-6F) * sine;
        }
        floorIrradiance_ += sum * (sine * std::max(rounded::cos(polar), 0.0F) * 2 * pi * pi /
                                   static_cast<float>(size.x) / static_cast<float>(size.y));
    }
    for (int y = 0; y < cells_.y; ++y) {
        const std::span row = std::span(rowSums_).subspan(std::size_t{1} * y * (cells_.x + 1), cells_.x + 1);
        std::partial_sum(row.begin(), row.end(), row.begin());
        sums_[y + 1] = sums_[y] + row.back();
    }
}

Spectrum Panorama::texel(int x, int y) const {
    const glm::ivec2 size = picture_.size;
    x += x < 0 ? size.x : 0;
    x -= x >= size.x ? size.x : 0;
    const std::uint8_t* bytes =
        &(*picture_.pixels)[4 * (x + std::size_t{1} * size.x * std::clamp(y, 0, size.y - 1))];
    return Rgbe{{bytes[0], bytes[1], bytes[2]}, bytes[3]}.light();
}

Spectrum Panorama::radiance(Vector direction) const {
    const glm::vec2 place = placeInPanorama(direction) * glm::vec2(picture_.size) - 0.5F;
    const glm::ivec2 low = glm::floor(place);
    const glm::vec2 within = place - glm::vec2(low);
    const auto inRow = [&](int y) { return glm::mix(texel(low.x, y), texel(low.x + 1, y), within.x); };
    return glm::mix(inRow(low.y), inRow(low.y + 1), within.y);
}

LightSample Panorama::sample(glm::vec2 u) const {
    const float y = invertSums(sums_, u.y);
    const float x = invertSums(
        std::span(rowSums_).subspan(static_cast<std::size_t>(y) * (cells_.x + 1), cells_.x + 1), u.x);
    const float polar = y / static_cast<float>(cells_.y) * pi;
    const float azimuth = (x / static_cast<float>(cells_.x) - 0.5F) * 2 * pi;
    const Vector direction(rounded::sin(azimuth) * rounded::sin(polar), rounded::cos(polar),
                           -rounded::cos(azimuth) * rounded::sin(polar));
    return {direction, radiance(direction), density(direction)};
}

float Panorama::density(Vector direction) const {
    const glm::ivec2 cell = glm::min(glm::ivec2(placeInPanorama(direction) * glm::vec2(cells_)), cells_ - 1);
    const float* sums = &rowSums_[cell.x + std::size_t{1} * (cells_.x + 1) * cell.y];
    const float sine = std::max(rounded::hypot(direction.x, direction.z), 1e-6F);
    return (sums[1] - sums[0]) / sums_.back() * static_cast<float>(cells_.x * cells_.y) /
           (2 * pi * pi * sine);
}

Result<SkyPicture> loadSkyPicture(const Path& path, Progress& progress) {
    progress.start("Reading");
    TUFF_TRY(file, readFile(path));
    TUFF_TRY(decoded, inFile(utf8Of(path), decodeHdrPicture(file, progress)));
    const RgbeImage image = reducedSky(std::move(decoded));
    const ByteView bytes = bytesOf(image.pixels);
    SkyPicture picture{cleanText(utf8Of(path.filename())),
                       {image.width, image.height},
                       Shared(Bytes(bytes.begin(), bytes.end()))};
    picture.mean = Panorama(picture).floorIrradiance() / pi;
    return picture;
}

} // namespace tuff::trace
