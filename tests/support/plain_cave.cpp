#include "tests/support/plain_cave.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tuff::test {
namespace {

using Triple = std::array<float, 3>;

constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;

std::uint64_t drawn(std::uint64_t key, std::uint64_t number) {
    const std::uint64_t a = key + (number + 2) * golden;
    const std::uint64_t b = (a ^ a >> 30) * 0xBF58476D1CE4E5B9;
    const std::uint64_t c = (b ^ b >> 27) * 0x94D049BB133111EB;
    return c ^ c >> 31;
}

float mix(float from, float to, float amount) {
    return from + amount * (to - from);
}

class PlainNoise {
public:
    explicit PlainNoise(std::uint64_t key) {
        std::iota(order_.begin(), order_.end(), 0);
        for (std::uint64_t j = 0; j < 255; ++j) {
            std::swap(order_[255 - j], order_[drawn(key, j) % (256 - j)]);
        }
    }

    float at(float p, float q, float r) const {
        const Triple whole{std::floor(p), std::floor(q), std::floor(r)};
        const Triple part{p - whole[0], q - whole[1], r - whole[2]};
        const auto corner = [&](int alpha, int beta, int delta) {
            const int number =
                entry(entry(entry(static_cast<int>(whole[0]) + alpha) + static_cast<int>(whole[1]) + beta) +
                      static_cast<int>(whole[2]) + delta) %
                16;
            return slopes[0][number] * (part[0] - static_cast<float>(alpha)) +
                   slopes[1][number] * (part[1] - static_cast<float>(beta)) +
                   slopes[2][number] * (part[2] - static_cast<float>(delta));
        };
        const auto edge = [&](int beta, int delta) {
            return mix(corner(0, beta, delta), corner(1, beta, delta), fade(part[0]));
        };
        const auto face = [&](int delta) { return mix(edge(0, delta), edge(1, delta), fade(part[1])); };
        return mix(face(0), face(1), fade(part[2]));
    }

    float layered(Triple point, int octaves) const {
        float sum = 0;
        float weights = 0;
        float frequency = 1.0F / 16;
        float weight = 1;
        for (int octave = 0; octave < octaves; ++octave) {
            sum += at(point[0] * frequency, point[1] * frequency, point[2] * frequency) * weight;
            weights += weight;
            frequency *= 2;
            weight /= 2;
        }
        return sum / weights;
    }

private:
    static constexpr std::array<std::array<float, 16>, 3> slopes{
        {{1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0},
         {1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1},
         {0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1}}};

    static float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }
    int entry(int index) const { return order_[index & 255]; }

    std::array<int, 256> order_{};
};

class PlainCave {
public:
    explicit PlainCave(const PlainCaveOptions& options)
        : options_(options), walls_(options.seed * golden), colours_(options.seed + 0xDEADBEEFCAFEF00D) {
        const auto place = [&](int number, int length) {
            return static_cast<float>(drawn(options.seed, number) >> 40) / (1 << 24) *
                   static_cast<float>(length);
        };
        const long airCount = std::lround(static_cast<float>(options.seedCount) * options.airRatio);
        for (int i = 0; i < options.seedCount; ++i) {
            (i < airCount ? air_ : rock_)
                .push_back({place(3 * i, options.size), place(3 * i + 1, options.size),
                            place(3 * i + 2, plainCaveHeight)});
        }
    }

    std::uint32_t at(Triple point) const {
        const float air = leastSquare(air_, point);
        const float rock = leastSquare(rock_, point);
        const bool solid =
            options_.octaves >= 1 && options_.amplitude > 0
                ? std::sqrt(air) + walls_.layered(point, options_.octaves) * options_.amplitude * 8 >=
                      std::sqrt(rock)
                : air >= rock;
        if (!solid) {
            return 0;
        }
        if (options_.mag) {
            const float nearness = std::clamp(1 - std::abs(std::sqrt(air) - std::sqrt(rock)) / 4, 0.0F, 1.0F);
            return colour(point, {160, 64, 160}, {176, 176, 32}, nearness);
        }
        return point[2] < 128 ? colour(point, {96, 128, 96}, {112, 120, 128}, point[2] / 128)
                              : colour(point, {112, 120, 128}, {96, 64, 48}, (point[2] - 128) / 128);
    }

private:
    float leastSquare(const std::vector<Triple>& sites, Triple point) const {
        float least = HUGE_VALF;
        for (const Triple& site : sites) {
            const float u = point[0] - site[0];
            const float v = point[1] - site[1];
            const float w = (point[2] - site[2]) * options_.anisotropy;
            least = std::min(least, u * u + v * v + w * w);
        }
        return least;
    }

    std::uint32_t colour(Triple point, Triple from, Triple to, float amount) const {
        const float light =
            1 + (options_.mag ? 0.25F : 0.2F) * colours_.at(point[0] / 8, point[1] / 8, point[2] / 8);
        std::uint32_t word = 0x80;
        for (int channel = 0; channel < 3; ++channel) {
            const float base = std::round(mix(from[channel], to[channel], amount));
            word = word << 8 | static_cast<std::uint32_t>(std::round(std::clamp(base * light, 0.0F, 255.0F)));
        }
        return word;
    }

    PlainCaveOptions options_;
    PlainNoise walls_;
    PlainNoise colours_;
    std::vector<Triple> air_;
    std::vector<Triple> rock_;
};

} // namespace

std::vector<std::uint32_t> plainCave(const PlainCaveOptions& options) {
    const PlainCave cave(options);
    std::vector<std::uint32_t> voxels;
    voxels.reserve(std::size_t{plainCaveHeight} * options.size * options.size);
    for (int v = 0; v < options.size; ++v) {
        for (int u = 0; u < options.size; ++u) {
            for (int w = 0; w < plainCaveHeight; ++w) {
                voxels.push_back(
                    cave.at({static_cast<float>(u), static_cast<float>(v), static_cast<float>(w)}));
            }
        }
    }
    return voxels;
}

} // namespace tuff::test
