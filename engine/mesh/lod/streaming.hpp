#pragma once

#include "engine/mesh/lod/layer_lod.hpp"

#include <chrono>

namespace tuff {

/// The viewpoints of each layer: one for each place in which the layer shows.
using Viewpoints = std::map<LayerId, std::vector<Viewpoint>>;

struct StreamingLimits {
    /// The quad budget of all layers together. A quad takes 8 bytes here and 16 on the graphics card.
    std::size_t quads = 12'000'000;
    std::chrono::milliseconds time{0};
};

/// Refines the tiles whose cells look largest, until none needs it or the time is up. To stay within the
/// quads it drops those that look smallest. Returns whether it has more to do.
Result<bool> streamLods(std::map<LayerId, LayerLod>& layers, const Viewpoints& viewpoints,
                        const StreamingLimits& limits, std::map<LayerId, MeshUpdate>& updates,
                        Progress& progress);

} // namespace tuff
