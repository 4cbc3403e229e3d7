#pragma once

#include "engine/sprite/frame_record.hpp"
#include "engine/sprite/options.hpp"

namespace tuff {

/// The voxels of one layer or frame, in the grid of its drawing's pixels.
struct SpritePiece {
    /// Says where in its file the piece's drawing is.
    int key = 0;
    /// The name of the piece's layer, if there are several pieces.
    std::string name;
    Volume volume;
    /// The move that puts it in the middle, or in its place beside the others, and on the ground.
    Int3 home{0};
    int milliseconds = 100;
    /// The cells that a tile takes up. It is empty for any other piece.
    Box tile;
};

/// The axis along which each pixel becomes a run of voxels. Views and slices have none.
enum class ThicknessAxis { X, Y, Z, None };
ThicknessAxis thicknessAxisOf(const SpriteOptions& options);

struct SpriteModel {
    /// There is at least one piece.
    std::vector<SpritePiece> pieces;
    bool flipbook = false;
    /// These are as in SpritePlan.
    std::vector<FrameRecord> frames;
    std::vector<FrameTag> clips;
    Values guessed;
    ThicknessAxis thicknessAxis = ThicknessAxis::None;
    Warnings warnings;
    std::vector<std::string> notes;
};

inline constexpr std::uint64_t mostSpriteVoxels = std::uint64_t{1} << 28;
inline constexpr std::size_t mostSpritePieces = 4096;

/// Fails, before any voxel is made, if there would be too many. Errors name the picture. It takes the sources
/// and the options that `settleSprite` leaves.
Result<SpriteModel> makeSpriteModel(const SpriteSources& sources, const SpriteOptions& options,
                                    MaterialId material, Progress& progress);

/// Fails, with a remedy, if there would be more than `mostSpriteVoxels`.
Status checkSpriteVoxels(std::uint64_t voxels, const PictureFile& file, const SpriteOptions& options);

} // namespace tuff
