#pragma once

#include "ui/modes/export/export_mode.hpp"

#include <functional>

namespace tuff {

/// Enters the mode that suits the format, or with no options to ask for, writes at once. First `settle` deals
/// with a preview that is on show, and returns false if the user cancels.
void enterExport(Editor& editor, const ExportRequest& request, const std::function<bool()>& settle);

} // namespace tuff
