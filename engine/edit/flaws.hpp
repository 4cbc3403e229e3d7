#pragma once

#include "engine/document/palette.hpp"
#include "engine/volume/connectivity.hpp"
#include "engine/volume/selection.hpp"

#include <optional>

// What trips up a printer or a game, and how to mend it.
namespace tuff {

enum class FlawKind { Floating, Cavity, EdgeContact };

struct Flaw {
    FlawKind kind = FlawKind::Floating;
    /// The loose voxels, the sealed air, or the voxels on both sides of a contact.
    Selection cells;
    /// The number of cells, or for a contact the length of the edge in voxels.
    std::uint64_t size = 0;
    /// A cell of the flaw, which identifies it to the function that mends it.
    Int3 at{0};
};

struct Inspection {
    static constexpr std::size_t mostListed = 500;

    /// The number of separate parts, floating or not.
    std::uint64_t parts = 0;
    /// The number of flaws of each FlawKind.
    std::array<std::uint64_t, 3> counts{};
    /// The first `mostListed` of each kind that were found, by kind and then by falling size.
    std::vector<Flaw> flaws;
};

struct FlawRules {
    Connectivity connectivity = Connectivity::Corners;
    /// Air that shows through these materials is no cavity.
    MaterialSet transparent;

    /// The rules for a model that is rendered.
    static FlawRules onScreen(const Palette& palette) {
        return {.transparent = palette.transparentMaterials()};
    }
    /// A print holds together only by faces, and a clear wall traps resin as any other does.
    static FlawRules inPrint() { return {.connectivity = Connectivity::Faces}; }

    bool operator==(const FlawRules&) const = default;
};

Result<Inspection> inspect(const Volume& volume, Progress& progress, const FlawRules& rules = {});

/// What does not float: the largest part with all that stand on its ground, or that part alone.
enum class Keep { Standing, Largest };

// Given `at`, these mend only the flaw that has that cell.

Result<Volume> withoutFloating(const Volume& volume, Keep keep, Connectivity connectivity,
                               std::optional<Int3> at, Progress& progress);
/// Fills each cavity with one colour, which is taken from its floor.
Result<Volume> withCavitiesFilled(const Volume& volume, const MaterialSet& transparent,
                                  std::optional<Int3> at, Progress& progress);
/// Adds a voxel wherever two touch only along an edge, beside the lower one and like it.
Result<Volume> withEdgesJoined(Volume volume, std::optional<Int3> at, Progress& progress);

} // namespace tuff
