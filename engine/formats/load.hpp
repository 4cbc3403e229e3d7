#pragma once

#include "engine/formats/format.hpp"

namespace tuff {

struct LoadedDocument {
    Document document;
    const Format* format = nullptr;
    Warnings warnings;
    /// The document's voxel size is the file's own or was asked for, and is not just the default.
    bool statesVoxelSize = false;
    /// See Source::companions.
    std::vector<Path> companions;
};

/// Gives the arguments for a format's reader, once the file's format is known.
using AskForArguments = std::function<Result<Values>(const Format&)>;

/// Reads a file as `format` or, if that is null, as what its content says; failing that, its extension.
/// The document is valid. Errors name the file.
Result<LoadedDocument> loadDocument(const FormatRegistry& registry, const Path& path, Progress& progress,
                                    const Format* format = nullptr, const AskForArguments& ask = {});

/// Reads bytes in memory as `loadDocument` reads a file.
Result<LoadedDocument> parseDocument(const FormatRegistry& registry, const Source& source, Progress& progress,
                                     const Format* format = nullptr, const AskForArguments& ask = {});

/// The path itself, unless it is the folder of a Minecraft world, which is read through its level.dat.
Path fileStandingFor(const Path& path);

/// Warns if `cleanText` has had to replace letters in any of them.
void warnOfUnreadableNames(const std::vector<std::string>& names, Warnings& warnings);

/// The extensions of the formats that can be read, each once. A world is known by its whole name.
std::vector<std::string> readableExtensions(const FormatRegistry& registry);

} // namespace tuff
