#pragma once

#include "ui/editor/editor.hpp"

#include <optional>

namespace tuff {

/// The clip at the playhead, or else the first. Nothing if the document has none.
std::optional<Shared<Clip>> clipToOutput(const OpenDocument& open);

void addClipBakingForm(Editor& editor);

} // namespace tuff
