#pragma once

#include "engine/core/bytes.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// A named run of an animated picture's frames, as Aseprite has them.
struct FrameTag {
    std::string name;
    /// From 0, both included.
    int first = 0;
    int last = 0;
    /// It starts at its last frame.
    bool reversed = false;
    /// Each pass goes the other way.
    bool pingPong = false;
    /// How many passes it plays, or 0 for ever.
    int repeat = 0;
};

/// The tag cut to that many frames, or nothing if it lies outside them.
std::optional<FrameTag> tagWithin(FrameTag tag, int frameCount);

/// The note of a Picture that holds an Aseprite file's chunk of tags.
inline constexpr const char* frameTagsNote = "aseprite-tags";

/// Safe on untrusted bytes. It leaves out tags that lie outside that many frames.
std::vector<FrameTag> readFrameTags(ByteView chunk, int frameCount);

/// The frames that a tag shows, in order: one cycle if it repeats for ever, and otherwise all of them.
std::vector<int> framesPlayedBy(const FrameTag& tag);

} // namespace tuff
