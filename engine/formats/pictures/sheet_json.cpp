#include "engine/formats/pictures/sheet_json.hpp"

#include <nlohmann/json.hpp>

namespace tuff {
namespace {

using SheetJson = nlohmann::ordered_json;

SheetJson sheetRectangle(glm::ivec2 corner, glm::ivec2 size) {
    return {{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}};
}

SheetJson sheetSize(glm::ivec2 size) {
    return {{"w", size.x}, {"h", size.y}};
}

SheetJson sheetTag(const std::string& name, const SheetClip& clip, std::size_t first) {
    SheetJson tag{{"name", name},
                  {"from", first},
                  {"to", first + clip.milliseconds.size() - 1},
                  {"direction", "forward"},
                  {"color", "#000000ff"}};
    if (clip.looping == Looping::Once) {
        tag["repeat"] = "1";
    }
    return tag;
}

} // namespace

std::string sheetJsonOf(const Sheet& sheet, const std::vector<SheetClip>& clips,
                        const std::string& imageName) {
    SheetJson frames = SheetJson::array();
    SheetJson tags = SheetJson::array();
    for (int row = 0; row < std::ssize(clips) * sheet.directions; ++row) {
        const SheetClip& clip = clips[row / sheet.directions];
        const int degrees = 360 * (row % sheet.directions) / sheet.directions;
        const std::string name = sheet.directions == 1 ? clip.name : fmt::format("{}_{}", clip.name, degrees);
        tags.push_back(sheetTag(name, clip, frames.size()));
        for (int frame = 0; frame < std::ssize(clip.milliseconds); ++frame) {
            frames.push_back({{"filename", fmt::format("{} {}", name, frame)},
                              {"frame", sheetRectangle(sheet.cornerOf(row, frame), sheet.cell)},
                              {"rotated", false},
                              {"trimmed", false},
                              {"spriteSourceSize", sheetRectangle({0, 0}, sheet.cell)},
                              {"sourceSize", sheetSize(sheet.cell)},
                              {"duration", clip.milliseconds[frame]}});
        }
    }
    const SheetJson key{{"frame", 0},
                        {"bounds", sheetRectangle({0, 0}, sheet.cell)},
                        {"pivot", {{"x", sheet.foot.x}, {"y", sheet.foot.y}}}};
    const SheetJson slice{{"name", "foot"}, {"color", "#0000ffff"}, {"keys", SheetJson::array({key})}};
    const SheetJson meta{{"app", "Tuff"},
                         {"version", "1"},
                         {"image", imageName},
                         {"format", "RGBA8888"},
                         {"size", sheetSize({sheet.image.width, sheet.image.height})},
                         {"scale", "1"},
                         {"frameTags", tags},
                         {"slices", SheetJson::array({slice})}};
    return SheetJson{{"frames", frames}, {"meta", meta}}.dump(1, ' ', false,
                                                              SheetJson::error_handler_t::replace) +
           "\n";
}

} // namespace tuff
