#pragma once

#include <glad/gl.h>

#include "engine/image/image.hpp"

#include <glm/vec2.hpp>

#include <utility>

namespace tuff {

/// Loads OpenGL for the current context. Fails, with advice, unless it offers version 3.3.
Status loadOpenGl(GLADloadfunc lookUp);

/// What the driver has told `loadOpenGl`. Until then, it has the least that OpenGL 3.3 promises.
struct GraphicsDriver {
    std::string name = "not started";
    /// The longest side of a texture, and of anything that is drawn into.
    int textureSize = 1024;
    /// The most texels of a buffer texture.
    std::uint32_t bufferTexels = 65'536;
};

/// Tests lower the limits, before they make anything that depends on them.
GraphicsDriver& graphicsDriver();

/// Whether the driver is a software rasterizer, such as llvmpipe.
bool drawsInSoftware();

/// Owns one OpenGL object. Its context must be current when it is made and when it is destroyed.
template <PFNGLGENBUFFERSPROC* generate, PFNGLDELETEBUFFERSPROC* destroy>
class GlObject {
public:
    GlObject() { (*generate)(1, &name_); }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() { (*destroy)(1, &name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&glGenBuffers, &glDeleteBuffers>;
using GlVertexArray = GlObject<&glGenVertexArrays, &glDeleteVertexArrays>;
using GlTexture = GlObject<&glGenTextures, &glDeleteTextures>;
using GlRenderbuffer = GlObject<&glGenRenderbuffers, &glDeleteRenderbuffers>;
using GlFramebuffer = GlObject<&glGenFramebuffers, &glDeleteFramebuffers>;

/// OpenGL takes offsets into a buffer as pointers.
inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

inline void bindTexture(int unit, const GlTexture& texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glActiveTexture(GL_TEXTURE0);
}

/// Gives a texture its size, with no mipmaps and clamped edges, and leaves it bound.
void allocateTexture(const GlTexture& texture, glm::ivec2 size, GLenum format, GLint filter,
                     const void* pixels = nullptr);

/// Fills a texture with an image, with nearest-neighbour filtering. One that is too large for the driver is
/// thinned out.
void uploadImage(const GlTexture& texture, const Image& image);
/// Gives the texture that was just filled mipmaps and linear filtering.
void smoothBoundTexture();

/// Colour and depth to draw into. With one sample they are textures.
class RenderTarget {
public:
    /// Binds it and sets the viewport. The content is lost if the size or the samples change.
    void bind(glm::ivec2 size, int samples = 1);
    /// Copies colour and depth to a target of one sample, and leaves that bound.
    void resolveInto(RenderTarget& target) const;

    GLuint framebuffer() const { return framebuffer_.name(); }
    const GlTexture& colour() const { return colour_; }
    const GlTexture& depth() const { return depth_; }
    glm::ivec2 size() const { return size_; }

private:
    GlFramebuffer framebuffer_;
    GlTexture colour_;
    GlTexture depth_;
    GlRenderbuffer sampledColour_;
    GlRenderbuffer sampledDepth_;
    glm::ivec2 size_{0};
    int samples_ = 0;
};

} // namespace tuff
