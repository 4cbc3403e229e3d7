#include "ui/shell/window/keyboard_layout.hpp"

#include <QKeyEvent>
#include <QOperatingSystemVersion>

#include <string_view>

namespace tuff {

Qt::Key keyByPlace(const QKeyEvent& event) {
    // By the keyboard's own codes, to which X11 and Wayland add 8. An on-screen keyboard has none.
    constexpr std::string_view places = "                QWERTYUIOP[]  ASDFGHJKL;'   ZXCVBNM,.";
    constexpr quint32 offset =
        QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows ? 0 : 8;
    const quint32 place = event.nativeScanCode() - offset;
    return static_cast<Qt::Key>(place < places.size() && places[place] != ' ' ? places[place] : event.key());
}

Qt::Key latinKey(const QKeyEvent& event) {
    const bool foreign = event.key() < Qt::Key_Escape && QChar::script(event.key()) > QChar::Script_Latin;
    return foreign ? keyByPlace(event) : static_cast<Qt::Key>(event.key());
}

} // namespace tuff
