#pragma once

#include "engine/generate/world/layout.hpp"

// The geometry of routes, whatever they run through. Lengths are in metres.
namespace tuff {

using Polyline = std::vector<Real3>;

struct Loops {
    /// The radius of the turns. It is negative if they turn the other way.
    double radius = 0;
    /// 0 gives a spiral, and more gives flights with hairpins between.
    double flight = 0;
    /// How far from the start they begin.
    double leadIn = 0;
    int fewest = 0;
};

/// A straight centre line with a level landing at each end, and with as many loops on the way as keep it no
/// steeper than `slope`. Empty if there can be none.
Polyline centreLineBetween(Real3 from, Real3 to, double landing, double slope, const Loops& loops = {});

double levelDistance(Real3 a, Real3 b);
/// Subdivides a polyline so that its points are at most `spacing` apart. Its own points stay.
Polyline subdivided(const Polyline& course, double spacing);

/// Whether two routes, or one and itself, come so close that either would spoil the floor of the other.
bool collide(const Route& first, const Route& second);

} // namespace tuff
