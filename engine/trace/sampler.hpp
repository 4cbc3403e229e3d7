#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>

namespace tuff::trace {

/// Gives one sample of one pixel its numbers from 0 to 1, which depend on nothing else. Each pair of
/// dimensions is a shuffled, Owen-scrambled Sobol sequence (Burley, "Practical Hash-based Owen Scrambling",
/// 2020), which is read from a table and scrambled again for each pixel.
class Sampler {
public:
    Sampler(glm::ivec2 pixel, int sample)
        : points_(sobolTable()[sample % tableLength].data()),
          seed_(mixBits(mixBits(static_cast<std::uint32_t>(pixel.x) * 0x9E37'79B9U + sample / tableLength) +
                        pixel.y)),
          sample_(sample) {}

    /// The next two numbers, which are stratified over the pixel's samples.
    glm::vec2 pair() {
        const std::uint32_t dimension = dimension_++;
        // Beyond the table, a dimension would repeat an earlier one, and so is merely random.
        const std::uint32_t beyond = dimension < tableDimensions ? 0 : (sample_ + 1) * 0x85EB'CA6BU;
        const std::uint32_t scramble = mixBits(seed_ + dimension * 0x9E37'79B9U + beyond);
        const glm::uvec2 point = points_[dimension % tableDimensions];
        return {toUnit(point.x ^ scramble), toUnit(point.y ^ (scramble << 16 | scramble >> 16))};
    }
    float number() { return pair().x; }
    void skip(std::uint32_t pairs) { dimension_ += pairs; }
    /// Goes on at the same dimension however many have been used, as stratification needs.
    void skipToLastDimensions() { dimension_ = tableDimensions - 7; }

    static constexpr std::uint32_t mixBits(std::uint32_t bits) {
        bits = (bits ^ bits >> 16) * 0x7FEB'352DU;
        bits = (bits ^ bits >> 15) * 0x846C'A68BU;
        return bits ^ bits >> 16;
    }

private:
    static constexpr int tableLength = 1024;
    static constexpr std::uint32_t tableDimensions = 32;
    using Table = std::array<std::array<glm::uvec2, tableDimensions>, tableLength>;

    static const Table& sobolTable();
    static float toUnit(std::uint32_t bits) {
        return static_cast<float>(static_cast<int>(bits >> 8)) * 0x1p-24F;
    }

    const glm::uvec2* points_;
    std::uint32_t seed_;
    std::uint32_t sample_;
    std::uint32_t dimension_ = 0;
};

} // namespace tuff::trace
