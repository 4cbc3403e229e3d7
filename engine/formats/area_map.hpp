#pragma once

#include "engine/core/progress.hpp"
#include "engine/core/shared.hpp"
#include "engine/image/image.hpp"
#include "engine/parameters/value.hpp"
#include "engine/platform/paths.hpp"

#include <glm/vec2.hpp>

#include <bit>
#include <optional>

// A file that stands for a whole world is opened in part, and that part is chosen on a map from above.
namespace tuff {

/// A square of the world's X and Z, with north, which is -Z, at the top.
struct MapView {
    static constexpr int narrowestSpan = 128;
    static constexpr int widestSpan = 8192;

    glm::ivec2 centre{0};
    int span = 512;

    glm::ivec2 corner() const { return centre - span / 2; }
    /// The nearest view that can be drawn: its span is a power of two, and its centre lies on a grid.
    MapView settled() const {
        const auto own = static_cast<int>(
            std::bit_ceil(static_cast<unsigned>(std::clamp(span, narrowestSpan, widestSpan))));
        const int step = std::max(16, own / 32);
        return {(centre + step / 2) & -step, own};
    }

    bool operator==(const MapView&) const = default;
};

struct AreaMap {
    Shared<Image> image{Image()};
    MapView view;
    /// What the reader's arguments ask for.
    Box chosen;
};

struct AreaChooser {
    /// Draws a view, or without one the surroundings of what the arguments ask for.
    std::function<Result<AreaMap>(const Path&, const Values&, const std::optional<MapView>&, Progress&)> draw;
    /// The arguments that ask for a box.
    std::function<Values(const Box&)> argumentsFor;
};

} // namespace tuff
