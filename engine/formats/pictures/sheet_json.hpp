#pragma once

#include "engine/document/clip.hpp"
#include "engine/sprite/sheets/sheet_drawing.hpp"

#include <string>
#include <vector>

namespace tuff {

/// What a sheet's JSON says of one of its animations.
struct SheetClip {
    std::string name;
    Looping looping = Looping::Loop;
    /// Of each frame.
    std::vector<int> milliseconds;
};

/// What every such JSON file of Tuff's holds.
inline constexpr std::string_view sheetJsonSignature = R"("app": "Tuff")";

/// Describes a sheet as Aseprite does with `--format json-array --list-tags --list-slices`. There is a tag
/// for each clip and direction, and a slice whose pivot is the foot point.
std::string sheetJsonOf(const Sheet& sheet, const std::vector<SheetClip>& clips,
                        const std::string& imageName);

} // namespace tuff
