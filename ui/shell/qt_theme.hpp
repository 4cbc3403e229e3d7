#pragma once

namespace tuff {

/// Gives the application Tuff's colours, font and icon.
void applyQtTheme();

} // namespace tuff
