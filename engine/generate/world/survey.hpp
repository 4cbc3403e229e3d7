#pragma once

#include "engine/generate/world/layout.hpp"

namespace tuff {

/// A coarse look at the part of a stratum around a place: where it is open, and where a player can stand.
/// Lengths are in metres. Nothing in it depends on the size of voxels.
class Survey {
public:
    enum class Stuff { Unseen, Rock, Air, Liquid };

    struct Foothold {
        Real3 feet{0};
        /// How many of the 25 columns around it have a floor that is easy to reach.
        int company = 0;
    };

    /// Samples ever wider around a point until it finds footholds, or has seen the whole stratum. `strata` is
    /// the world before its routes, and `own` is the field of this stratum's generator.
    Survey(const WorldLayout& world, const StratumLayout& stratum, const Field& strata, const Field& own,
           Real3 around, const Progress& progress);

    Stuff at(Real3 point) const;
    /// The places that are dry, and have room for the player's head within the stratum's content.
    const std::vector<Foothold>& footholds() const { return footholds_; }

private:
    static constexpr int across = 32;

    float& sample(Int3 cell) { return densities_[cell.y + levels_ * (cell.x + across * cell.z)]; }
    float sample(Int3 cell) const { return densities_[cell.y + levels_ * (cell.x + across * cell.z)]; }
    void probe(const Field& strata, const Progress& progress);
    std::vector<double> floorsIn(Int3 column, double headroom, const Field& own) const;
    void findFootholds(double headroom, const Field& own);

    Band content_;
    Band pool_;
    Real3 first_{0};
    Real3 step_{1};
    int levels_ = 0;
    std::vector<float> densities_;
    std::vector<Foothold> footholds_;
};

} // namespace tuff
