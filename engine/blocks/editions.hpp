#pragma once

#include "engine/blocks/block_state.hpp"

// Translates between the editions, by the tables in resources/blocks. Java's states are the common ground.
namespace tuff {

/// The notes of a Bedrock block: the version that saved it, and whether it stands in water.
inline constexpr const char* bedrockVersionNote = "@version";
inline constexpr const char* bedrockWaterNote = "@water";

/// A number that no block of the game has gives numbered:ID.
BlockState javaOfNumbered(const BlockState& state);
BlockState javaOfBedrock(const BlockState& state);

/// The Java state for a block of any edition.
inline BlockState asJava(const BlockState& state) {
    if (state.edition == Edition::Java) {
        return state;
    }
    return state.edition == Edition::Numbered ? javaOfNumbered(state) : javaOfBedrock(state);
}

/// The numbered block that is most like a Java one. Nothing if there was no block of that name.
std::optional<BlockState> asNumbered(const BlockState& java);
/// Properties that Bedrock's block has no state for are left out.
BlockState asBedrock(const BlockState& java);

/// These give a block the properties that have changed in its Java state, as far as it can have them.
BlockState numberedWith(const BlockState& state, const BlockState& java);
BlockState bedrockWith(const BlockState& state, const BlockState& java);

} // namespace tuff
