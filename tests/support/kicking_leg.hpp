#pragma once

#include "tests/support/documents.hpp"
#include "ui/viewport/viewport.hpp"

namespace tuff::test {

/// A group around a body and its leg. In the clip "kick" the leg swings from hanging to +X in one second.
struct KickingLeg {
    static constexpr LayerId body{1};
    static constexpr LayerId thigh{2};
    static constexpr LayerId shin{3};
    static constexpr LayerId foot{4};
    static constexpr LayerId group{5};

    static Document make() {
        const auto part = [](LayerId id, const char* name, const Box& box, int jointY, Voxel voxel,
                             LayerList children) {
            return Shared(Layer{.id = id,
                                .name = name,
                                .content = VolumeContent{filled({}, box, voxel)},
                                .pivot = 2 * Int3(4, jointY, 2),
                                .attached = std::move(children)});
        };
        LayerList parts{part(foot, "foot", {{2, 0, 0}, {6, 2, 4}}, 2, blue, {})};
        parts = {part(shin, "shin", {{2, 2, 0}, {6, 8, 4}}, 8, green, parts)};
        parts = {part(thigh, "thigh", {{2, 8, 0}, {6, 16, 4}}, 16, red, parts)};
        parts = {part(body, "body", {{0, 16, 0}, {8, 28, 4}}, 22, blue, parts)};
        Document document{.layers = {Shared(Layer{group, "figure", GroupContent{parts}})}, .nextLayerId = 6};
        Clip kick{.name = "kick", .looping = Looping::Once};
        kick.tracks[thigh].curves[Channel::Rotation] = {{0, Real3(0)}, {1, Real3(0, 0, 90)}};
        document.clips = {Shared(kick)};
        return document;
    }

    static void lookFromFront(Viewport& viewport) {
        viewport.restoreCamera(
            {.target = {0.4, 1.4, 0.2}, .yaw = 0, .pitch = 0, .distance = 7, .orthographic = true});
    }
};

} // namespace tuff::test
