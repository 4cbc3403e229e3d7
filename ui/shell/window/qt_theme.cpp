#include "ui/shell/window/qt_theme.hpp"

#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QApplication>
#include <QFont>
#include <QFontDatabase>
#include <QIcon>
#include <QPalette>

namespace tuff {
namespace {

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
                                       {"@panel", theme::panel},
                                       {"@control", theme::control},
                                       {"@hovered", theme::hovered},
                                       {"@border", theme::border},
                                       {"@text", theme::text},
                                       {"@muted", theme::mutedText},
                                       {"@disabled", theme::disabledText},
                                       {"@problem", theme::problem},
                                       {"@accent", theme::accent},
                                       {"@onAccent", theme::onAccent}}) {
        sheet.replace(name, toQt(hexColour(colour)));
    }
    return sheet;
}

} // namespace

void applyQtTheme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    // It comes before the font, as a new style brings back the system's fonts for menus and messages.
    qApp->setStyleSheet(styleSheet());
    // A package for a system that lacks Inter brings it along.
    for (const Path& file : resourceFiles("fonts")) {
        QFontDatabase::addApplicationFont(pathToQt(file));
    }
    QFont font(theme::fontFamily);
    font.setPixelSize(theme::fontSize);
    QApplication::setFont(font);
    QApplication::setWindowIcon(QIcon(pathToQt(resourceFolder() / "icon.png")));
}

} // namespace tuff
