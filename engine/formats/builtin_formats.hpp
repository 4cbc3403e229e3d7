#pragma once

#include "engine/formats/format.hpp"

namespace tuff {

// Each adds the formats of one file or folder. This list both declares and calls them, in the order in which
// files are recognised.
#define TUFF_FORMAT_FILES(EACH)                                                                              \
    EACH(addNativeFormat)                                                                                    \
    EACH(addMagicaVoxelFormat)                                                                               \
    EACH(addPvoxFormat)                                                                                      \
    EACH(addMinecraftFormats)                                                                                \
    EACH(addVoxEditFormats)                                                                                  \
    EACH(addVengiFormat)                                                                                     \
    EACH(addBinvoxFormat)                                                                                    \
    EACH(addQubicleTreeFormats)                                                                              \
    EACH(addQubicleExchangeFormat)                                                                           \
    EACH(addWestwoodFormat)                                                                                  \
    EACH(addGoxelFormat)                                                                                     \
    EACH(addSlabFormats)                                                                                     \
    EACH(addQubicleFormat)                                                                                   \
    EACH(addVoxel3dFormat)

#define TUFF_DECLARE(add) void add(FormatRegistry& registry);
TUFF_FORMAT_FILES(TUFF_DECLARE)
#undef TUFF_DECLARE

// These come after the voxel formats.
void addMeshFormats(FormatRegistry& registry, const GeneratorRegistry& generators);
void addSlicesFormat(FormatRegistry& registry);
void addSheetFormat(FormatRegistry& registry);
void addVxlFormats(FormatRegistry& registry);

/// The file that stands for a Minecraft world's folder.
inline constexpr std::string_view worldFileName = "level.dat";

/// The error for a voxel format that Tuff knows of and cannot read. Nothing for any other file.
std::optional<Failure> knownButUnreadable(const Source& source);

/// The error for opening a picture as if it were a model.
Failure notAModel();

} // namespace tuff
