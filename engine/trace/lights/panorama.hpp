#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/stage/stage.hpp"
#include "engine/platform/paths.hpp"
#include "engine/trace/lights/light_sample.hpp"

#include <vector>

namespace tuff::trace {

/// A sky picture as a light, which is sampled by its brightness. Its middle lies towards -Z, behind a model.
class Panorama {
public:
    explicit Panorama(SkyPicture picture);

    const SkyPicture& picture() const { return picture_; }
    Spectrum radiance(Vector direction) const;
    LightSample sample(glm::vec2 u) const;
    float density(Vector direction) const;
    /// What it gives a floor with nothing on it.
    Spectrum floorIrradiance() const { return floorIrradiance_; }

private:
    Spectrum texel(int x, int y) const;

    SkyPicture picture_;
    /// The picture is sampled by cells of several texels.
    glm::ivec2 cells_;
    /// For each row, the running sums of its cells' weights from 0; and the running sums of the rows'.
    std::vector<float> rowSums_;
    std::vector<float> sums_;
    Spectrum floorIrradiance_{0};
};

/// Reads an .hdr or .exr panorama, and reduces it to at most 4,096 pixels a side. Errors name the file.
Result<SkyPicture> loadSkyPicture(const Path& path, Progress& progress);

} // namespace tuff::trace
