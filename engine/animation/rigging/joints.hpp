#pragma once

#include "engine/animation/skeleton.hpp"

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// Where each bone turns, by its name.
using Joints = std::map<std::string, Real3, std::less<>>;

/// An arm or a leg of a template.
struct LimbBones {
    /// From the body outwards.
    std::array<std::string, 3> names;
    /// 1 for the left, and -1 for the right.
    int side = 1;
    bool leg = true;
    /// It is a quadruped's front leg.
    bool front = false;
};

/// Legs come first.
std::vector<LimbBones> limbsOf(RigTemplate kind);

/// A bone's place in `bonesOf`, or -1.
int boneIndex(RigTemplate kind, std::string_view bone);

/// "RightHand" for "LeftHand". A bone in the middle is its own.
std::string oppositeBone(const std::string& bone);

/// These convert between joints and text such as "Head=0,14,0 LeftHand=4.5,8,0".
Result<Joints> parseJoints(std::string_view text);
std::string formatJoints(const Joints& joints);

} // namespace tuff
