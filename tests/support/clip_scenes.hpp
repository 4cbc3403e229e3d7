#pragma once

#include "engine/animation/skeleton.hpp"
#include "tests/support/posed_documents.hpp"

#include <map>
#include <random>
#include <string>
#include <vector>

// Documents with clips, in which every layer of voxels is one box.
namespace tuff::test {

inline Layer boxLayer(int id, std::string name, const Box& box, Int3 pivot = Int3(0),
                      const std::vector<Layer>& children = {}) {
    Layer layer{static_cast<LayerId>(id), std::move(name), VolumeContent{filled({}, box, red)}};
    layer.pivot = 2 * pivot;
    for (const Layer& child : children) {
        layer.attached.emplace_back(child);
    }
    return layer;
}

inline Layer groupLayer(int id, std::string name, const std::vector<Layer>& children, bool flipbook = false) {
    return {static_cast<LayerId>(id), std::move(name),
            GroupContent{LayerList(children.begin(), children.end()), flipbook}};
}

inline Layer linkLayer(int id, std::string name, int source, const GridTransform& transform) {
    return {.id = static_cast<LayerId>(id),
            .name = std::move(name),
            .content = LinkContent{static_cast<LayerId>(source)},
            .transform = transform};
}

inline Document sceneOf(const std::vector<Layer>& layers, const std::vector<Clip>& clips = {}) {
    return {.layers = LayerList(layers.begin(), layers.end()),
            .nextLayerId = 100,
            .clips = ClipList(clips.begin(), clips.end())};
}

inline KeyCurve& curveIn(Clip& clip, int layer, Channel channel) {
    return clip.tracks[static_cast<LayerId>(layer)].curves[channel];
}

inline KeyCurve stepKeys(const std::map<double, int>& values) {
    KeyCurve keys;
    for (const auto& [time, value] : values) {
        keys.push_back({time, Real3(value, 0, 0), Interpolation::Step});
    }
    return keys;
}

/// Frames of 40, 100 and 60 ms, with the ids after the flipbook's own.
inline Layer flameLayer(int id, Int3 at) {
    std::vector<Layer> frames;
    for (const int milliseconds : {40, 100, 60}) {
        const int number = static_cast<int>(frames.size()) + 1;
        frames.push_back(
            boxLayer(id + number, "Frame " + std::to_string(number), {at, at + Int3(1, number, 2)}));
        frames.back().frameMilliseconds = milliseconds;
    }
    return groupLayer(id, "Flame", frames, true);
}

/// A torch, a mirrored linked copy of it, and a lamp of another length. It stores no clip.
inline Document torchScene() {
    Layer lamp = flameLayer(20, {-9, 0, 0});
    lamp.children().pop_back();
    return sceneOf(
        {groupLayer(1, "Torch", {boxLayer(2, "Stick", {{5, 0, 0}, {6, 4, 1}}), flameLayer(10, {5, 4, 0})}),
         linkLayer(3, "Copy", 1, {{.sign = {-1, 1, 1}}, {0, 0, 9}}), lamp});
}

inline Layer asBone(Layer layer, std::string_view bone) {
    markAsBone(layer, bone);
    return layer;
}

/// A rig with a pinned leg, a bone without voxels, a flipbook on its head and a sword that only a key shows.
/// Beside it are still ground and a mirrored linked copy.
inline Document walkerScene() {
    const Layer foot = asBone(boxLayer(5, "foot", {{1, 0, -1}, {3, 1, 3}}, {2, 1, 0}), "LeftFoot");
    const Layer shin =
        asBone(boxLayer(4, "shin", {{1, 1, -1}, {3, 5, 1}}, {2, 5, 0}, {foot}), "LeftLowerLeg");
    const Layer thigh =
        asBone(boxLayer(3, "thigh", {{1, 5, -1}, {3, 10, 1}}, {2, 10, 0}, {shin}), "LeftUpperLeg");
    Layer sword = boxLayer(8, "Head", {{-5, 10, 0}, {-4, 19, 1}}, {-4, 11, 0});
    sword.visible = false;
    const Layer head = asBone(
        boxLayer(6, "skull", {{-2, 14, -2}, {2, 18, 2}}, {0, 14, 0}, {flameLayer(10, {0, 18, 0})}), "Head");
    const Layer hand = asBone(boxLayer(7, "hand", {}, {4, 11, 0}), "LeftHand");
    Layer rig = groupLayer(
        1, "Walker",
        {asBone(boxLayer(2, "body", {{-3, 10, -2}, {3, 14, 2}}, {0, 10, 0}, {thigh, head, hand, sword}),
                "Hips")});
    markAsRig(rig, RigTemplate::Biped);

    using enum Interpolation;
    Clip walk{.name = "walk", .length = 0.8, .events = {{0.25, "step \"L\""}}};
    curveIn(walk, 2,
            Channel::Position) = {{0, {0, -1, 0}, Bezier}, {0.4, {0, -3, 1}, Bezier}, {0.8, {0, -1, 0}}};
    curveIn(walk, 2, Channel::Rotation) = {{0, {0, -15, 0}, Eased}, {0.5, {10, 15, 0}}};
    curveIn(walk, 5, Channel::Pin) = {{0, {1, 0, 0}, Step}, {0.5, Real3(0)}, {0.7, {1, 0, 0}}};
    curveIn(walk, 5, Channel::Target) = {{0, {0, 0, 3}}, {0.4, {0, 0, -3}, Eased}, {0.8, {0, 2, 3}}};
    Clip attack{.name = "attack loop", .length = 0.5, .looping = Looping::Once};
    curveIn(attack, 8, Channel::Visible) = stepKeys({{0, 0}, {0.1, 1}, {0.4, 0}});
    curveIn(attack, 8, Channel::Scale) = {{0, Real3(0.5), Eased}, {0.3, {1, 2, 1}}};
    curveIn(attack, 8, Channel::Rotation) = {{0, Real3(0)}, {0.5, {1440, 0, 0}}};
    Clip blink{.name = "blink", .length = 0.3, .looping = Looping::PingPong, .events = {{0.1, "gone"}}};
    curveIn(blink, 6, Channel::Visible) = stepKeys({{0, 1}, {0.1, 0}, {0.2, 1}});
    return sceneOf({rig, boxLayer(20, "Ground", {{-20, -2, -9}, {20, 0, 9}}),
                    linkLayer(21, "Twin", 1, {{.sign = {-1, 1, 1}}, {14, 0, 0}})},
                   {walk, attack, blink, {"still"}});
}

/// Two loose layers that move, and a flipbook that moves while keys choose its frames.
inline Document machineScene() {
    Clip run{.name = "run", .length = 1.01, .frameRate = 12};
    curveIn(run, 1, Channel::Rotation) = {{0, Real3(0)}, {1.01, {0, 360, 0}}};
    curveIn(run, 2, Channel::Position) = {{0.25, Real3(0), Interpolation::Step}, {0.5, {0, 4, 0}}};
    curveIn(run, 10, Channel::Position) = {{0, Real3(0)}, {2, {9, 0, 0}}};
    curveIn(run, 10, Channel::Frame) = stepKeys({{0, 2}, {1.0 / 3, 0}, {0.5, 1}});
    return sceneOf({boxLayer(1, "Wheel", {{4, 0, 0}, {9, 1, 2}}, {5, 0, 1}),
                    boxLayer(2, "Piston", {Int3(-4), Int3(-1)}), flameLayer(10, {0, 8, 0})},
                   {run, {"off"}});
}

/// A tree with turned and mirrored grids, uneven scales and a linked copy, and random keys of every kind.
inline Document drawnAnimatedTree(unsigned seed) {
    Document document = drawnPosedTree(seed, DrawnPoses::Any);
    document.layers.emplace_back(linkLayer(8, "Copy of the group", 3, {{{1, 2, 0}, {1, -1, 1}}, {0, 20, 0}}));
    document.nextLayerId = 9;
    std::mt19937 random(seed);
    const auto between = [&](double least, double most) {
        return least + (most - least) * static_cast<double>(random() % 1000) / 1000;
    };
    const auto keysOf = [&](double least, double most) {
        KeyCurve keys;
        for (double time = between(0, 0.2); keys.size() < 4; time += between(0.1, 0.4)) {
            keys.push_back({time, Real3{between(least, most), between(least, most), between(least, most)},
                            static_cast<Interpolation>(random() % 4)});
        }
        return keys;
    };
    for (const Looping looping : {Looping::Loop, Looping::Once, Looping::PingPong}) {
        Clip clip{loopingNames[static_cast<int>(looping)], 0.75, 8, looping};
        for (int i = 0; i < 3; ++i) {
            const auto layer = [&] { return 1 + static_cast<int>(random() % 8); };
            curveIn(clip, layer(), Channel::Position) = keysOf(-5, 5);
            curveIn(clip, layer(), Channel::Rotation) = keysOf(-200, 200);
            curveIn(clip, layer(), Channel::Scale) = keysOf(0.6, 1.4);
        }
        curveIn(clip, 1 + static_cast<int>(random() % 8), Channel::Visible) =
            stepKeys({{0, 1}, {0.25, 0}, {0.5, 1}});
        document.clips.emplace_back(clip);
    }
    return document;
}

} // namespace tuff::test
