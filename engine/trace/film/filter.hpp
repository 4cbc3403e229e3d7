#pragma once

#include "engine/trace/film/film.hpp"

namespace tuff::trace {

/// The light on a fragment, without its albedo. w is the mean variance of its channels.
struct Illumination {
    glm::vec4 direct{0};
    glm::vec4 indirect{0};

    Spectrum total() const { return Spectrum(direct) + Spectrum(indirect); }
};

/// For each row of a film, by the places of its fragments.
using FilmLight = std::vector<std::vector<Illumination>>;

FilmLight unfilteredLight(const Film& film);

/// Averages the light of fragments that lie in one plane and differ by no more than their noise explains. It
/// is an edge-avoiding à-trous wavelet filter, guided by variance as in Schied et al., "Spatiotemporal
/// Variance-Guided Filtering" (2017). It prefers pairs of opposite taps, which keep the shading in corners.
/// Colours are never filtered. Fails only when cancelled.
Result<FilmLight> filteredLight(const Film& film, const Progress& progress);

/// How many pixels away the filter takes light from.
inline constexpr int filterReach = 32;

} // namespace tuff::trace
