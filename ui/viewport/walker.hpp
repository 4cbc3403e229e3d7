#pragma once

#include "engine/generate/play/start_point.hpp"

namespace tuff {

/// What a walker stands on and bumps into: the visible layers, and a floor beneath them all.
class Terrain {
public:
    explicit Terrain(const Document& document);

    /// Whether anything solid is in a box, which is in metres.
    bool blocks(Real3 low, Real3 high) const;
    /// Whether any voxel is there, even of a liquid.
    bool holds(Real3 point) const;
    bool hasRoofOver(Real3 point) const;
    double largestVoxel() const;

private:
    bool meets(Real3 low, Real3 high, const MaterialSet& ignored) const;

    std::vector<PlacedVolume> volumes_;
    MaterialSet liquids_;
    double floor_ = 0;
};

/// A player's box under gravity. Its speeds follow its height.
class Walker {
public:
    struct Controls {
        /// Where to go: horizontal, and at most of length one.
        Real3 direction{0};
        bool runs = false;
        /// Jumps, swims upwards, or climbs what is in the way.
        bool rises = false;
    };

    explicit Walker(const WorldStart& start) : player_(start.player), feet_(start.feet) {}

    void advance(const Terrain& terrain, const Controls& controls, double seconds);
    /// If it is inside something, moves it a little way out. Returns whether it is free.
    bool comeFree(const Terrain& terrain);

    Real3 feet() const { return feet_; }
    /// The eye lags behind the feet, so that it follows a step smoothly.
    Real3 eye() const { return feet_ + Real3(0, Player::eyeLevel * player_.height + eyeLag_, 0); }
    bool resting() const { return grounded_ && eyeLag_ == 0; }

private:
    bool fits(const Terrain& terrain, Real3 feet) const;
    /// Sweeps the player's box as far along an offset as it fits. The offset must be shorter than the player.
    Real3 moved(const Terrain& terrain, Real3 from, Real3 offset) const;
    /// Walks along an offset. Returns whether it got all the way, over a step if need be.
    bool stride(const Terrain& terrain, Real3 offset);
    void tick(const Terrain& terrain, const Controls& controls, double seconds);

    Player player_;
    Real3 feet_;
    double upwardSpeed_ = 0;
    double eyeLag_ = 0;
    bool grounded_ = false;
};

} // namespace tuff
