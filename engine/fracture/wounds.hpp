#pragma once

#include "engine/fracture/geometry.hpp"
#include "engine/volume/ray_cast.hpp"

// What flies from a break, and how it feels. These return numbers and move nothing. Lengths are in metres.
namespace tuff {

inline constexpr double gravity = 9.81;
/// tan 32°: how far droplets stray from a wound's normal.
inline constexpr double widestSpray = 0.6248693519093275;
inline constexpr double dropletsPerSquareMetre = 2400;

/// A broken bond, or a bore's exit.
struct Wound {
    Real3 place{0};
    /// The unit normal, along which droplets fly.
    Real3 normal{0, 1, 0};
    double area = 0;
    double severity = 1;
};

struct Droplet {
    Real3 place{0};
    Real3 velocity{0};
    double diameter = 0;

    /// The droplet's position after falling without drag. `down` has length 1.
    Real3 at(double seconds, Real3 down = {0, -1, 0}) const {
        return place + velocity * seconds + down * (gravity * seconds * seconds / 2);
    }
};

/// The droplets that a wound throws. They depend only on the arguments.
std::vector<Droplet> dropletsOf(const Wound& wound, double speedScale, std::uint64_t seed = 0);

struct Landing {
    Int3 cell{0};
    /// The normal of the face that is stained. It is zero if the droplet starts inside the voxel.
    Int3 normal{0};
    double seconds = 0;
};

/// The first voxel that a droplet meets, in a grid whose origin is its own.
std::optional<Landing> landingOf(const Droplet& droplet, const Volume& volume, double voxelEdge,
                                 Real3 down = {0, -1, 0});

/// How strongly a wound flows, from 1 to 0.
double flowAfter(double seconds);
/// When it pulses, from 0 until it has run dry.
std::vector<double> pulseTimes();

struct HitFeedback {
    double trauma = 0;
    /// How long the game should freeze (hit stop).
    double hitStopSeconds = 0;
    /// How far the camera should sway.
    double shake = 0;
};

/// The camera feedback for a hit, some time after it. Trauma decays linearly, by 1 a second.
HitFeedback hitFeedbackOf(double severity, double secondsAfter = 0);

} // namespace tuff
