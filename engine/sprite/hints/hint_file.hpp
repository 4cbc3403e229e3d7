#pragma once

#include "engine/sprite/hints/hint_rules.hpp"

// The file of the user's own shape hints. Errors name it.
namespace tuff {

inline constexpr const char* hintFileName = "shape-hints.toml";

/// The file of the user's hints, which is in the folder of the editor's settings.
Path userHintFile();

/// No file means no rules.
Result<HintRules> loadHintRules(const Path& path);
/// Keeps the file's comments, and makes its folder if need be.
Status saveHintRules(const HintRules& rules, const Path& path);

} // namespace tuff
