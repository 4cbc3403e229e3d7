#include "ui/shell/window/qt_rasterizer.hpp"

#include "engine/core/text.hpp"
#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/qt_theme.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QPainter>
#include <QTextLayout>

namespace tuff {
namespace {

// As ImGui sets the panels' font.
constexpr int panelLineHeight = 16;
constexpr int panelBaseline = 13;
/// More than a panel can show. It bounds the time that a file's names can take.
constexpr std::size_t mostShapedBytes = 4096;
constexpr int mostShapedLines = 64;
constexpr double endlessLine = 1e6;
/// How much larger the build draws the icons. The scales 1, 1.5, 2 and 3 divide it.
constexpr int iconSheetScale = 6;

QFont panelFont(bool bold) {
    QFont font(theme::fontFamily);
    font.setPixelSize(theme::fontSize);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QString shapedPart(std::string_view text) {
    return toQt(shortened(text, mostShapedBytes));
}

int placeInQtText(std::string_view text, std::size_t byte) {
    return static_cast<int>(shapedPart(text.substr(0, byte)).size());
}

/// Lines start at the left whichever way they run, like all others in a panel. There is at least one.
void layOutLines(QTextLayout& layout, double width) {
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setTextDirection(Qt::LayoutDirectionAuto);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setFlags(QTextOption::IncludeTrailingSpaces);
    layout.setTextOption(option);
    layout.beginLayout();
    for (int row = 0; row < mostShapedLines; ++row) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(width);
        line.setPosition({0, row * panelLineHeight + panelBaseline - line.ascent()});
    }
    layout.endLayout();
}

Image straightPixelsOf(const QImage& picture) {
    const QImage plain = picture.convertToFormat(QImage::Format_RGBA8888);
    const auto* first = reinterpret_cast<const Pixel*>(plain.constBits());
    return {plain.width(), plain.height(), {first, first + plain.width() * plain.height()}};
}

} // namespace

Image QtRasterizer::drawIcons(int cellPixels) const {
    const QImage large(pathToQt(resourceFolder() / "icons.png"));
    return straightPixelsOf(large.scaled(large.size() / (iconSize * iconSheetScale) * cellPixels,
                                         Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

TextPicture QtRasterizer::drawText(const TextBlock& block, double pixelRatio) const {
    const QFont font = panelFont(block.bold);
    QString text = shapedPart(block.text);
    if (block.overflow == TextBlock::Overflow::Elide) {
        text = QFontMetricsF(font).elidedText(text, Qt::ElideRight, block.width);
    } else if (block.overflow == TextBlock::Overflow::Wrap) {
        text.replace('\n', QChar::LineSeparator);
    }
    QTextLayout layout(text, font);
    layOutLines(layout, block.overflow == TextBlock::Overflow::Wrap ? block.width : endlessLine);
    Real2 size(0, layout.lineCount() * panelLineHeight);
    for (int row = 0; row < layout.lineCount(); ++row) {
        size.x = std::max(size.x, std::ceil(layout.lineAt(row).naturalTextWidth()));
    }
    size.x = std::clamp<double>(block.width, 0, size.x);

    const glm::ivec2 pixels(glm::ceil((size + 2.0 * TextPicture::margin) * pixelRatio));
    QImage picture(pixels.x, pixels.y, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.scale(pixelRatio, pixelRatio);
    painter.translate(TextPicture::margin, TextPicture::margin);
    painter.setClipRect(QRectF(-1, -TextPicture::margin, size.x + 2, size.y + 2 * TextPicture::margin));
    painter.setPen(toColour(block.colour));
    QTextLayout::FormatRange selection;
    selection.start = placeInQtText(block.text, block.selectionStart);
    selection.length = placeInQtText(block.text, block.selectionEnd) - selection.start;
    selection.format.setBackground(QColor(theme::accent.r, theme::accent.g, theme::accent.b, 102));
    layout.draw(&painter, {-block.scroll, 0},
                QList<QTextLayout::FormatRange>(selection.length > 0 ? 1 : 0, selection));
    painter.end();
    return {straightPixelsOf(picture), size};
}

float QtRasterizer::widthOf(std::string_view text, bool bold) const {
    return static_cast<float>(std::ceil(QFontMetricsF(panelFont(bold)).horizontalAdvance(shapedPart(text))));
}

float QtRasterizer::caretAt(std::string_view text, std::size_t byte) const {
    QTextLayout layout(shapedPart(text), panelFont(false));
    layOutLines(layout, endlessLine);
    return static_cast<float>(layout.lineAt(0).cursorToX(placeInQtText(text, byte)));
}

std::size_t QtRasterizer::byteAt(std::string_view text, float x) const {
    QTextLayout layout(shapedPart(text), panelFont(false));
    layOutLines(layout, endlessLine);
    // Beyond the ends of a line, Qt takes no heed of its direction.
    const QTextLine line = layout.lineAt(0);
    const int place = line.xToCursor(std::max(0.5, std::min<double>(x, line.naturalTextWidth() - 0.5)));
    return static_cast<std::size_t>(layout.text().left(place).toUtf8().size());
}

} // namespace tuff
