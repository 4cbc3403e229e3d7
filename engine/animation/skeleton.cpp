#include "engine/animation/skeleton.hpp"

#include <algorithm>
#include <ranges>

namespace tuff {
namespace {

constexpr std::string_view rigAttachment = "rig";
constexpr std::string_view boneAttachment = "bone";

constexpr auto bipedBones = std::to_array<TemplateBone>({
    {"Hips", ""},
    {"Spine", "Hips"},
    {"Head", "Spine"},
    {"LeftUpperArm", "Spine"},
    {"LeftLowerArm", "LeftUpperArm"},
    {"LeftHand", "LeftLowerArm"},
    {"RightUpperArm", "Spine"},
    {"RightLowerArm", "RightUpperArm"},
    {"RightHand", "RightLowerArm"},
    {"LeftUpperLeg", "Hips"},
    {"LeftLowerLeg", "LeftUpperLeg"},
    {"LeftFoot", "LeftLowerLeg"},
    {"RightUpperLeg", "Hips"},
    {"RightLowerLeg", "RightUpperLeg"},
    {"RightFoot", "RightLowerLeg"},
    {"Tail", "Hips"},
});

constexpr auto quadrupedBones = std::to_array<TemplateBone>({
    {"Hips", ""},
    {"Spine", "Hips"},
    {"Neck", "Spine"},
    {"Head", "Neck"},
    {"LeftFrontUpperLeg", "Spine"},
    {"LeftFrontLowerLeg", "LeftFrontUpperLeg"},
    {"LeftFrontFoot", "LeftFrontLowerLeg"},
    {"RightFrontUpperLeg", "Spine"},
    {"RightFrontLowerLeg", "RightFrontUpperLeg"},
    {"RightFrontFoot", "RightFrontLowerLeg"},
    {"LeftHindUpperLeg", "Hips"},
    {"LeftHindLowerLeg", "LeftHindUpperLeg"},
    {"LeftHindFoot", "LeftHindLowerLeg"},
    {"RightHindUpperLeg", "Hips"},
    {"RightHindLowerLeg", "RightHindUpperLeg"},
    {"RightHindFoot", "RightHindLowerLeg"},
    {"Tail", "Hips"},
});

std::string markOf(const Layer& layer, std::string_view attachment) {
    const auto found = layer.attachments.find(attachment);
    const auto* name =
        found == layer.attachments.end() ? nullptr : findValue<std::string>(found->second.values, "name");
    return name ? *name : "";
}

/// The bones of a rig inside the rig, such as a rider, are not its own.
void addBones(const LayerList& layers, CharacterRig& rig) {
    for (const Shared<Layer>& layer : layers) {
        if (const std::string bone = boneOf(*layer); !bone.empty()) {
            rig.bones.emplace(bone, layer->id);
        }
        if (markOf(*layer, rigAttachment).empty()) {
            addBones(layer->children(), rig);
        }
    }
}

std::optional<CharacterRig> rigRootedAt(const Layer& layer) {
    const auto* const kind = std::ranges::find(rigTemplateNames, markOf(layer, rigAttachment));
    if (kind == rigTemplateNames.end()) {
        return std::nullopt;
    }
    CharacterRig rig{static_cast<RigTemplate>(kind - rigTemplateNames.begin()), layer.id};
    addBones(layer.children(), rig);
    return rig["Hips"] == LayerId::None ? std::nullopt : std::optional(rig);
}

} // namespace

std::span<const TemplateBone> bonesOf(RigTemplate kind) {
    return kind == RigTemplate::Biped ? std::span<const TemplateBone>(bipedBones) : quadrupedBones;
}

void markAsRig(Layer& group, RigTemplate kind) {
    group.attachments[std::string(rigAttachment)] = {
        .values = {{"name", std::string(rigTemplateNames[static_cast<int>(kind)])}}};
}

void markAsBone(Layer& layer, std::string_view bone) {
    layer.attachments[std::string(boneAttachment)] = {.values = {{"name", std::string(bone)}}};
}

std::string boneOf(const Layer& layer) {
    return markOf(layer, boneAttachment);
}

std::vector<CharacterRig> rigsOf(const Document& document) {
    std::vector<CharacterRig> rigs;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (std::optional<CharacterRig> rig = rigRootedAt(layer)) {
            rigs.push_back(std::move(*rig));
        }
    });
    return rigs;
}

std::optional<CharacterRig> rigAround(const Document& document, LayerId layer) {
    const std::vector<const Layer*> path = document.pathTo(layer);
    for (const Layer* around : path | std::views::reverse) {
        if (std::optional<CharacterRig> rig = rigRootedAt(*around)) {
            return rig;
        }
    }
    return std::nullopt;
}

Result<CharacterRig> rigFor(const Document& document, LayerId layer) {
    if (const std::optional<CharacterRig> rig = rigAround(document, layer)) {
        return *rig;
    }
    std::vector<CharacterRig> rigs = rigsOf(document);
    const auto outside = [&](const CharacterRig& rig) { return !document.isWithin(rig.root, layer); };
    if (!std::ranges::all_of(rigs, outside)) {
        std::erase_if(rigs, outside);
    }
    if (rigs.size() != 1) {
        return rigs.empty() ? fail("there is no rigged character; auto-rig one first")
                            : fail("there are {} rigged characters; choose a layer of one", rigs.size());
    }
    return rigs.front();
}

} // namespace tuff
