#pragma once

#include "ui/viewport/workbench.hpp"

namespace tuff {

/// The Break panel. It applies blocky pieces as layers, and hands sharp ones to the export.
/// It starts with the settings in `last`, and keeps them there as they change.
Form breakForm(Workbench& bench, std::shared_ptr<Values> last);

/// The options of a breakable asset, over its exploded view. It has no `accept`, and its values include some
/// that are only for that view.
Form breakableExportForm(Workbench& bench, Values values);

/// Opens that form with the Break panel's values.
void exportBroken(Workbench& bench, Values values);

} // namespace tuff
