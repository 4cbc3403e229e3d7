#pragma once

#include "engine/core/error.hpp"
#include "engine/image/frame_tags.hpp"

#include <glm/vec2.hpp>

#include <optional>

// The JSON that Aseprite and TexturePacker write beside a sheet, as a hash or as an array.
namespace tuff {

/// All places are in pixels from the top left.
struct AtlasFrame {
    /// Without a picture's extension.
    std::string name;
    glm::ivec2 corner{0};
    /// As it is drawn. In the sheet, a turned one has its sides exchanged.
    glm::ivec2 size{0};
    /// It is stored a quarter turn clockwise.
    bool turned = false;
    /// The canvas that it was trimmed from, and its place on that.
    glm::ivec2 canvas{0};
    glm::ivec2 offset{0};
    std::optional<int> milliseconds;
};

struct SheetAtlas {
    /// There is at least one, unless this is default-constructed.
    std::vector<AtlasFrame> frames;
    /// Aseprite's tags, or else the runs of frames with names such as walk_01 and walk_02, which are sorted
    /// so.
    std::vector<FrameTag> tags;
    /// It lists the frames of one animated thing, and not separate things.
    bool animated = false;
    /// The picture's file name and size, where it gives them.
    std::string imageName;
    std::optional<glm::ivec2> imageSize;
};

/// Whether a text is meant as an atlas, even a broken one.
bool looksLikeAtlas(std::string_view text);
/// Safe on untrusted text.
Result<SheetAtlas> parseAtlas(std::string_view text);

} // namespace tuff
