#include "ui/render/overlay_renderer.hpp"

#include "engine/mesh/quad.hpp"

namespace tuff {
namespace {

/// As overlay.vert reads it.
struct Vertex {
    glm::vec4 clip;
    glm::vec4 colour;
    glm::vec3 line;
};

/// Projects on the processor, in double precision.
struct Tessellator {
    const Scene& scene;
    const glm::dmat4& toClip;
    std::vector<Vertex> vertices;

    /// Moves a point a few pixels' worth towards the eye, so that a face on a voxel's face is not hidden by
    /// it.
    glm::dvec4 project(Real3 point, double lift) const {
        const View& view = scene.view;
        const Real3 toEye = view.orthographic
                                ? view.axes[2]
                                : (view.eye() - point) / std::max(glm::distance(view.eye(), point), 1e-9);
        return toClip * glm::dvec4(point + toEye * (lift * std::abs(view.scaleAt(point))), 1);
    }

    void addQuad(const std::array<Vertex, 4>& corners) {
        for (const std::uint32_t index : quadIndices) {
            vertices.push_back(corners[index]);
        }
    }

    void add(const Overlay::Face& face) {
        std::array<Vertex, 4> corners{};
        std::ranges::transform(face.corners, corners.begin(), [&](Real3 point) {
            return Vertex{project(point, 2), face.colour, {0, 1, face.throughVoxels}};
        });
        addQuad(corners);
    }

    void add(const Overlay::Line& line) {
        glm::dvec4 from = project(line.from, 5);
        glm::dvec4 to = project(line.to, 5);
        const double fromDepth = from.z + from.w;
        const double toDepth = to.z + to.w;
        if (fromDepth < 0 && toDepth < 0) {
            return;
        }
        if (fromDepth < 0 || toDepth < 0) {
            (fromDepth < 0 ? from : to) = glm::mix(from, to, fromDepth / (fromDepth - toDepth));
        }
        const Real2 halfPixels = Real2(scene.pixels()) / 2.0;
        const Real2 along = (Real2(to) / to.w - Real2(from) / from.w) * halfPixels;
        const double halfWidth = line.width * scene.pixelRatio / 2;
        const Real2 across = Real2(-along.y, along.x) / std::max(glm::length(along), 1e-9) / halfPixels;
        const auto corner = [&](glm::dvec4 end, double side) {
            const double pixels = side * (halfWidth + 1);
            return Vertex{end + glm::dvec4(across * pixels * end.w, 0, 0),
                          line.colour,
                          {pixels, halfWidth, line.throughVoxels}};
        };
        addQuad({corner(from, -1), corner(to, -1), corner(to, 1), corner(from, 1)});
    }
};

} // namespace

void OverlayRenderer::drawBackplate(const Overlay::Backplate& backplate, const View& view,
                                    Programs& programs) {
    if (!uploaded_ || uploaded_->get() != backplate.image.get()) {
        uploaded_ = backplate.image;
        uploadImage(backplate_, *backplate.image);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    bindTexture(0, backplate_);
    const Real2 lowerLeft(backplate.corner.x, view.size.y - backplate.corner.y - backplate.size.y);
    programs.use(Shader::Backplate)
        .set("uFrame", glm::vec4(lowerLeft / view.size, backplate.size / view.size));
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void OverlayRenderer::draw(const Overlay& overlay, const Scene& scene, const glm::dmat4& toClip) {
    Tessellator tessellator{scene, toClip};
    for (const Overlay::Face& face : overlay.faces) {
        tessellator.add(face);
    }
    // Dark casings show lines on voxels of their own colour. They all lie under the lines, to keep corners
    // clean. Hairlines, such as those of grids, are meant to be faint.
    for (Overlay::Line casing : overlay.lines) {
        if (casing.width > 1) {
            casing.colour = {0, 0, 0, 0.65F * std::sqrt(casing.colour.a)};
            casing.width += 2;
            tessellator.add(casing);
        }
    }
    for (const Overlay::Line& line : overlay.lines) {
        tessellator.add(line);
    }
    const std::vector<Vertex>& vertices = tessellator.vertices;
    if (vertices.empty()) {
        return;
    }
    glBindVertexArray(layout_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytesOf(vertices)), vertices.data(), GL_STREAM_DRAW);
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glVertexAttribPointer(attribute, attribute < 2 ? 4 : 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              bufferOffset(attribute * sizeof(glm::vec4)));
        glEnableVertexAttribArray(attribute);
    }
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
}

} // namespace tuff
