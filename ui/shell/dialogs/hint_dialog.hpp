#pragma once

#include "engine/sprite/hint_rules.hpp"

class QWidget;

namespace tuff {

/// Lets the user change their own rules, beside the built-in ones. Nothing if they cancel.
std::optional<HintRules> askForHintRules(QWidget& window, HintRules rules);

} // namespace tuff
