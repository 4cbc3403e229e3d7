#pragma once

#include "engine/document/document.hpp"

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A rig is a group that is marked with a template, around layers that are marked as its bones. In the group's
// own grid the character stands along +Y and faces +Z, so its left is +X. A bone's joint is its pivot.

namespace tuff {

enum class RigTemplate { Biped, Quadruped };
inline constexpr std::array rigTemplateNames{"biped", "quadruped"};

struct TemplateBone {
    /// For a biped, the name that Godot and Unity retarget by.
    std::string_view name;
    /// Empty for the hips.
    std::string_view parent;
};

/// Parents come first. A rig may lack any but the hips.
std::span<const TemplateBone> bonesOf(RigTemplate kind);

void markAsRig(Layer& group, RigTemplate kind);
void markAsBone(Layer& layer, std::string_view bone);
/// The bone that a layer is marked as, whatever the user has named it. Empty if it is none.
std::string boneOf(const Layer& layer);

struct CharacterRig {
    RigTemplate kind = RigTemplate::Biped;
    LayerId root = LayerId::None;
    std::map<std::string, LayerId, std::less<>> bones;

    /// None if the rig lacks it.
    LayerId operator[](std::string_view bone) const {
        const auto found = bones.find(bone);
        return found == bones.end() ? LayerId::None : found->second;
    }
};

/// The rigs that have hips, top first.
std::vector<CharacterRig> rigsOf(const Document& document);
/// The innermost rig that a layer is the root or a part of.
std::optional<CharacterRig> rigAround(const Document& document, LayerId layer);
/// That rig, or else the only one in that layer or in the document.
Result<CharacterRig> rigFor(const Document& document, LayerId layer);

} // namespace tuff
