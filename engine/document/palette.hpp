#pragma once

#include "engine/blocks/block_table.hpp"
#include "engine/volume/voxel.hpp"

#include <array>
#include <bitset>
#include <compare>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tuff {

/// How a material meets light. Values run from 0 to 1 unless they say otherwise; the default is opaque and
/// matte.
struct Surface {
    float roughness = 1;
    float metalness = 0;
    float emission = 0;
    float transparency = 0;
    /// Each step doubles the glow.
    float glowPower = 0;
    /// The index of refraction, from 1 up. It and the members below show only in traced pictures.
    float refraction = 1.5F;
    /// How much of its colour glass gives to light in each voxel that the light passes.
    float absorption = 0.1F;
    /// Above 0 it is a cloud, which scatters this share of the light in each voxel.
    float cloud = 0;

    static constexpr float highestGlowPower = 10;
    static constexpr float highestRefraction = 3;

    /// The light that it gives off, as a multiple of its colour.
    float glow() const;
    /// How much of its look is its own light, from 0 to 1. The rest is light that falls on it.
    float glowShare() const;

    bool valid() const;
    std::partial_ordering operator<=>(const Surface&) const = default;
};

/// The members of a surface, by the names that files, operations and scripts give them.
inline constexpr std::array<std::pair<const char*, float Surface::*>, 8> surfaceFields{
    {{"roughness", &Surface::roughness},
     {"metalness", &Surface::metalness},
     {"emission", &Surface::emission},
     {"glow_power", &Surface::glowPower},
     {"transparency", &Surface::transparency},
     {"refraction", &Surface::refraction},
     {"absorption", &Surface::absorption},
     {"cloud", &Surface::cloud}}};

struct PaletteEntry {
    std::string name;
    Rgb colour;
    Surface surface;
    /// A free slot, which is shown empty and left out of palette files.
    bool blank = false;
    /// Whether a player passes through it. If this is not set, that holds for the names Water and Lava.
    std::optional<bool> liquid;

    bool isLiquid() const;
    /// Leaves `liquid` unset if the name says the same.
    void setLiquid(bool wanted);

    bool operator==(const PaletteEntry&) const = default;
};

using MaterialSet = std::bitset<256>;

struct Palette {
    static constexpr int size = 255;

    /// The entries by material id. Entry 0 stands for air and is never used.
    std::array<PaletteEntry, size + 1> entries;
    /// Every id once, as the palette is shown.
    std::array<MaterialId, size> order{};
    /// The material of voxels from sources that have only colours.
    MaterialId defaultMaterial = 1;
    /// Which voxels are Minecraft's blocks.
    BlockTable blocks;

    /// The palette of a new document.
    static const Palette& standard();

    Voxel voxel(MaterialId id) const { return {id, entries[id].colour}; }
    /// The entries that are not blank, as they are shown.
    std::vector<PaletteEntry> listed() const;
    MaterialSet transparentMaterials() const;
    MaterialSet liquidMaterials() const;
    bool valid() const;

    bool operator==(const Palette&) const = default;
};

/// The colour that Polyphase gives a material id, for data that has ids alone.
Rgb polyphaseColour(int id);

} // namespace tuff
