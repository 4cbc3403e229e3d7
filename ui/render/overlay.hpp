#pragma once

#include "engine/image/image.hpp"
#include "ui/render/view.hpp"

#include <glm/vec4.hpp>

namespace tuff {

/// Lines and translucent faces that are drawn over a scene, such as a tool's cursor. Points are in metres.
struct Overlay {
    /// sRGB and opacity, each from 0 to 1.
    using Colour = glm::vec4;

    static Colour colourOf(Rgb colour, float opacity = 1) {
        return {glm::vec3(colour.r, colour.g, colour.b) / 255.0F, opacity};
    }

    struct Line {
        Real3 from;
        Real3 to;
        Colour colour;
        /// In logical pixels.
        float width = 1.5F;
        /// How much of the line shows where voxels hide it.
        float throughVoxels = 0.25F;
    };
    struct Face {
        std::array<Real3, 4> corners;
        Colour colour;
        float throughVoxels = 0;
    };

    /// A picture that covers a part of the view, under the lines and faces. The rest of the view is dimmed.
    struct Backplate {
        Shared<Image> image;
        /// In logical pixels from the top left.
        Real2 corner;
        Real2 size;
    };

    std::optional<Backplate> backplate;
    std::vector<Face> faces;
    std::vector<Line> lines;

    /// The edges of a box, each once.
    void addOutline(const WorldBox& box, Colour colour, float throughVoxels = 0.25F) {
        addEdges(box.corners(), colour, throughVoxels);
    }

    /// The same for a box of cells, which may lie at an angle.
    void addOutline(const Box& cells, const Placement& grid, Colour colour, float throughVoxels = 0.25F) {
        addEdges(cornersInWorld(cells, grid), colour, throughVoxels);
    }

    void addEdges(const std::array<Real3, 8>& corners, Colour colour, float throughVoxels) {
        for (int i = 0; i < 8; ++i) {
            for (int axis = 0; axis < 3; ++axis) {
                if ((i >> axis & 1) == 0) {
                    lines.push_back({corners[i], corners[i | 1 << axis], colour, 1.5F, throughVoxels});
                }
            }
        }
    }
};

} // namespace tuff
