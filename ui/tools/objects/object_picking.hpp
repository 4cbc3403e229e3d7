#pragma once

#include "ui/viewport/picker.hpp"

#include <optional>
#include <vector>

// Which layer a click or a rectangle means. A group counts as one object until a layer inside it is chosen,
// and a locked layer cannot be picked.

namespace tuff {

struct ObjectHit {
    /// The layer that shows there, or a reference.
    LayerId layer = LayerId::None;
    /// In metres.
    Real3 point{0};
};

/// A reference is hit only where no voxel is.
std::optional<ObjectHit> hitObject(const Document& document, const Picker& picker, Real2 point);

/// The object that a layer is part of, given what is chosen. With `enter`, a chosen group gives way to the
/// layer in it.
LayerId objectHolding(const Document& document, LayerId layer, const std::vector<LayerId>& chosen,
                      bool enter = false);

/// The objects that lie mostly inside a rectangle of the picture.
std::vector<LayerId> objectsWithin(const Document& document, const Picker& picker, Real2 from, Real2 to,
                                   const std::vector<LayerId>& chosen);

} // namespace tuff
