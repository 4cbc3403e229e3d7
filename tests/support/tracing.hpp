#pragma once

#include "engine/trace/picture.hpp"
#include "tests/support/documents.hpp"

#include <QtGlobal>

namespace tuff::test {

inline constexpr Rgb whiteColour{255, 255, 255};

/// A white sky and nothing else, under which whatever loses no light vanishes.
inline Stage furnaceStage() {
    return {.sunStrength = 0,
            .skyColour = whiteColour,
            .ground = false,
            .width = 24,
            .height = 24,
            .bounces = 256,
            .denoise = false};
}

/// No light at all.
inline Stage darkStage() {
    Stage stage = furnaceStage();
    stage.skyStrength = 0;
    return stage;
}

/// Material 2 has the surface, and the others are matte. A voxel is a metre.
inline trace::Subject subjectOf(const std::vector<Volume>& layers, const Surface& second = {}) {
    Palette palette = Palette::standard();
    palette.entries[2].surface = second;
    trace::Subject subject{.palette = Shared(palette)};
    for (const Volume& volume : layers) {
        subject.volumes.push_back({.volume = volume, .placement = {.voxelSize = Length::fromMetres(1)}});
    }
    return subject;
}

inline trace::Scene tracedScene(const trace::Subject& subject, const Stage& stage) {
    return trace::SceneBuilder().build(subject, stage, Progress()).value();
}

inline HalfImage traced(const trace::Subject& subject, const Stage& stage, const StageCamera& camera) {
    Progress progress;
    return trace::tracePicture(tracedScene(subject, stage), camera, progress).value();
}

/// Looks straight down on a square of that side.
inline StageCamera fromAbove(Real3 target, double side) {
    return {{Projection::Orthographic, 90}, "", target, 0, 90, side / 2};
}

inline glm::dvec4 meanOf(const HalfImage& image) {
    glm::dvec4 sum(0);
    forEachCell({Int3(0), {image.width, image.height, 1}},
                [&](Int3 pixel) { sum += image.at(pixel.x, pixel.y); });
    return sum / static_cast<double>(image.pixels.size());
}

inline bool within(double found, double wanted, double share) {
    if (std::abs(found - wanted) > share * std::abs(wanted)) {
        qWarning("found %g in place of %g", found, wanted);
    }
    return std::abs(found - wanted) <= share * std::abs(wanted);
}

} // namespace tuff::test
