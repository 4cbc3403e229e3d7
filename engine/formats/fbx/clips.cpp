#include "engine/formats/fbx/clips.hpp"

#include "engine/formats/fbx/euler_curve.hpp"
#include "engine/storage/json.hpp"

#include <cmath>

namespace tuff::fbx {
namespace {

constexpr std::array axisChannels{"d|X", "d|Y", "d|Z"};

ObjectId addCurve(const std::vector<CurveKey>& keys, int axis, double factor, ObjectGraph& graph) {
    constexpr std::int32_t linearKey = 0x104;
    std::vector<std::int64_t> times;
    std::vector<float> values;
    for (const CurveKey& key : keys) {
        times.push_back(ticksOf(key.time));
        values.push_back(static_cast<float>(key.value[axis] * factor));
    }
    const auto curve = graph.add("AnimationCurve", "AnimCurve", "", "");
    curve.record.add("Default", double{values.front()});
    curve.record.add("KeyVer", 4008);
    curve.record.add("KeyTime", times);
    curve.record.add("KeyValueFloat", values);
    curve.record.add("KeyAttrFlags", std::vector{linearKey});
    curve.record.add("KeyAttrDataFloat", std::vector(4, 0.0F));
    curve.record.add("KeyAttrRefCount", std::vector{static_cast<std::int32_t>(keys.size())});
    return curve.id;
}

} // namespace

std::int64_t ticksOf(double seconds) {
    constexpr double ticksInSecond = 46'186'158'000;
    return std::llround(seconds * ticksInSecond);
}

StackWriter::StackWriter(const Asset& asset, ObjectGraph& graph) : graph_(graph) {
    for (const AssetClip& clip : asset.clips) {
        const auto stack = graph.add("AnimationStack", "AnimStack", clip.name, "");
        Properties properties(stack.record);
        properties.setTime("LocalStart", 0);
        properties.setTime("ReferenceStart", 0);
        properties.setTime("LocalStop", ticksOf(clip.length));
        properties.setTime("ReferenceStop", ticksOf(clip.length));
        properties.set("looping", "KString", "U", std::string(loopingNames[static_cast<int>(clip.looping)]));
        Json events;
        for (const ClipEvent& event : clip.events) {
            events.push_back({{"time", event.time}, {"name", event.name}});
        }
        if (!events.empty()) {
            properties.set("events", "KString", "U", dumpJson(events));
        }
        layers_.push_back(graph.add("AnimationLayer", "AnimLayer", clip.name, "").id);
        graph.connect(layers_.back(), stack.id);
    }
}

void StackWriter::addCurvesOf(const AssetNode& node, ObjectId model, const std::array<Real3, 3>& rest) {
    for (const auto& [property, curves] : node.curves) {
        const auto which = static_cast<std::size_t>(property);
        const double factor = property == NodeProperty::Translation ? graph_.unitsInMetre : 1;
        for (std::size_t clip = 0; clip < curves.size(); ++clip) {
            const std::vector<CurveKey> keys = linearKeysOf(curves[clip], property, rest[which]);
            const auto holder =
                graph_.add("AnimationCurveNode", "AnimCurveNode", std::array{"T", "R", "S"}[which], "");
            Properties defaults(holder.record);
            graph_.connect(holder.id, layers_[clip]);
            graph_.connect(holder.id, model, transformNames[which]);
            for (int axis = 0; axis < 3; ++axis) {
                defaults.set(axisChannels[axis], "Number", "A", rest[which][axis]);
                graph_.connect(addCurve(keys, axis, factor, graph_), holder.id, axisChannels[axis]);
            }
        }
    }
}

Record takesOf(const Asset& asset) {
    Record takes("Takes");
    takes.add("Current", "");
    for (const AssetClip& clip : asset.clips) {
        Record& take = takes.add("Take", cleanText(clip.name));
        take.add("FileName", cleanText(clip.name) + ".tak");
        take.add("LocalTime", ticksOf(0), ticksOf(clip.length));
        take.add("ReferenceTime", ticksOf(0), ticksOf(clip.length));
    }
    return takes;
}

} // namespace tuff::fbx
