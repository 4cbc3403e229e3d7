#pragma once

#include "engine/document/document.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/transform.hpp"

#include <string>
#include <vector>

// Characters made of boxes, each of which says what it should become. They face +Z.

namespace tuff::test {

struct BodyBlock {
    /// Each of these words is in the name of the right bone. "Trunk" is the hips or the spine.
    std::string bone;
    Box box;
    Rgb colour;
};
using BodyBlocks = std::vector<BodyBlock>;

inline constexpr Rgb skinTone{240, 190, 150};
inline constexpr Rgb shirtTone{40, 90, 200};
inline constexpr Rgb trouserTone{60, 50, 40};
inline constexpr Rgb steelTone{190, 200, 210};

/// Adds the right side to blocks of the left.
inline BodyBlocks withBothSides(BodyBlocks blocks) {
    for (const BodyBlock& block : BodyBlocks(blocks)) {
        if (block.bone.starts_with("Left")) {
            blocks.push_back({"Right" + block.bone.substr(4),
                              GridTransform{{.sign = {-1, 1, 1}}}.box(block.box), block.colour});
        }
    }
    return blocks;
}

inline BodyBlocks withBlocks(BodyBlocks blocks, const BodyBlocks& more) {
    blocks.insert(blocks.end(), more.begin(), more.end());
    return blocks;
}

inline Volume volumeOfBlocks(const BodyBlocks& blocks) {
    Volume volume;
    for (const BodyBlock& block : blocks) {
        volume = filled(volume, block.box, Voxel(1, block.colour));
    }
    return volume;
}

/// Its arms lie against its body, and its legs against each other.
inline BodyBlocks blockyPerson() {
    return withBothSides({{"Head", {{-4, 24, -4}, {4, 32, 4}}, skinTone},
                          {"Trunk", {{-4, 12, -2}, {4, 24, 2}}, shirtTone},
                          {"Left Arm|Hand", {{4, 20, -2}, {8, 24, 2}}, shirtTone},
                          {"Left Arm|Hand", {{4, 12, -2}, {8, 20, 2}}, skinTone},
                          {"Left Leg|Foot", {{0, 0, -2}, {4, 12, 2}}, trouserTone}});
}

inline BodyBlocks chibiPerson() {
    return withBothSides({{"Head", {{-6, 9, -5}, {6, 20, 5}}, skinTone},
                          {"Trunk", {{-3, 3, -2}, {3, 9, 2}}, shirtTone},
                          {"Left Arm|Hand", {{3, 4, -1}, {5, 9, 1}}, skinTone},
                          {"Left Leg|Foot", {{1, 0, -1}, {3, 3, 1}}, trouserTone},
                          {"Left Foot", {{1, 0, 1}, {3, 1, 2}}, trouserTone}});
}

inline BodyBlocks plainDog() {
    return withBothSides({{"Trunk", {{-3, 5, -7}, {3, 10, 7}}, trouserTone},
                          {"Head|Neck", {{-2, 8, 7}, {2, 13, 12}}, skinTone},
                          {"Head", {{-1, 8, 12}, {1, 10, 14}}, skinTone},
                          {"Tail", {{-1, 9, -11}, {1, 10, -7}}, trouserTone},
                          {"Left Front", {{1, 0, 4}, {3, 5, 6}}, trouserTone},
                          {"Left Hind", {{1, 0, -6}, {3, 5, -4}}, trouserTone}});
}

} // namespace tuff::test
