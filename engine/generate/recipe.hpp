#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// What a generated layer remembers.
struct Recipe {
    std::string generator;
    int generatorVersion = 1;
    /// Defaults included.
    Values options;
    /// What was generated. The layer's differences from it are the user's edits.
    Volume base;
    /// The selection that it filled, if any.
    Selection mask;

    /// Nothing for a layer that has none, or one of a later version.
    static std::optional<Recipe> of(const Layer& layer);
    void attachTo(Layer& layer) const;
};

} // namespace tuff
