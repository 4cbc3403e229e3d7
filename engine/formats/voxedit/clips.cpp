#include "engine/formats/voxedit/clips.hpp"

namespace tuff::voxedit {
namespace {

constexpr int newestClip = 3;

Easing readEasing(ByteReader& reader) {
    const std::uint32_t number = reader.u32();
    return number <= static_cast<std::uint32_t>(Easing::CubicInOut) ? static_cast<Easing>(number)
                                                                    : Easing::Linear;
}

/// VoxEdit turns about X, then Y, then Z.
glm::dquat rotationOfRadians(Real3 angles) {
    return glm::dquat(angles);
}

/// From version 3 on, position and angles have keys for each axis, and the scale is a seventh channel.
NodeMotion readChannels(ByteReader& reader) {
    constexpr std::size_t firstAngle = 3;
    NodeMotion motion;
    std::array<std::vector<NodeKey<double>>, 7> channels;
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::uint32_t left = reader.u32(); left > 0 && !reader.overrun(); --left) {
            NodeKey<double> key{reader.i32(), readEasing(reader)};
            reader.take(channel == firstAngle ? 1 : 0);
            key.value = reader.read<float>();
            channels[channel].push_back(key);
            motion.frames.push_back(key.frame);
        }
        std::ranges::stable_sort(channels[channel], {}, &NodeKey<double>::frame);
    }
    motion.at = [channels = std::move(channels)](double frame) {
        const auto mix = [](const NodeKey<double>& from, double to, double share) {
            return glm::mix(from.value, to, share);
        };
        const auto at = [&](std::size_t channel, double usual = 0) {
            return channels[channel].empty() ? usual : valueAtFrame(channels[channel], frame, mix);
        };
        return PivotPose{
            {at(0), at(1), at(2)}, rotationOfRadians({at(3), at(4), at(5)}), Real3(std::abs(at(6, 1)))};
    };
    return motion;
}

} // namespace

std::vector<NodeKey<PivotPose>> readPoseKeys(ByteReader& reader, int rigVersion) {
    std::vector<NodeKey<PivotPose>> keys;
    // Most values come twice, and the second is not used.
    const int repeats = rigVersion >= 3 ? 1 : 0;
    for (std::uint32_t left = reader.u32(); left > 0 && !reader.overrun() && keys.size() < mostKeyframes;
         --left) {
        NodeKey<PivotPose> key{reader.i32(), readEasing(reader), rigVersion > 1 && reader.u8() != 0};
        key.value.translation = reader.read<glm::vec3>();
        reader.take(repeats * sizeof(glm::vec3));
        if (rigVersion == 1) {
            key.value.rotation = rotationOfRadians(reader.read<std::array<glm::vec3, 2>>()[0]);
        } else {
            const glm::vec4 own = reader.read<std::array<glm::vec4, 2>>()[0];
            key.value.rotation = glm::normalize(glm::dquat(own.w, own.x, own.y, own.z));
        }
        key.value.scale = Real3(std::abs(reader.read<float>()));
        reader.take(repeats * sizeof(float));
        keys.push_back(key);
    }
    return keys;
}

Result<SceneClip> parseClip(ByteView file, const std::vector<SceneNode>& nodes,
                            const std::vector<Real3>& middles) {
    ByteReader reader(file);
    const int version = readVersion(reader, "VXA");
    if (version < 1 || version > newestClip) {
        return fail("it is not a VoxEdit clip of version 1 to {}", newestClip);
    }
    reader.take(16);
    SceneClip clip{cleanText(readText(reader))};
    // The nodes come in the rig's order, each before its children and with their count.
    std::vector<std::uint32_t> children(nodes.size() + 1);
    std::ranges::for_each(nodes, [&](const SceneNode& node) { ++children[node.parent + 1]; });
    const std::uint32_t roots = reader.u32();
    bool fits = roots == children[0];
    for (std::size_t i = 0; i < nodes.size() && fits; ++i) {
        if (version == newestClip) {
            clip.motions[i] = readChannels(reader);
        } else {
            std::vector<NodeKey<PivotPose>> keys = readPoseKeys(reader, 3);
            // Version 1 places the middle of a model, and not its pivot.
            for (NodeKey<PivotPose>& key : keys) {
                key.value.translation -= version == 1 ? nodes[i].pivot - middles[i] : Real3(0);
            }
            clip.motions[i] = NodeMotion::of(std::move(keys));
        }
        fits = reader.u32() == children[i + 1];
    }
    if (reader.overrun() || (!fits && roots != 0)) {
        return fail("it is {}", reader.overrun() ? "cut short" : "for a rig with other parts");
    }
    return clip;
}

} // namespace tuff::voxedit
