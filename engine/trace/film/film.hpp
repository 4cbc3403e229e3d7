#pragma once

#include "engine/core/progress.hpp"
#include "engine/trace/path_sample.hpp"

#include <glm/vec4.hpp>

#include <limits>
#include <vector>

namespace tuff::trace {

/// Gathers the samples of a rectangle of pixels. A pixel keeps a fragment for each Plane that it shows, so an
/// edge within it stays smooth however its light is filtered.
class Film {
public:
    /// Sums over the samples of one pixel and plane.
    struct Fragment {
        /// The light, and in w the meanSquare of the light over the albedo.
        glm::vec4 direct{0};
        glm::vec4 indirect{0};
        /// w counts the samples.
        glm::vec4 albedo{0};
        /// The mean normal, and in w the mean offset.
        glm::vec4 plane{0};
    };
    struct Pixel {
        /// Sums of what is seen directly, and of alpha.
        glm::vec4 seen{0};
        /// The least of its samples' sizes of a pixel, in voxels, and of their radii of blur, in pixels.
        float footprint = farAway;
        float blur = farAway;
        /// By Plane, the places of its fragments in the row's. Place 0 is never used.
        std::array<std::uint16_t, planeCount> fragments{};
        /// See PathSample. It is set if any sample had it.
        bool clear = false;
        /// How many samples it has, and at how many it stops.
        int samples = 0;
        int wanted = std::numeric_limits<int>::max();
    };
    /// One thread at a time may add to a row.
    struct Row {
        std::vector<Pixel> pixels;
        std::vector<Fragment> fragments{1};

        void add(int x, const PathSample& sample, float footprint, float blur);
    };

    static constexpr int longestRow = 8192;

    explicit Film(glm::ivec2 size) : rows(size.y, {std::vector<Pixel>(size.x)}), size_(size) {}

    glm::ivec2 size() const { return size_; }

    std::vector<Row> rows;
    /// How many the pixels have that have not stopped.
    int samples = 0;

private:
    glm::ivec2 size_;
};

inline void Film::Row::add(int x, const PathSample& sample, float footprint, float blur) {
    Pixel& pixel = pixels[x];
    const auto fragmentOf = [&](Plane plane) -> Fragment& {
        std::uint16_t& place = pixel.fragments[static_cast<int>(plane)];
        if (place == 0) {
            place = static_cast<std::uint16_t>(fragments.size());
            fragments.emplace_back();
        }
        return fragments[place];
    };
    const auto withSquare = [](Spectrum light, Spectrum perAlbedo) {
        const float square = meanSquare(light * perAlbedo);
        // One sample that is no number would spoil all that it is filtered into.
        return square < 1e30F ? glm::vec4(light, square) : glm::vec4(0);
    };
    ++pixel.samples;
    pixel.clear = pixel.clear || sample.clear;
    pixel.seen += glm::vec4(sample.seen, sample.alpha);
    pixel.footprint = std::min(pixel.footprint, footprint);
    pixel.blur = std::min(pixel.blur, blur);
    if (sample.plane != Plane::None) {
        Fragment& fragment = fragmentOf(sample.plane);
        const Spectrum perAlbedo = 1.0F / sample.albedo;
        fragment.direct += withSquare(sample.direct, perAlbedo);
        fragment.indirect += withSquare(sample.indirect, perAlbedo);
        fragment.albedo += glm::vec4(sample.albedo, 1);
        fragment.plane += (glm::vec4(sample.normal, sample.offset) - fragment.plane) / fragment.albedo.w;
    }
    if (sample.foggy) {
        Fragment& fog = fragmentOf(Plane::Fog);
        fog.indirect += withSquare(sample.fogLight, Spectrum(1));
        fog.albedo += glm::vec4(1);
    }
}

} // namespace tuff::trace
