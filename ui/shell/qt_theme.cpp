#include "tuff/shell/qt_theme.hpp"

#include "tuff/panels/theme.hpp"
#include "tuff/shell/qt_text.hpp"

#include <QApplication>
#include <QIcon>
#include <QPainter>
#include <QPalette>

namespace tuff {
namespace {

QColor toColour(Rgb colour) {
    return {colour.r, colour.g, colour.b};
}

QPalette darkPalette() {
    QPalette palette(toColour(theme::control), toColour(theme::panel));
    const auto paint = [&](Rgb colour, std::initializer_list<QPalette::ColorRole> roles,
                           QPalette::ColorGroup group = QPalette::All) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(group, role, toColour(colour));
        }
    };
    paint(theme::text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    paint(theme::disabledText, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText},
          QPalette::Disabled);
    paint(theme::well, {QPalette::Base, QPalette::ToolTipBase});
    paint(theme::panel, {QPalette::AlternateBase});
    paint(theme::mutedText, {QPalette::PlaceholderText});
    paint(theme::accent, {QPalette::Highlight, QPalette::Link});
    paint(theme::onAccent, {QPalette::HighlightedText});
    return palette;
}

QString styleSheet() {
    QString sheet = QString::fromUtf8(
#include "theme.qss.inc"
    );
    for (const auto& [name, colour] : {std::pair("@chrome", theme::chrome),
                                       {"@control", theme::control},
                                       {"@hovered", theme::hovered},
                                       {"@border", theme::border},
                                       {"@text", theme::text},
                                       {"@muted", theme::mutedText},
                                       {"@disabled", theme::disabledText},
                                       {"@accent", theme::accent},
                                       {"@onAccent", theme::onAccent}}) {
        sheet.replace(name, toQt(hexColour(colour)));
    }
    return sheet;
}

/// A block of stone with a doorway carved in it.
QIcon appIcon() {
    QPixmap picture(128, 128);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto face = [&](const QColor& colour, const QPolygon& corners) {
        painter.setBrush(colour);
        painter.drawPolygon(corners);
    };
    const QColor stone = toColour(theme::accent);
    face(stone.lighter(125), {{64, 6}, {116, 34}, {64, 62}, {12, 34}});
    face(stone, {{12, 34}, {64, 62}, {64, 122}, {12, 94}});
    face(stone.darker(150), {{64, 62}, {116, 34}, {116, 94}, {64, 122}});
    face(toColour(theme::onAccent), {{28, 66}, {48, 77}, {48, 113}, {28, 103}});
    painter.end();
    return picture;
}

} // namespace

void applyQtTheme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    QFont font(theme::fontFamily);
    font.setPixelSize(theme::fontSize);
    QApplication::setFont(font);
    QApplication::setWindowIcon(appIcon());
    qApp->setStyleSheet(styleSheet());
}

} // namespace tuff
