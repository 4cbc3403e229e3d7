#pragma once

#include "tests/support/documents.hpp"

#include <string>
#include <tuple>
#include <utility>

namespace tuff::test {

/// A body with a head, two arms, and two legs of a thigh, a shin and a foot. Each pivot is on its joint.
inline Document jointedFigure() {
    Document document;
    const auto part = [&](std::string name, Box cells, Rgb colour, LayerList children = {}) {
        Layer layer{document.takeLayerId(), std::move(name),
                    VolumeContent{filled({}, cells, Voxel(1, colour))}};
        layer.pivot = {cells.min.x + cells.max.x, 2 * cells.max.y, 0};
        layer.attached = std::move(children);
        return Shared(std::move(layer));
    };
    const Rgb skin{0xE8, 0xB8, 0x90};
    const Rgb cloth{0x50, 0x58, 0x78};
    LayerList limbs{part("Head", {{-3, 20, -3}, {3, 26, 3}}, skin)};
    for (const auto& [side, leg, arm] : {std::tuple(std::string(" L"), 1, 4), {" R", -4, -6}}) {
        const Shared<Layer> foot = part("Foot" + side, {{leg, 0, -1}, {leg + 3, 2, 3}}, {0x60, 0x40, 0x28});
        const Shared<Layer> shin = part("Shin" + side, {{leg, 2, -1}, {leg + 3, 7, 1}}, cloth, {foot});
        limbs.push_back(part("Arm" + side, {{arm, 11, -1}, {arm + 2, 20, 1}}, skin));
        limbs.push_back(part("Thigh" + side, {{leg, 7, -1}, {leg + 3, 12, 1}}, cloth, {shin}));
    }
    document.layers = {part("Body", {{-4, 12, -2}, {4, 20, 2}}, {0xC0, 0x48, 0x40}, limbs)};
    return document;
}

} // namespace tuff::test
