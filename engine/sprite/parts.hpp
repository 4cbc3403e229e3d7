#pragma once

#include "engine/sprite/plan.hpp"

// The depths of the parts that a picture's layers become.
namespace tuff {

/// Gives each drawing its depth. One that the user has given none goes round what it covers from edge to
/// edge, as a hat or a belt does, and is thin if it is mostly hidden behind the figure.
Status planParts(SpritePlan& plan, const SpriteOptions& options);

/// A layer's name in lower case, without the marks that separate the entries of `part_depths`.
std::string partKeyOf(std::string_view name);
/// Reads "Head=8, Cape=2". The names are as `partKeyOf` gives them.
Result<std::map<std::string, int>> parsePartDepths(std::string_view text);
std::string formatPartDepths(const std::map<std::string, int>& depths);

} // namespace tuff
