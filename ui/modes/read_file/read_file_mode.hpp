#pragma once

#include "ui/editor/live_edit_mode.hpp"
#include "ui/modes/read_file/file_preview.hpp"

#include <functional>
#include <string>

namespace tuff {

/// A file whose format has options for reading, such as a mesh that is to be voxelized.
struct FileToRead {
    Path path;
    const Format* format = nullptr;
    FileUse use;
    /// For the button that accepts, such as "Open".
    std::string verb;
    /// Reads the file with the options that were chosen.
    std::function<void(const Values&)> read;
};

/// Asks for those options, with the file previewed in the views. The preview itself is never committed.
void askHowToRead(Editor& editor, const FormatRegistry& formats, const FileToRead& file);

} // namespace tuff
