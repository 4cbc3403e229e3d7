#include "ui/panels/text/raster_cache.hpp"

#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/widgets.hpp"

namespace tuff {

void RasterCache::beginFrame(double pixelRatio) {
    constexpr std::size_t mostTexts = 256;
    if (std::exchange(pixelRatio_, pixelRatio) != pixelRatio) {
        texts_.clear();
        iconPixels_ = static_cast<int>(std::lround(Rasterizer::iconSize * pixelRatio));
        const Image sheet = rasterizer.drawIcons(iconPixels_);
        iconCells_ = glm::ivec2(sheet.width, sheet.height) / iconPixels_;
        uploadImage(icons_, sheet);
    }
    if (texts_.size() > mostTexts) {
        std::erase_if(texts_, [this](const auto& entry) { return entry.second.lastUsed != frame_; });
    }
    ++frame_;
}

void RasterCache::draw(const GlTexture& texture, Real2 corner, Real2 pixels, Real2 from, Real2 to,
                       ImU32 colour) const {
    const Real2 first = glm::round(corner * pixelRatio_);
    ImGui::GetWindowDrawList()->AddImage(compat::textureId(texture.name()), toImGui(first / pixelRatio_),
                                         toImGui((first + pixels) / pixelRatio_), toImGui(from), toImGui(to),
                                         colour);
}

void RasterCache::drawIcon(Icon icon, ImVec2 centre, ImU32 colour) const {
    if (icon != Icon::None) {
        const int index = static_cast<int>(icon) - 1;
        const Real2 cell(glm::ivec2(index % iconCells_.x, index / iconCells_.x));
        draw(icons_, Real2(centre.x, centre.y) - Rasterizer::iconSize / 2.0, Real2(iconPixels_),
             cell / Real2(iconCells_), (cell + 1.0) / Real2(iconCells_), colour);
    }
}

const RasterCache::TextTexture& RasterCache::textureOf(const TextBlock& block) {
    const auto [entry, added] = texts_.try_emplace(fmt::format(
        "{} {} {} {} {} {} {} {}", static_cast<int>(block.overflow), block.width, ink(block.colour),
        block.bold, block.scroll, block.selectionStart, block.selectionEnd, block.text));
    TextTexture& text = entry->second;
    if (added) {
        const TextPicture picture = rasterizer.drawText(block, pixelRatio_);
        uploadImage(text.texture, picture.image);
        text.pixels = {picture.image.width, picture.image.height};
        text.size = toImGui(picture.size);
    }
    text.lastUsed = frame_;
    return text;
}

void RasterCache::drawText(const TextBlock& block, ImVec2 corner) {
    const TextTexture& text = textureOf(block);
    draw(text.texture, glm::floor(Real2(corner.x, corner.y)) - 1.0 * TextPicture::margin, text.pixels,
         Real2(0), Real2(1), IM_COL32_WHITE);
}

} // namespace tuff
