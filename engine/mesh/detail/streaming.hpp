#pragma once

#include "engine/mesh/detail/layer_detail.hpp"

#include <chrono>

namespace tuff {

/// By layer: one for each place in which it shows.
using Viewpoints = std::map<LayerId, std::vector<Viewpoint>>;

struct StreamingLimits {
    /// In all layers together. Each takes 8 bytes here and 16 on the graphics card.
    std::size_t quads = 12'000'000;
    std::chrono::milliseconds time{0};
};

/// Refines the tiles whose cells look largest, until none needs it or the time is up. To stay within the
/// quads it drops those that look smallest. Returns whether it has more to do.
Result<bool> streamDetail(std::map<LayerId, LayerDetail>& layers, const Viewpoints& viewpoints,
                          const StreamingLimits& limits, std::map<LayerId, MeshUpdate>& updates,
                          Progress& progress);

} // namespace tuff
