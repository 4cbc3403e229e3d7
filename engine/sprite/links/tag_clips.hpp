#pragma once

#include "engine/document/document.hpp"
#include "engine/sprite/model.hpp"

#include <vector>

namespace tuff {

/// The attachment in which a sprite's flipbook remembers what its tags gave.
inline constexpr const char* tagClipsAttachment = "sprite-tags";

/// Gives a sprite's flipbook a clip for each of the model's. A clip from an earlier call follows its tag, and
/// goes with it, as far as the user has not changed it; one that the user deleted stays deleted. `before` is
/// the flipbook as it was before it was made again. Returns the names of the clips whose frame keys are now
/// those of their tags.
std::vector<std::string> followTags(Document& document, const Layer& before, const SpriteModel& model,
                                    Warnings& warnings);

} // namespace tuff
