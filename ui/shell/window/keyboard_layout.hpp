#pragma once

#include <Qt>

class QKeyEvent;

namespace tuff {

/// The letter or sign that an English keyboard has in the key's place. Any other key stays what it is.
Qt::Key keyByPlace(const QKeyEvent& event);

/// The key for shortcuts: a letter of another script, such as Cyrillic, counts by its place.
Qt::Key latinKey(const QKeyEvent& event);

} // namespace tuff
