#pragma once

#include "engine/core/progress.hpp"

#include <set>

// tinyobjloader reads OBJ and MTL files only in their plainest form, and takes what it cannot read for zero.
// These turn a file as programs and people write it into that form, and refuse what would be misread.
namespace tuff::obj {

/// Stands for the spaces in a name, which tinyobjloader would end at the first.
inline constexpr char spaceInName = '\x1F';

/// What is in force from an "o" or a "g" line on. In the plain text, a shape's name is its number.
struct ShapeNames {
    std::string object;
    std::string group;
    /// How many "o" lines there have been.
    std::size_t objects = 0;
};

struct Face {
    /// tinyobjloader counts these in a byte.
    std::uint32_t corners = 0;
    std::uint32_t line = 0;
};

struct PlainObj {
    std::string text;
    std::vector<ShapeNames> shapes{1};
    std::vector<Face> faces;
    /// The names that "usemtl" gives.
    std::set<std::string> materials;
    bool hasColours = false;
    /// Points, lines or curved surfaces.
    bool hasOtherShapes = false;
};

/// These two are safe on untrusted text, and their errors start with the line's number.
Result<PlainObj> plainObj(std::string_view text, Progress& progress);
Result<std::string> plainMtl(std::string_view text, Progress& progress);

/// A name from the plain text, as the file had it.
std::string withSpaces(std::string name);

} // namespace tuff::obj
