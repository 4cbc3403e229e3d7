#pragma once

#include "engine/core/error.hpp"
#include "engine/field/field.hpp"

#include <vector>

namespace tuff {

/// Lengths are in metres.
struct TunnelLayout {
    double spacing = 26;
    double levelHeight = 13;
    double tunnelRadius = 2.4;
    double chamberRadius = 7;
    double winding = 0.6;
    double loops = 0.3;
    double squash = 1.15;
};

/// A stretch of tunnel, or with equal ends a lobe of a chamber. In metres from the box's low corner.
struct Passage {
    struct End {
        glm::vec3 floor{0};
        float radius = 0;
    };

    End from;
    End to;
};

/// Chambers on a jittered grid, joined by a random spanning tree of tunnels and some loops. Fails if there
/// would be too many.
Result<std::vector<Passage>> planTunnels(const FieldSite& site, const TunnelLayout& layout);

} // namespace tuff
