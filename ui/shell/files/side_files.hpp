#pragma once

#include "ui/shell/files/document_files.hpp"

// Commands for the files that are not models.
namespace tuff {

struct SideFileHost {
    QWidget& window;
    Editor& editor;
    BackgroundJobs& jobs;
    DocumentFiles& files;
};

/// Runs `work` in the background, and says whether that file was saved.
void writeSideFile(const SideFileHost& host, const Path& path, const Task<Warnings>::Work& work);

/// Reads a palette file or a model in the background, and gives the document its colours.
void loadPaletteFile(const SideFileHost& host, const FormatRegistry& formats, const Path& path);
void addPaletteFileCommands(const SideFileHost& host, const FormatRegistry& formats);

} // namespace tuff
