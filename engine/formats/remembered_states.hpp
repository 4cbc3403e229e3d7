#pragma once

#include "engine/formats/format.hpp"
#include "engine/platform/file_versions.hpp"

// The working state of files that were closed without a save, or that cannot hold one. It is kept in the
// user's state folder. Nothing is lost if that fails, so no failure is reported.
namespace tuff {

void rememberState(const Path& file, std::uint64_t contentHash, const Attachments& workingState);

/// Nothing unless the file still has the content that it had then.
std::optional<Attachments> recallState(const Path& file, std::uint64_t contentHash,
                                       const FormatRegistry& formats);

} // namespace tuff
