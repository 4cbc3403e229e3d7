#pragma once

#include "engine/core/coords.hpp"
#include "engine/core/error.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>

namespace tuff {

/// The three ways in which Minecraft names its blocks. Numbered is Java Edition before 1.13.
enum class Edition { Java, Numbered, Bedrock };

inline constexpr std::size_t longestBlockState = 2048;

/// A block with its properties, such as oak_stairs[facing=east,half=top].
struct BlockState {
    /// It has no namespace if that is "minecraft". A numbered block has its id here, and the property "data".
    std::string name;
    /// A key that starts with @ is a note of Tuff's, which no game gets to see.
    std::map<std::string, std::string, std::less<>> properties;
    Edition edition = Edition::Java;

    /// Reads what `text` writes, with or without "minecraft:". Safe on untrusted text.
    static Result<BlockState> parse(std::string_view text);
    static BlockState numbered(int id, int data);
    /// Fails if it is too long, or has a character that means something in a state or in a command.
    Status check() const;

    /// The properties are sorted, and Bedrock's blocks start with "bedrock/".
    std::string text() const;
    /// The name with its namespace.
    std::string fullName() const;
    /// As Java Edition's commands take it: with the namespace, and without notes.
    std::string gameText() const;

    /// Empty if it has no such property.
    std::string_view value(std::string_view key) const;
    int number(std::string_view key) const;

    bool operator==(const BlockState&) const = default;
};

/// The note of a block that takes its joints from its neighbours when it is exported, as a new fence does.
inline constexpr const char* joinsNote = "@joins";

inline bool isBlockNote(std::string_view key) {
    return key.starts_with('@');
}

/// In the order in which the game numbers them.
inline constexpr std::array<std::string_view, 6> directionNames{"down",  "up",   "north",
                                                                "south", "west", "east"};
/// In the order of a sign's rotation, which goes clockwise as seen from above.
inline constexpr std::array<std::string_view, 4> compassNames{"south", "west", "north", "east"};

/// North is -Z and east is +X.
std::optional<Int3> stepOfDirection(std::string_view direction);
/// The step must be one along an axis.
std::string_view directionOfStep(Int3 step);

} // namespace tuff
