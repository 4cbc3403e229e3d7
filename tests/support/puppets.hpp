#pragma once

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/skeleton.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/posed_documents.hpp"

#include <string>

// Rigs of boxes, put together without the auto-rig.
namespace tuff::test {

inline Layer puppetBone(Document& document, const std::string& name, const Box& box, Real3 joint,
                        const std::vector<Layer>& children = {}) {
    Layer layer{.id = document.takeLayerId(),
                .name = name,
                .content = VolumeContent{filled({}, box, red)},
                .pivot = Int3(joint * 2.0)};
    markAsBone(layer, name);
    for (const Layer& child : children) {
        layer.attached.emplace_back(child);
    }
    return layer;
}

/// Two voxels square, from the ground up to `height`. A foot is one voxel high and reaches forwards.
inline Layer puppetLeg(Document& document, const std::string& prefix, int x, int z, int height) {
    const int knee = (height + 1) / 2;
    const auto span = [&](int from, int to) { return Box{{x - 1, from, z - 1}, {x + 1, to, z + 1}}; };
    const Layer foot =
        puppetBone(document, prefix + "Foot", {{x - 1, 0, z - 1}, {x + 1, 1, z + 2}}, {x, 1, z});
    const Layer shin = puppetBone(document, prefix + "LowerLeg", span(1, knee), {x, knee, z}, {foot});
    return puppetBone(document, prefix + "UpperLeg", span(knee, height), {x, height, z}, {shin});
}

inline Layer puppetArm(Document& document, const std::string& side, int shoulder) {
    const int x = side == "Left" ? 4 : -4;
    const auto part = [&](const char* name, int top, const std::vector<Layer>& children) {
        return puppetBone(document, side + name, {{x - 1, top - 2, -1}, {x + 1, top, 1}}, {x, top, 0},
                          children);
    };
    return part("UpperArm", shoulder, {part("LowerArm", shoulder - 2, {part("Hand", shoulder - 4, {})})});
}

/// Adds a character whose legs are that high, in a group of that name.
inline Document withPuppet(Document document, RigTemplate kind, int legs,
                           const std::string& name = "Puppet") {
    Layer hips;
    if (kind == RigTemplate::Biped) {
        const Layer head =
            puppetBone(document, "Head", {{-3, legs + 8, -3}, {3, legs + 14, 3}}, {0, legs + 8, 0});
        const Layer spine =
            puppetBone(document, "Spine", {{-3, legs + 2, -2}, {3, legs + 8, 2}}, {0, legs + 2, 0},
                       {head, puppetArm(document, "Left", legs + 8), puppetArm(document, "Right", legs + 8)});
        hips = puppetBone(
            document, "Hips", {{-3, legs, -2}, {3, legs + 2, 2}}, {0, legs + 1, 0},
            {spine, puppetLeg(document, "Left", 2, 0, legs), puppetLeg(document, "Right", -2, 0, legs)});
    } else {
        const Layer head =
            puppetBone(document, "Head", {{-2, legs + 4, 6}, {2, legs + 8, 11}}, {0, legs + 4, 7});
        const Layer spine = puppetBone(document, "Spine", {{-3, legs, 0}, {3, legs + 5, 7}}, {0, legs + 2, 0},
                                       {head, puppetLeg(document, "LeftFront", 2, 5, legs),
                                        puppetLeg(document, "RightFront", -2, 5, legs)});
        hips = puppetBone(document, "Hips", {{-3, legs, -7}, {3, legs + 5, 0}}, {0, legs + 2, -4},
                          {spine, puppetLeg(document, "LeftHind", 2, -5, legs),
                           puppetLeg(document, "RightHind", -2, -5, legs)});
    }
    Layer root{.id = document.takeLayerId(),
               .name = name,
               .content = GroupContent{{Shared(hips)}},
               .pivotOnOrigin = true};
    markAsRig(root, kind);
    document.layers.emplace_back(std::move(root));
    return document;
}

inline Value triple(double x, double y, double z) {
    return vectorValue({x, y, z});
}

/// A point of a layer at a time of a clip, in the world's voxels, by plain matrices.
inline Real3 placeInClip(const Document& document, const std::string& clip, double time, LayerId layer,
                         Real3 point) {
    return plainPlaceOf(documentAt(document, ClipTime{clip, time}), layer, point) / defaultVoxelSize.metres();
}

inline Real3 jointInClip(const Document& document, const std::string& clip, double time, LayerId layer) {
    return placeInClip(document, clip, time, layer, Real3(document.find(layer)->pivot) / 2.0);
}

} // namespace tuff::test
