#pragma once

#include "engine/core/shared.hpp"
#include "engine/image/picture.hpp"
#include "engine/platform/files.hpp"
#include "engine/sprite/sheets/atlas.hpp"
#include "engine/sprite/sheets/sheet_guessing.hpp"

namespace tuff {

/// A picture as it was read, with what Tuff noticed about it.
struct PictureFile {
    /// Absolute. Empty for a picture from the clipboard.
    Path path;
    /// A hash of the file's bytes.
    std::uint64_t fingerprint = 0;
    Picture picture;
    std::optional<Rgb> likelyBackground;
    bool magentaKey = false;
    int enlargement = 1;
    std::optional<SheetGuess> sheet;
    /// The bytes of a file that has layers, from which some of them can be drawn alone.
    Bytes layered;
    /// What the file of PictureRole::Atlas holds, in place of a picture.
    Result<SheetAtlas> atlas;

    static PictureFile of(Picture picture, Path path = {}, std::uint64_t fingerprint = 0);

    bool operator==(const PictureFile& other) const {
        return !path.empty() && path == other.path && fingerprint == other.fingerprint;
    }
};

enum class PictureRole { Main, Side, Top, ColourMap, Back, DepthMap, Atlas };

/// The names under which a link stores each role's file.
inline constexpr std::array<const char*, 7> pictureRoleNames{"file", "side",      "top",  "colour_map",
                                                             "back", "depth_map", "atlas"};

using SpriteFiles = std::map<PictureRole, Path>;
/// The pictures that one model is made from. There is always a main one.
using SpriteSources = std::map<PictureRole, Shared<PictureFile>>;

/// Errors name the file.
Result<SpriteSources> loadSources(const SpriteFiles& files, const ForeignDecoder& foreign,
                                  Progress& progress);

/// The name that a picture's atlas usually has: hero.png.json if that exists, and otherwise hero.json.
Path usualAtlasOf(const Path& picture);
/// Whether a file lists the frames of that picture, however badly.
bool isAtlasOf(const Path& atlas, const Path& picture);
/// Adds the atlas that lies beside the main picture, unless one is given.
SpriteFiles withAtlasBeside(SpriteFiles files);

/// Changes when any of the files does.
std::uint64_t fingerprintOf(const SpriteSources& sources);

/// Whether a file is a picture, going by its first bytes or, failing that, its extension.
bool isPictureFile(const Path& path);

} // namespace tuff
