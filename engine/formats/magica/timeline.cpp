#include "engine/formats/magica/timeline.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <numeric>

namespace tuff::magica {
namespace {

constexpr const char* rangeKey = "_anim_range";
// MagicaVoxel has no use for these.
constexpr const char* clipNameKey = "tuff_clip";
constexpr const char* loopingKey = "tuff_looping";
constexpr const char* rateKey = "tuff_rate";

bool hasSeveralKeys(const SceneNode& node) {
    return node.transforms.size() + node.models.size() > 1;
}

/// Without a stated range, it lasts until the last key, or until loops end together if that is soon.
int frameCountOf(const Scene& scene) {
    const auto range = splitText(lookUp(scene.meta, rangeKey), " ");
    if (const int last = range.size() == 2 ? parseNumber<int>(range[1]).value_or(0) : 0; last > 0) {
        return std::min(last, latestClipFrame) + 1;
    }
    constexpr int longestCommonLoop = 60 * framesPerSecond;
    int frames = 1;
    int common = 1;
    for (const auto& [id, node] : scene.nodes) {
        const int own = hasSeveralKeys(node) ? std::min(lastKeyOf(node), latestClipFrame) + 1 : 1;
        frames = std::max(frames, own);
        common = node.loops && common <= longestCommonLoop ? std::lcm(common, own) : common;
    }
    return common <= longestCommonLoop ? std::max(frames, common) : frames;
}

Clip clipByKeys(const Scene& scene) {
    const int frames = frameCountOf(scene);
    const bool comesToRest = std::ranges::any_of(scene.nodes, [&](const auto& entry) {
        const SceneNode& node = entry.second;
        return hasSeveralKeys(node) && !node.loops && lastKeyOf(node) < frames - 1;
    });
    return {"animation", secondsAt(frames), framesPerSecond, comesToRest ? Looping::Once : Looping::Loop};
}

} // namespace

int lastKeyOf(const SceneNode& node) {
    return std::max(node.models.empty() ? 0 : node.models.rbegin()->first,
                    node.transforms.empty() ? 0 : node.transforms.rbegin()->first);
}

bool cyclesFreely(const SceneNode& shape) {
    return shape.loops && shape.models.contains(0);
}

std::optional<Clip> timelineOf(const Scene& scene) {
    const std::string name = cleanText(lookUp(scene.meta, clipNameKey));
    if (name.empty() && std::ranges::none_of(scene.nodes, [](const auto& entry) {
            return hasSeveralKeys(entry.second) && !cyclesFreely(entry.second);
        })) {
        return std::nullopt;
    }
    Clip clip = clipByKeys(scene);
    clip.name = name.empty() ? clip.name : name;
    clip.frameRate = std::clamp(parseNumber<int>(lookUp(scene.meta, rateKey)).value_or(clip.frameRate), 1,
                                highestFrameRate);
    if (const std::string_view looping = lookUp(scene.meta, loopingKey); !looping.empty()) {
        clip.looping = looping == "once" ? Looping::Once : Looping::Loop;
    }
    return clip;
}

void setTimeline(Scene& scene, const Clip* clip) {
    const Dictionary before = scene.meta;
    for (const char* key : {clipNameKey, loopingKey, rateKey}) {
        scene.meta.erase(key);
    }
    if (clip) {
        if (const int frames = frameNear(clip->length); frames != frameCountOf(scene)) {
            scene.meta[rangeKey] = fmt::format("0 {}", frames - 1);
        }
        const Clip implied = clipByKeys(scene);
        if (clip->name != implied.name || !timelineOf(scene)) {
            scene.meta[clipNameKey] = clip->name;
        }
        if (clip->looping != implied.looping) {
            scene.meta[loopingKey] = loopingNames[static_cast<int>(clip->looping)];
        }
        if (clip->frameRate != implied.frameRate) {
            scene.meta[rateKey] = std::to_string(clip->frameRate);
        }
    }
    if (scene.meta != before) {
        rewriteMeta(scene);
    }
}

} // namespace tuff::magica
