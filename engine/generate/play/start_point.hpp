#pragma once

#include "engine/document/placement.hpp"
#include "engine/generate/play/player.hpp"

namespace tuff {

/// Where a player begins, in a layer's grid.
struct StartPoint {
    /// The middle of the soles, in half voxels.
    Int3 feet{0};
    /// The direction of the view, of any length.
    Int3 facing{0, 0, -1};
    Player player;

    /// The cells of a player of that many.
    Box body(Int3 size) const {
        const Int3 corner = (feet - Int3(size.x, 0, size.z)) >> 1;
        return {corner, corner + size};
    }

    /// Where a motion of the grid's cells takes it.
    StartPoint moved(const AffineMap& motion) const;

    /// Nothing for a layer that has none, or one of a later version.
    static std::optional<StartPoint> of(const Layer& layer);
    void storeIn(Layer& layer) const;
    /// Gives it to that layer, and takes any other layer's away.
    void placeIn(Document& document, LayerId layer) const;
};

/// A start point in the world, in metres.
struct WorldStart {
    Real3 feet{0};
    /// Level, and of length one.
    Real3 facing{0, 0, -1};
    Player player;

    static WorldStart of(const StartPoint& start, const Placement& grid);
    /// The start point of the highest visible layer that has one.
    static std::optional<WorldStart> of(const Document& document);
    /// The document's start point, or else one that is found in a layer now. Nothing if there is no room
    /// anywhere.
    static std::optional<WorldStart> chosenFor(const Document& document, LayerId layer);

    Real3 eye() const { return feet + Real3(0, Player::eyeLevel * player.height, 0); }
};

/// A dry floor inside a box with much room around it, facing a long view or a lake. It tries a few hundred
/// columns, so it is quick at any size, and may find nothing where there is little room.
std::optional<StartPoint> findStart(const Volume& volume, const Box& within, Player player, Length voxelSize,
                                    const MaterialSet& liquids);
/// Finds a start as `findStart` does, but searches until it has one if there is any.
Result<std::optional<StartPoint>> searchForStart(const Volume& volume, const Box& within, Player player,
                                                 Length voxelSize, const MaterialSet& liquids,
                                                 Progress& progress);

} // namespace tuff
