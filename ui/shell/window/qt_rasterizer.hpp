#pragma once

#include "ui/panels/rasterizer.hpp"

namespace tuff {

/// Qt shapes and orders every script, and finds the system's fonts for it.
class QtRasterizer : public Rasterizer {
public:
    Image drawIcons(int cellPixels) const override;
    TextPicture drawText(const TextBlock& block, double pixelRatio) const override;
    float widthOf(std::string_view text, bool bold) const override;
    float caretAt(std::string_view text, std::size_t byte) const override;
    std::size_t byteAt(std::string_view text, float x) const override;
};

} // namespace tuff
