#pragma once

#include "engine/image/hdr/hdr_image.hpp"
#include "engine/trace/sampling.hpp"

#include <vector>

namespace tuff::trace {

/// The halo around what is brighter than white. It is the same share of the picture at any size.
class Bloom {
public:
    explicit Bloom(const HalfImage& image);

    bool empty() const { return halo_.pixels.empty(); }
    /// `place` runs from (0, 0) at the top left to (1, 1).
    Spectrum at(glm::vec2 place) const { return halo_.at(place); }

private:
    struct Level {
        glm::ivec2 size{0};
        std::vector<Spectrum> pixels;

        /// Bilinear.
        Spectrum at(glm::vec2 place) const;
        /// Blurred by about one of its own pixels.
        Spectrum around(glm::vec2 place) const;
    };

    template <class ValueAt>
    static Level levelOf(glm::ivec2 size, ValueAt valueAt);

    Level halo_;
};

} // namespace tuff::trace
