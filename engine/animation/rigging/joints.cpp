#include "engine/animation/rigging/joints.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {

std::vector<LimbBones> limbsOf(RigTemplate kind) {
    const std::span<const TemplateBone> bones = bonesOf(kind);
    std::vector<LimbBones> limbs;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        if (const std::string name(bones[i].name); name.find("Upper") != std::string::npos) {
            limbs.push_back({{name, std::string(bones[i + 1].name), std::string(bones[i + 2].name)},
                             name.starts_with("Left") ? 1 : -1,
                             name.ends_with("Leg"),
                             name.find("Front") != std::string::npos});
        }
    }
    std::ranges::stable_partition(limbs, &LimbBones::leg);
    return limbs;
}

int boneIndex(RigTemplate kind, std::string_view bone) {
    const std::span<const TemplateBone> bones = bonesOf(kind);
    const auto found = std::ranges::find(bones, bone, &TemplateBone::name);
    return found == bones.end() ? -1 : static_cast<int>(found - bones.begin());
}

std::string oppositeBone(const std::string& bone) {
    if (bone.starts_with("Left")) {
        return "Right" + bone.substr(4);
    }
    return bone.starts_with("Right") ? "Left" + bone.substr(5) : bone;
}

Result<Joints> parseJoints(std::string_view text) {
    const std::vector<std::string_view> words = splitText(text, " =,;\t\r\n");
    Joints joints;
    for (std::size_t i = 0; i < words.size(); i += 4) {
        Real3& joint = joints[std::string(words[i])];
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t at = i + 1 + axis;
            const auto number = at < words.size() ? parseNumber<double>(words[at]) : std::nullopt;
            if (!number || std::isnan(*number) || std::abs(*number) > coordinateLimit) {
                return failUsage("<joints> has no place for \"{}\"; write it as Head=0,14,0.5",
                                 cleanText(words[i]));
            }
            joint[axis] = *number;
        }
    }
    return joints;
}

std::string formatJoints(const Joints& joints) {
    std::vector<std::string> each;
    for (const auto& [bone, at] : joints) {
        each.push_back(fmt::format("{}={},{},{}", bone, at.x, at.y, at.z));
    }
    return joinText(each, " ");
}

} // namespace tuff
