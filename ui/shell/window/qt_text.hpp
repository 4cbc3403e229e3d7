#pragma once

#include "engine/platform/files.hpp"

#include <QFile>
#include <QString>

namespace tuff {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}
inline QString pathToQt(const Path& path) {
    return QFile(path).fileName();
}
inline Path toPath(const QString& text) {
    return Path(text.toStdString()).make_preferred();
}

/// A file's name without its folder, fit to be shown.
inline std::string fileNameOf(const Path& path) {
    return cleanText(utf8Of((path.has_filename() ? path : path.parent_path()).filename()));
}

/// Escapes text for a menu item, where an ampersand would mark a shortcut.
inline QString menuText(QString text) {
    return text.replace("&", "&&");
}

} // namespace tuff
