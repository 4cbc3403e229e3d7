#pragma once

#include "engine/document/layer.hpp"

#include <optional>
#include <string_view>

namespace tuff {

/// A picture to model over. It is an attachment of an empty group, which gives it a place and a pose.
struct Reference {
    static constexpr std::string_view attachmentName = "reference";

    Shared<Bytes> png;
    /// The picture faces +Z, and reaches from the layer's origin to this X and Y, in voxels.
    glm::ivec2 size{1};
    double opacity = 0.5;

    /// Nothing for any other layer.
    static std::optional<Reference> of(const Layer& layer);
    void attachTo(Layer& layer) const;

    /// The cells just behind the picture.
    Box box() const { return {{0, 0, -1}, {size, 0}}; }
};

} // namespace tuff
