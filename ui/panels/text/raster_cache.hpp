#pragma once

#include "ui/panels/rasterizer.hpp"
#include "ui/render/gl.hpp"
#include "ui/tools/icon.hpp"

#include <imgui.h>

#include <map>

namespace tuff {

/// Keeps what a Rasterizer has drawn as textures, and draws those into the current ImGui window, pixel for
/// pixel.
class RasterCache {
public:
    explicit RasterCache(const Rasterizer& source) : rasterizer(source) {}

    /// Call it before each frame.
    void beginFrame(double pixelRatio);

    void drawIcon(Icon icon, ImVec2 centre, ImU32 colour) const;
    ImVec2 sizeOf(const TextBlock& block) { return textureOf(block).size; }
    /// `corner` is the top left of its first line.
    void drawText(const TextBlock& block, ImVec2 corner);

    const Rasterizer& rasterizer;

private:
    struct TextTexture {
        GlTexture texture;
        Real2 pixels{0};
        ImVec2 size;
        std::uint64_t lastUsed = 0;
    };

    const TextTexture& textureOf(const TextBlock& block);
    void draw(const GlTexture& texture, Real2 corner, Real2 pixels, Real2 from, Real2 to, ImU32 colour) const;

    double pixelRatio_ = 0;
    std::uint64_t frame_ = 0;
    GlTexture icons_;
    int iconPixels_ = 1;
    /// The number of columns and rows in `icons_`.
    glm::ivec2 iconCells_{1};
    std::map<std::string, TextTexture> texts_;
};

} // namespace tuff
