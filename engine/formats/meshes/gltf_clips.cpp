#include "engine/formats/meshes/gltf_clips.hpp"

#include "engine/core/text.hpp"

#include <array>
#include <string>

namespace tuff::gltf {
namespace {

/// glTF has no place of its own for these. docs/exporting.md describes them.
tinygltf::Value extrasOfClip(const AssetClip& clip) {
    using tinygltf::Value;
    Value::Object extras{{"looping", Value(std::string(loopingNames[static_cast<int>(clip.looping)]))}};
    Value::Array events;
    for (const ClipEvent& event : clip.events) {
        events.emplace_back(
            Value::Object{{"time", Value(event.time)}, {"name", Value(cleanText(event.name))}});
    }
    if (!events.empty()) {
        extras["events"] = Value(std::move(events));
    }
    return Value(std::move(extras));
}

} // namespace

ClipWriter::ClipWriter(const Asset& asset, File& file) : file_(file) {
    for (const AssetClip& clip : asset.clips) {
        tinygltf::Animation& animation = file.model.animations.emplace_back();
        animation.name = cleanText(clip.name);
        animation.extras = extrasOfClip(clip);
    }
}

int ClipWriter::accessorOf(const std::vector<float>& times) {
    const auto [known, isNew] = inputs_.try_emplace(times);
    known->second = isNew ? file_.buffer.addTimes(times) : known->second;
    return known->second;
}

void ClipWriter::addCurvesOf(const AssetNode& node, int number) {
    Buffer& buffer = file_.buffer;
    for (const auto& [property, curves] : node.curves) {
        for (std::size_t clip = 0; clip < curves.size(); ++clip) {
            const NodeCurve& curve = curves[clip];
            tinygltf::Animation& animation = file_.model.animations[clip];
            tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
            channel.sampler = static_cast<int>(animation.samplers.size());
            channel.target_node = number;
            channel.target_path = std::array{"translation", "rotation", "scale"}[static_cast<int>(property)];
            tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
            sampler.input = accessorOf(curve.times);
            sampler.output = property == NodeProperty::Rotation
                                 ? buffer.add(curve.values, Buffer::Use::Other)
                                 : buffer.add(buffer.keep(std::vector<glm::vec3>(curve.values.begin(),
                                                                                 curve.values.end())),
                                              Buffer::Use::Other);
            sampler.interpolation = curve.steps ? "STEP" : "LINEAR";
        }
    }
}

} // namespace tuff::gltf
