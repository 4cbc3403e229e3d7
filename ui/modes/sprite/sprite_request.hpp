#pragma once

#include "engine/operations/operation.hpp"
#include "engine/sprite/proposals.hpp"

namespace tuff {

/// Pictures that are about to become a layer, or to rebuild one.
struct SpriteRequest {
    SpriteSources sources;
    Values options;
    /// The linked layer, or None for a new one.
    LayerId layer = LayerId::None;
    HintRules ownRules;

    Result<SettledSprite> settled() const { return settleSprite(sources, options, ownRules); }

    /// A new layer goes above `active`. Options that cannot be settled are left for the operation to refuse.
    OperationCall call(LayerId active) const {
        const SettledSprite sprite = settled().value_or(SettledSprite{sources, options});
        return {layer == LayerId::None ? "import-sprite" : "rebuild-sprite",
                {layer == LayerId::None ? active : layer},
                sprite.values,
                Shared(OperationInput{.pictures = sprite.sources})};
    }
};

} // namespace tuff
