#pragma once

#include "engine/platform/files.hpp"

#include <chrono>

// The versions of a file that saves have replaced. They are kept in a hidden folder beside it, so that they
// move with a project.
namespace tuff {

inline constexpr std::string_view historyFolderName = ".tuff-versions";

/// Besides the oldest version, a history holds this many of the newest, and as many that were opened.
inline constexpr std::size_t versionsKept = 10;
/// A history of more bytes than this holds only the oldest version, the newest and the one that was last
/// opened.
inline constexpr std::uint64_t mostHistoryBytes = std::uint64_t{2} << 30;

enum class VersionKind { Saved, Opened };

struct KeptVersion {
    Path path;
    VersionKind kind = VersionKind::Saved;
    /// When its content was written.
    std::chrono::sys_seconds time;
};

/// Newest first. It includes NAME.bak if that holds a version of its own.
std::vector<KeptVersion> historyOf(const Path& file);

/// Adds what the file holds now to its history, and drops old versions. As with `keepCopy`, the file must
/// then be replaced rather than changed in place.
Status addToHistory(const Path& file, VersionKind kind);

} // namespace tuff
