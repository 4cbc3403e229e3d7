#pragma once

#include "engine/document/document.hpp"
#include "engine/image/frame_tags.hpp"

#include <vector>

namespace tuff {

/// The attachment in which a sprite's flipbook remembers what its tags gave.
inline constexpr const char* tagClipsAttachment = "sprite-tags";

/// Gives a sprite's flipbook, whose pieces' keys are frame numbers, a clip for each tag. A clip from an
/// earlier call follows its tag, and goes with it, as far as the user has not changed it; one that the user
/// deleted stays deleted. `before` is the flipbook as it was before it was made again.
void followTags(Document& document, const Layer& before, std::vector<FrameTag> tags, Warnings& warnings);

} // namespace tuff
