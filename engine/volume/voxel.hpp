#pragma once

#include "engine/core/colour.hpp"

#include <cstdint>

namespace tuff {

/// A palette entry's number, 1 to 255. 0 is air.
using MaterialId = std::uint8_t;

/// A material and an sRGB colour, stored as the bytes red, green, blue, material. Air is all zero bits.
class Voxel {
public:
    constexpr Voxel() = default;
    constexpr Voxel(MaterialId material, Rgb colour)
        : bits_(material == 0 ? 0U
                              : std::uint32_t{material} << 24 | colour.b << 16 | colour.g << 8 | colour.r) {}

    /// Makes a voxel from any bits. Material 0 gives air.
    static constexpr Voxel fromBits(std::uint32_t bits) {
        Voxel voxel;
        voxel.bits_ = bits >> 24 == 0 ? 0 : bits;
        return voxel;
    }

    constexpr std::uint32_t bits() const { return bits_; }
    constexpr bool solid() const { return bits_ != 0; }
    constexpr MaterialId material() const { return static_cast<MaterialId>(bits_ >> 24); }
    constexpr Rgb colour() const {
        return {static_cast<std::uint8_t>(bits_), static_cast<std::uint8_t>(bits_ >> 8),
                static_cast<std::uint8_t>(bits_ >> 16)};
    }

    bool operator==(const Voxel&) const = default;

private:
    std::uint32_t bits_ = 0;
};

} // namespace tuff
