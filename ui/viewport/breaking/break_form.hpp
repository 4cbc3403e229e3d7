#pragma once

#include "tuff/viewport/workbench.hpp"

namespace tuff {

/// The Break panel. It applies blocky pieces as layers, and hands sharp ones to the export.
Form breakForm(Workbench& bench, Values values = {});

/// The options of a breakable asset, over its exploded view. It has no `accept`, and its values include some
/// that are only for that view.
Form breakableExportForm(Workbench& bench, Values values);

/// Opens that form with the Break panel's values.
void exportBroken(Workbench& bench, Values values);

} // namespace tuff
