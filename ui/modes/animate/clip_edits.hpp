#pragma once

#include "engine/document/clip.hpp"
#include "ui/editor/editor.hpp"

#include <functional>
#include <optional>
#include <string>

// Edits of the clip that the playhead is in.

namespace tuff {

/// As it is committed. Nothing while the rest pose shows.
std::optional<Shared<Clip>> clipAtPlayhead(const Editor& editor);
/// The clip at the playhead, or else the first. Nothing if the document has none.
std::optional<Shared<Clip>> clipToOutput(const OpenDocument& open);
/// Stops playing, and gives the time at which an edit is made.
double pauseForEdit(Editor& editor);

/// It runs on a worker, so it must own all that it uses.
using ClipChange = std::function<void(Document&, Clip&)>;
/// The call for a change that no operation's parameters can express.
OperationCall callChangingClip(const Editor& editor, const std::string& label, ClipChange change);
void changeClip(Editor& editor, const std::string& label, ClipChange change);

/// Runs an operation that has a `clip` parameter, on some layers or else on the active one.
void runOnClip(Editor& editor, const std::string& operation, Values arguments = {},
               const std::vector<LayerId>& layers = {});

} // namespace tuff
