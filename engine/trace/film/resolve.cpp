#include "engine/trace/film/resolve.hpp"

#include "engine/core/parallel.hpp"
#include "engine/trace/film/filter.hpp"
#include "engine/trace/film/open_image_denoise.hpp"

namespace tuff::trace {
namespace {

using FilmImage = std::vector<glm::vec4>;

template <class ValueAt>
FilmImage imageOver(const Film& film, ValueAt valueAt) {
    FilmImage image(std::size_t{1} * film.size().x * film.size().y);
    parallelFor(film.rows.size(), [&](std::size_t y) {
        for (int x = 0; x < film.size().x; ++x) {
            image[x + y * film.size().x] = valueAt(x, static_cast<int>(y));
        }
    });
    return image;
}

float samplesAt(const Film& film, int x, int y) {
    return static_cast<float>(std::max(film.rows[y].pixels[x].samples, 1));
}

/// The mean over a pixel's samples of something that its fragments have summed.
template <class SumOf>
Spectrum meanOverFragments(const Film& film, int x, int y, bool withGround, SumOf sumOf) {
    Spectrum sum(0);
    for (int plane = 0; plane < planeCount; ++plane) {
        const int place = film.rows[y].pixels[x].fragments[plane];
        if (place != 0 && (withGround || static_cast<Plane>(plane) != Plane::Ground)) {
            sum += sumOf(film.rows[y].fragments[place], place, static_cast<Plane>(plane));
        }
    }
    return sum / samplesAt(film, x, y);
}

FilmImage composed(const Film& film, const FilmLight& light, const Scene& scene) {
    const auto gain = static_cast<float>(std::exp2(scene.stage.exposure));
    return imageOver(film, [&](int x, int y) {
        const glm::vec4 seen = film.rows[y].pixels[x].seen / samplesAt(film, x, y);
        const Spectrum lit = meanOverFragments(film, x, y, !scene.stage.transparent,
                                               [&](const Film::Fragment& own, int place, Plane) {
                                                   return Spectrum(own.albedo) * light[y][place].total();
                                               });
        return glm::vec4((Spectrum(seen) + lit) * gain, seen.w);
    });
}

void addGroundShadows(const Film& film, const FilmLight& light, const Scene& scene, FilmImage& image) {
    const Sun& sun = scene.sky.sun();
    // The margin keeps noise, and the faintest shade far from the model, from veiling the background.
    const float unshaded =
        0.96F * luminance(scene.sky.mean() + sun.irradiance() * (std::max(sun.direction().y, 0.0F) / pi));
    image = imageOver(film, [&](int x, int y) {
        glm::vec4 pixel = image[x + std::size_t{1} * y * film.size().x];
        if (const int place = film.rows[y].pixels[x].fragments[static_cast<int>(Plane::Ground)];
            place != 0 && unshaded > 0) {
            pixel.w += film.rows[y].fragments[place].albedo.x / samplesAt(film, x, y) *
                       std::max(1 - luminance(light[y][place].total()) / unshaded, 0.0F);
        }
        return pixel;
    });
}

/// Where the lens blurs, colours are noisy too, and no edge is there to keep.
FilmImage withSmoothBlur(const Film& film, const FilmImage& image, int step) {
    const auto share = [&](int x, int y) {
        return std::clamp(film.rows[y].pixels[x].blur / static_cast<float>(3 * step) - 0.4F, 0.0F, 1.0F);
    };
    return imageOver(film, [&](int x, int y) {
        glm::vec4 sum = image[x + std::size_t{1} * y * film.size().x];
        float weights = 1;
        for (int tap = 0; tap < 9 && share(x, y) > 0; ++tap) {
            const glm::ivec2 at = glm::clamp(glm::ivec2(x, y) + (glm::ivec2(tap % 3, tap / 3) - 1) * step,
                                             glm::ivec2(0), film.size() - 1);
            const float weight = std::min(share(x, y), share(at.x, at.y));
            sum += image[at.x + std::size_t{1} * at.y * film.size().x] * weight;
            weights += weight;
        }
        return sum / weights;
    });
}

Status denoiseWithNetwork(const Film& film, bool withGround, FilmImage& image, const Progress& progress) {
    FilmImage albedo = imageOver(film, [&](int x, int y) {
        const Spectrum seen = Spectrum(film.rows[y].pixels[x].seen) / samplesAt(film, x, y);
        return glm::vec4(glm::min(seen + meanOverFragments(film, x, y, withGround,
                                                           [](const Film::Fragment& own, int, Plane plane) {
                                                               return plane == Plane::Fog
                                                                          ? Spectrum(0)
                                                                          : Spectrum(own.albedo);
                                                           }),
                                  1.0F),
                         0);
    });
    FilmImage normal = imageOver(film, [&](int x, int y) {
        return glm::vec4(meanOverFragments(film, x, y, withGround,
                                           [](const Film::Fragment& own, int, Plane) {
                                               return Vector(own.plane) * own.albedo.w;
                                           }),
                         0);
    });
    // The network would blur the voxels' colours into each other, so it gets a grey model, except
    // where glass or the lens has made them noisy too.
    const FilmImage colours = imageOver(film, [&](int x, int y) {
        const glm::vec4 own = albedo[x + std::size_t{1} * y * film.size().x];
        const Film::Pixel& pixel = film.rows[y].pixels[x];
        const float noisy = pixel.clear ? 1 : std::clamp(pixel.blur - 0.5F, 0.0F, 1.0F);
        return glm::vec4(glm::mix(2.0F * Spectrum(own) + 0.02F, Spectrum(1), noisy), 1);
    });
    std::ranges::transform(image, colours, image.begin(), std::divides());
    std::ranges::transform(albedo, colours, albedo.begin(), std::divides());
    TUFF_CHECK(runOpenImageDenoise(film.size(), image, albedo, normal, progress));
    std::ranges::transform(image, colours, image.begin(), std::multiplies());
    return {};
}

} // namespace

Denoising denoisingFor(const Stage& stage) {
    if (!stage.denoise) {
        return Denoising::None;
    }
    return stage.denoiser == Denoiser::Auto && hasOpenImageDenoise() ? Denoising::OpenImageDenoise
                                                                     : Denoising::Builtin;
}

Result<FilmImage> resolve(const Film& film, const Scene& scene, Denoising denoising,
                          const Progress& progress) {
    const bool transparent = scene.stage.transparent;
    const bool byNetwork = denoising == Denoising::OpenImageDenoise;
    // The network does not denoise alpha.
    const bool filters = denoising == Denoising::Builtin || (byNetwork && transparent);
    TUFF_TRY(light, filters ? filteredLight(film, progress) : unfilteredLight(film));
    FilmImage image =
        byNetwork && filters ? composed(film, unfilteredLight(film), scene) : composed(film, light, scene);
    if (transparent) {
        addGroundShadows(film, light, scene, image);
    }
    light = {};
    if (byNetwork) {
        TUFF_CHECK(denoiseWithNetwork(film, !transparent, image, progress));
    }
    const bool blurred = std::ranges::any_of(film.rows, [](const Film::Row& row) {
        return std::ranges::any_of(row.pixels, [](const Film::Pixel& pixel) { return pixel.blur > 1; });
    });
    if (blurred && denoising == Denoising::Builtin) {
        image = withSmoothBlur(film, withSmoothBlur(film, image, 1), 2);
    }
    return image;
}

} // namespace tuff::trace
