#pragma once

#include "engine/blocks/block_state.hpp"
#include "engine/core/colour.hpp"

// What Tuff knows of each block of Java Edition, from resources/blocks/java.txt.
namespace tuff {

enum class BlockShape {
    Cube,
    Slab,
    Stairs,
    Fence,
    Gate,
    Wall,
    Pane,
    Door,
    Trapdoor,
    Carpet,
    Rail,
    Plate,
    Button,
    Sign,
    WallSign,
    HangingSign,
    Banner,
    Ladder,
    Torch,
    Lantern,
    Candle,
    Rod,
    Plant,
    Pot,
    Head,
    Chest,
    Low,
    Tub,
    Frame,
    Snow,
    Vine,
    Portal,
    Liquid,
};
inline constexpr std::array<std::string_view, 33> blockShapeNames{
    "cube",   "slab",    "stairs", "fence",  "gate",   "wall",      "pane",         "door",   "trapdoor",
    "carpet", "rail",    "plate",  "button", "sign",   "wall_sign", "hanging_sign", "banner", "ladder",
    "torch",  "lantern", "candle", "rod",    "plant",  "pot",       "head",         "chest",  "low",
    "tub",    "frame",   "snow",   "vine",   "portal", "liquid"};

enum class BlockMaterial { Solid, Metal, Glass, Ice, Water, Lava, Lamp, Unseen };
inline constexpr std::array<std::string_view, 8> blockMaterialNames{"solid", "metal", "glass", "ice",
                                                                    "water", "lava",  "lamp",  "unseen"};

struct BlockKind {
    /// The ways in which it can be placed, besides those that its shape has.
    enum class Orientation { None, Axis, FourWays, SixWays };
    /// Which builds may be made of it.
    enum class Use { None, Creative, Survival };

    Rgb colour;
    BlockShape shape = BlockShape::Cube;
    BlockMaterial material = BlockMaterial::Solid;
    Orientation orientation = Orientation::None;
    Use use = Use::None;
    /// The colour of its stem, or of the soil below its top.
    std::optional<Rgb> baseColour;
    /// It is a lamp of this colour while it is lit.
    std::optional<Rgb> litColour;
    bool falls = false;
    /// It always stands in water.
    bool wet = false;
    /// It came after `usualDataVersion`.
    bool recent = false;
    /// False if all this was guessed from its name.
    bool known = true;
};

/// Minecraft 1.20.4, whose names the catalogue has, and 1.21.4, which has its recent blocks for builds.
inline constexpr int usualDataVersion = 3700;
inline constexpr int recentDataVersion = 4189;

/// Every block that Tuff knows, by name.
const std::map<std::string, BlockKind, std::less<>>& blockCatalogue();

/// The state must be Java's. A lit one has its lit colour, and an unknown one a guess from its name.
BlockKind kindOf(const BlockState& state);

/// Any of the game's kinds of air, or a structure void.
bool isAir(const BlockState& state);

/// Reads a block as a user types it, such as "Oak stairs", and adds the properties that a new one needs. It
/// fails for an unknown name, unless that has a namespace.
Result<BlockState> chosenBlock(std::string_view text);

/// "Oak Stairs" for oak_stairs, and "Shaft (create)" for create:shaft.
std::string titleOfBlock(std::string_view name);

} // namespace tuff
