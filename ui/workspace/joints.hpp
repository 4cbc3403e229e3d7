#pragma once

#include "engine/document/document.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// The pivot of a layer that is part of a skeleton. Points are in the world's metres.
struct ShownJoint {
    LayerId layer = LayerId::None;
    Real3 point{0};
    /// The index of the nearest joint above it, which comes earlier in the list.
    std::optional<std::size_t> parent;
    /// Where a pin wants it.
    std::optional<Real3> target;
    /// A pin further down its limb decides how it turns.
    bool steered = false;
};

/// The joints of the layers on show that are bones, or have a parent or children without a group between.
/// `posed` is `rest` at that moment.
std::vector<ShownJoint> jointsOf(const Document& rest, const Document& posed,
                                 const std::optional<ClipTime>& moment);

} // namespace tuff
