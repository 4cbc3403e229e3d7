#include "engine/image/box_filter.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tuff {

Pixel averageOver(const Image& image, glm::dvec2 low, glm::dvec2 high) {
    static const std::array<double, 256> light = [] {
        std::array<double, 256> table{};
        for (std::size_t value = 0; value < table.size(); ++value) {
            table[value] = linearLight(static_cast<std::uint8_t>(value));
        }
        return table;
    }();
    const glm::dvec2 size(image.width, image.height);
    low = glm::clamp(low, glm::dvec2(0), size);
    high = glm::clamp(high, low, size);
    const glm::ivec2 first(low);
    const glm::ivec2 end(glm::ceil(high));
    Real3 sum(0);
    double alpha = 0;
    for (int y = first.y; y < end.y; ++y) {
        const double rows = std::min<double>(y + 1, high.y) - std::max<double>(y, low.y);
        for (int x = first.x; x < end.x; ++x) {
            const Pixel& pixel = image.at(x, y);
            const double weight =
                rows * (std::min<double>(x + 1, high.x) - std::max<double>(x, low.x)) * pixel.alpha;
            sum += weight * Real3(light[pixel.colour.r], light[pixel.colour.g], light[pixel.colour.b]);
            alpha += weight;
        }
    }
    if (alpha <= 0) {
        return {{}, 0};
    }
    return {fromLinearLight(sum / alpha),
            static_cast<std::uint8_t>(std::lround(alpha / ((high.x - low.x) * (high.y - low.y))))};
}

Result<Image> reducedToFit(const Image& image, int longest, Progress& progress) {
    const glm::dvec2 whole(image.width, image.height);
    if (std::max(image.width, image.height) <= longest) {
        return image;
    }
    const glm::ivec2 size(glm::max(glm::round(whole * (longest / std::max(whole.x, whole.y))), 1.0));
    const glm::dvec2 step = whole / glm::dvec2(size);
    Image reduced{size.x, size.y, std::vector<Pixel>(std::size_t{1} * size.x * size.y)};
    TUFF_CHECK(parallelFor("Reducing the picture", size.y, progress, [&](std::size_t row) {
        for (int x = 0; x < size.x; ++x) {
            const glm::dvec2 corner(x, row);
            reduced.pixels[x + row * size.x] = averageOver(image, corner * step, (corner + 1.0) * step);
        }
    }));
    return reduced;
}

} // namespace tuff
