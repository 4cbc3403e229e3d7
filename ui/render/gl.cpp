#include "ui/render/gl.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace tuff {
namespace {

std::string_view glText(GLenum name) {
    const GLubyte* text = glGetString ? glGetString(name) : nullptr;
    return text ? reinterpret_cast<const char*>(text) : "none";
}

void attachSampled(const GlRenderbuffer& buffer, GLenum attachment, GLenum format, glm::ivec2 size,
                   int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

int glLimit(GLenum name) {
    std::array<GLint, 2> values{};
    glGetIntegerv(name, values.data());
    return values[0];
}

Image thinnedTo(const Image& image, int longest) {
    Image thin{std::min(image.width, longest), std::min(image.height, longest)};
    const auto source = [](int at, int own, int whole) { return static_cast<int>((at + 0.5) * whole / own); };
    for (int y = 0; y < thin.height; ++y) {
        for (int x = 0; x < thin.width; ++x) {
            thin.pixels.push_back(
                image.at(source(x, thin.width, image.width), source(y, thin.height, image.height)));
        }
    }
    return thin;
}

} // namespace

GraphicsDriver& graphicsDriver() {
    static GraphicsDriver driver;
    return driver;
}

Status loadOpenGl(GLADloadfunc lookUp) {
    if (gladLoadGL(lookUp) < GLAD_MAKE_VERSION(3, 3)) {
        return fail("Tuff needs OpenGL 3.3, and this system offers {}; update the graphics driver",
                    glText(GL_VERSION));
    }
    graphicsDriver() = {cleanText(fmt::format("{}, {}, OpenGL {}", glText(GL_VENDOR), glText(GL_RENDERER),
                                              glText(GL_VERSION))),
                        std::min({glLimit(GL_MAX_TEXTURE_SIZE), glLimit(GL_MAX_RENDERBUFFER_SIZE),
                                  glLimit(GL_MAX_VIEWPORT_DIMS)}),
                        static_cast<std::uint32_t>(glLimit(GL_MAX_TEXTURE_BUFFER_SIZE))};
    return {};
}

bool drawsInSoftware() {
    const std::string_view renderer = glText(GL_RENDERER);
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

void allocateTexture(const GlTexture& texture, glm::ivec2 size, GLenum format, GLint filter,
                     const void* pixels) {
    bindTexture(0, texture);
    const bool depth = format == GL_DEPTH_COMPONENT24;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void uploadImage(const GlTexture& texture, const Image& image) {
    if (const int longest = graphicsDriver().textureSize; std::max(image.width, image.height) > longest) {
        uploadImage(texture, thinnedTo(image, longest));
        return;
    }
    allocateTexture(texture, {image.width, image.height}, GL_RGBA8, GL_NEAREST);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.pixels.data());
}

void smoothBoundTexture() {
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void RenderTarget::bind(glm::ivec2 size, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size.x, size.y);
    if (size == size_ && samples == samples_) {
        return;
    }
    size_ = size;
    samples_ = samples;
    if (samples > 1) {
        attachSampled(sampledColour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
        attachSampled(sampledDepth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size, samples);
        return;
    }
    allocateTexture(colour_, size, GL_RGBA8, GL_LINEAR);
    allocateTexture(depth_, size, GL_DEPTH_COMPONENT24, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
}

void RenderTarget::resolveInto(RenderTarget& target) const {
    target.bind(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    target.bind(size_);
}

} // namespace tuff
