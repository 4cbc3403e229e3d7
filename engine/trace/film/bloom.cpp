#include "engine/trace/film/bloom.hpp"

#include "engine/core/parallel.hpp"

namespace tuff::trace {

template <class ValueAt>
Bloom::Level Bloom::levelOf(glm::ivec2 size, ValueAt valueAt) {
    Level level{size, std::vector<Spectrum>(std::size_t{1} * size.x * size.y)};
    parallelFor(size.y, [&](std::size_t y) {
        for (int x = 0; x < size.x; ++x) {
            level.pixels[x + y * size.x] = valueAt((glm::vec2(x, y) + 0.5F) / glm::vec2(size));
        }
    });
    return level;
}

Spectrum Bloom::Level::at(glm::vec2 place) const {
    const glm::vec2 exact = glm::clamp(place * glm::vec2(size) - 0.5F, glm::vec2(0), glm::vec2(size - 1));
    const glm::ivec2 low = exact;
    const glm::ivec2 high = glm::min(low + 1, size - 1);
    const glm::vec2 within = exact - glm::vec2(low);
    const auto inRow = [&](std::size_t y) {
        return glm::mix(pixels[low.x + y * size.x], pixels[high.x + y * size.x], within.x);
    };
    return glm::mix(inRow(low.y), inRow(high.y), within.y);
}

Spectrum Bloom::Level::around(glm::vec2 place) const {
    const glm::vec2 step = 0.75F / glm::vec2(size);
    const glm::vec2 across(step.x, -step.y);
    return (at(place + step) + at(place - step) + at(place + across) + at(place - across)) / 4.0F;
}

Bloom::Bloom(const HalfImage& image) {
    constexpr int levelCount = 6;
    constexpr float longestSide = 320;
    // The sun's disc would otherwise veil the whole picture.
    constexpr float brightest = 24;
    const glm::vec2 whole(image.width, image.height);
    const glm::ivec2 size = glm::ceil(whole * std::min(longestSide / std::max(whole.x, whole.y), 1.0F));
    std::vector<Level> levels{levelOf(size, [&](glm::vec2 place) {
        const glm::ivec2 low = (place - 0.4999F / glm::vec2(size)) * whole;
        const glm::ivec2 high =
            glm::clamp(glm::ivec2((place + 0.5001F / glm::vec2(size)) * whole), low + 1, glm::ivec2(whole));
        Spectrum sum(0);
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const Spectrum light = image.at(x, y);
                const float peak = peakOf(light);
                sum += peak > 1 ? light * ((std::min(peak, brightest) - 1) / peak) : Spectrum(0);
            }
        }
        return sum / static_cast<float>((high.x - low.x) * (high.y - low.y));
    })};
    if (std::ranges::all_of(levels.front().pixels, [](Spectrum light) { return light == Spectrum(0); })) {
        return;
    }
    // A sum of ever wider blurs falls off as a real lens's glare does.
    while (levels.size() < levelCount) {
        levels.push_back(levelOf((levels.back().size + 1) / 2,
                                 [&](glm::vec2 place) { return levels.back().around(place); }));
    }
    halo_ = levelOf({1, 1}, [](glm::vec2) { return Spectrum(0); });
    std::ranges::reverse(levels);
    for (const auto& level : levels) {
        halo_ = levelOf(level.size, [&](glm::vec2 place) {
            return halo_.around(place) + level.around(place) / float{levelCount};
        });
    }
}

} // namespace tuff::trace
