#pragma once

#include <array>
#include <string_view>

namespace tuff {

/// The shape that a sprite is given.
enum class Hint { Auto, Flat, Balloon, Cylinder, Blob, LongX, LongZ, Tall, Mirror };

inline constexpr std::array<std::string_view, 9> hintNames{"auto",   "flat",   "balloon", "cylinder", "blob",
                                                           "long-x", "long-z", "tall",    "mirror"};

/// The others take their thickness from the sprite's width.
inline bool takesDepth(Hint hint) {
    return hint != Hint::Cylinder && hint != Hint::Tall && hint != Hint::Blob;
}

/// Whether its surface curves from the front into the sides, where an outline would show as a seam.
inline bool isRound(Hint hint) {
    return hint != Hint::Flat && hint != Hint::Tall;
}

/// How deep a thing is for its size.
enum class Bulk { Usual, Thin, Deep };

inline std::string_view nameOf(Hint hint) {
    return hintNames[static_cast<std::size_t>(hint)];
}

} // namespace tuff
