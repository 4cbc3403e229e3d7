#pragma once

#include "engine/image/image.hpp"
#include "ui/render/view.hpp"

#include <string>
#include <string_view>

namespace tuff {

/// Text to be drawn. Lengths are in logical pixels, and places in the text are in bytes.
struct TextBlock {
    /// What becomes of text that is wider than `width`.
    enum class Overflow { Elide, Wrap, Scroll };

    std::string text;
    Overflow overflow = Overflow::Elide;
    float width = 0;
    Rgb colour;
    bool bold = false;
    /// How much is out of sight at the left.
    float scroll = 0;
    std::size_t selectionStart = 0;
    std::size_t selectionEnd = 0;
};

struct TextPicture {
    /// Tall scripts reach beyond their line, so the image has this many logical pixels on every side.
    static constexpr int margin = 6;

    Image image;
    /// Of its lines, without the margin.
    Real2 size{0};
};

/// Draws what ImGui cannot: the icons, and text that must be shaped, as most scripts must, or needs other
/// fonts.
class Rasterizer {
public:
    /// The edge of an icon, in logical pixels.
    static constexpr int iconSize = 20;

    virtual ~Rasterizer() = default;

    /// All icons in white, row by row in the order of Icon, each in a square of that many pixels.
    virtual Image drawIcons(int cellPixels) const = 0;
    virtual TextPicture drawText(const TextBlock& block, double pixelRatio) const = 0;

    // These are for one line.
    virtual float widthOf(std::string_view text, bool bold) const = 0;
    virtual float caretAt(std::string_view text, std::size_t byte) const = 0;
    virtual std::size_t byteAt(std::string_view text, float x) const = 0;
};

} // namespace tuff
