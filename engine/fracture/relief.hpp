#pragma once

#include "engine/fracture/bore.hpp"
#include "engine/volume/selection.hpp"

#include <cstdint>
#include <vector>

namespace tuff {

/// Roughens the cuts of a model by warping the space inside it.
///
/// The warp depends on the place alone, so pieces that fitted still fit. It is affine in each tetrahedron of
/// a lattice, so a polygon within one stays flat, however it is triangulated. It is zero on the skin and on
/// the walls of bores, and too gentle to fold, so no piece reaches into another or out of the model.
class Relief {
public:
    /// `solid` are the cells that may be warped, and `caps` the cuts, from both sides. `amount` is from 0
    /// to 1.
    Relief(const Selection& solid, const std::vector<Bore>& bores, const std::vector<Polygon>& caps,
           double amount, std::uint64_t seed);

    /// The parts of a cap that each stay flat.
    std::vector<Polygon> facetsOf(const Polygon& cap) const;
    Real3 warp(Real3 point) const;

private:
    Real3 shiftAt(Int3 vertex) const;
    /// The share of the caps' area that the warp reaches.
    double shareWarped(const std::vector<Polygon>& caps) const;

    /// The cells around the model, and those in it that must stay.
    Volume fixed_;
    std::vector<ConvexSolid> bores_;
    double amount_;
    std::uint64_t seed_;
    /// The edge of the lattice's cubes, in voxels: a half, or a power of two.
    double spacing_ = 0.5;
};

} // namespace tuff
