#include "engine/trace/film/filter.hpp"

#include "engine/core/parallel.hpp"

namespace tuff::trace {
namespace {

/// One round of the filter.
struct FilterPass {
    /// The pixels between its taps.
    int step;
    /// How many variances the square of a difference may be, for each kind of light. Direct light has the
    /// sharp shadows, and less noise than its variance says, as its samples are stratified.
    float direct;
    float indirect;
};

constexpr std::array<FilterPass, 5> filterPasses{
    {{1, 4, 24}, {2, 3, 24}, {4, 2, 16}, {8, 1, 12}, {16, 0.5F, 8}}};

float falloff(float ratio) {
    const float rest = std::max(1 - ratio, 0.0F);
    return rest * rest;
}

/// A weighted mean of one kind of light, with its variance.
class LightMean {
public:
    LightMean(glm::vec4 centre, float weight, float tolerance)
        : brightness_(luminance(centre)), variance_(centre.w), tolerance_(tolerance),
          floor_(1e-5F * brightness_ * brightness_ + 1e-12F) {
        take(centre, weight);
    }
    void offer(glm::vec4 light, float weight) {
        const float difference = luminance(light) - brightness_;
        take(light,
             weight * falloff(difference * difference / (tolerance_ * (variance_ + light.w) + floor_)));
    }
    glm::vec4 mean() const { return sum_ / glm::vec4(Vector(weights_), weights_ * weights_); }

private:
    void take(glm::vec4 light, float weight) {
        sum_ += light * glm::vec4(Vector(weight), weight * weight);
        weights_ += weight;
    }

    float brightness_;
    float variance_;
    float tolerance_;
    float floor_;
    glm::vec4 sum_{0};
    float weights_ = 0;
};

Illumination filterFragment(const Film& film, const FilmLight& light, glm::ivec2 at, int plane,
                            const FilterPass& pass) {
    const Film::Pixel& pixel = film.rows[at.y].pixels[at.x];
    const Film::Fragment& own = film.rows[at.y].fragments[pixel.fragments[plane]];
    const Illumination& centre = light[at.y][pixel.fragments[plane]];
    // Steps of a slope blend only where voxels are hardly larger than pixels.
    const float thickness =
        0.1F + static_cast<float>(pass.step) * pixel.footprint * std::min(pixel.footprint, 1.5F);
    const glm::vec4 perTolerance(Vector(1 / 0.3F), 1 / thickness);

    LightMean direct(centre.direct, own.albedo.w, pass.direct);
    LightMean indirect(centre.indirect, own.albedo.w, pass.indirect);
    for (int y = at.y - pass.step; y <= at.y + pass.step; y += pass.step) {
        for (int x = at.x - pass.step; x <= at.x + pass.step && y >= 0 && y < film.size().y; x += pass.step) {
            const int place = x >= 0 && x < film.size().x ? film.rows[y].pixels[x].fragments[plane] : 0;
            if (place == 0 || (x == at.x && y == at.y)) {
                continue;
            }
            const Film::Fragment& other = film.rows[y].fragments[place];
            const glm::vec4 apart = (other.plane - own.plane) * perTolerance;
            const float weight =
                (x == at.x || y == at.y ? 0.7F : 0.5F) * other.albedo.w * falloff(glm::dot(apart, apart));
            direct.offer(light[y][place].direct, weight);
            indirect.offer(light[y][place].indirect, weight);
        }
    }
    return {direct.mean(), indirect.mean()};
}

glm::vec4 meanLight(glm::vec4 sum, glm::vec4 albedo) {
    const Spectrum mean = Spectrum(sum) / Spectrum(albedo);
    const float squared = luminance(mean) * luminance(mean);
    const float count = albedo.w;
    // A few samples may agree by chance, so they are taken for noisy.
    return {mean, std::max(sum.w / count - squared, 0.0F) / count + squared / (count * count * count)};
}

} // namespace

FilmLight unfilteredLight(const Film& film) {
    FilmLight light(film.rows.size());
    parallelFor(film.rows.size(), [&](std::size_t y) {
        const std::vector<Film::Fragment>& fragments = film.rows[y].fragments;
        light[y].resize(fragments.size());
        for (std::size_t i = 1; i < fragments.size(); ++i) {
            light[y][i] = {meanLight(fragments[i].direct, fragments[i].albedo),
                           meanLight(fragments[i].indirect, fragments[i].albedo)};
        }
    });
    return light;
}

Result<FilmLight> filteredLight(const Film& film, const Progress& progress) {
    FilmLight light = unfilteredLight(film);
    FilmLight next = light;
    for (const FilterPass& pass : filterPasses) {
        parallelFor(film.rows.size(), [&](std::size_t y) {
            for (int x = 0; x < film.size().x && !progress.cancelled(); ++x) {
                for (int plane = 0; plane < planeCount; ++plane) {
                    if (const int place = film.rows[y].pixels[x].fragments[plane]; place != 0) {
                        next[y][place] = filterFragment(film, light, {x, y}, plane, pass);
                    }
                }
            }
        });
        light.swap(next);
    }
    TUFF_CHECK(progress.status());
    return light;
}

} // namespace tuff::trace
