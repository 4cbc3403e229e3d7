#pragma once

#include "engine/volume/voxel.hpp"

#include <array>
#include <bitset>
#include <compare>
#include <string>
#include <vector>

namespace tuff {

/// How a material meets light. Each value runs from 0 to 1; the default is opaque and matte.
struct Surface {
    float roughness = 1;
    float metalness = 0;
    float emission = 0;
    float transparency = 0;

    bool valid() const;
    std::partial_ordering operator<=>(const Surface&) const = default;
};

struct PaletteEntry {
    std::string name;
    Rgb colour;
    Surface surface;
    /// A free slot, which is shown empty and left out of palette files.
    bool blank = false;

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

    /// The palette of a new document.
    static const Palette& standard();

    Voxel voxel(MaterialId id) const { return {id, entries[id].colour}; }
    /// The entries that are not blank, as they are shown.
    std::vector<PaletteEntry> listed() const;
    MaterialSet transparentMaterials() const;
    bool valid() const;

    bool operator==(const Palette&) const = default;
};

/// The colour that Polyphase gives a material id, for data that has ids alone.
Rgb polyphaseColour(int id);

} // namespace tuff
