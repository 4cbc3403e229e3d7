#pragma once

#include "engine/platform/files.hpp"

// Tells the side files of an earlier export, which the next may replace, from a user's own.
namespace tuff {

/// What an OBJ file of Tuff's starts with.
inline constexpr std::string_view objHeading = "# Tuff ";
/// Ends that heading if the MTL file carries checksums, which those of version 0.1.0 do not.
inline constexpr std::string_view objHasChecksums = ", materials with checksums";

/// What the creator of an FBX file of Tuff's starts with, and what follows its stem in the names of its
/// textures.
inline constexpr std::string_view fbxSignature = "Tuff voxel editor ";
inline constexpr std::string_view fbxTextureMark = "_colours";

/// An MTL file's text after a comment that holds its checksum and those of its textures.
std::string withChecksums(const std::string& materials, const std::vector<std::uint64_t>& textureHashes);

/// Whether Tuff wrote a file that lies beside `main`, and nobody has changed it, as far as its format tells.
bool isOwnSideFile(const Path& side, const Path& main);

} // namespace tuff
