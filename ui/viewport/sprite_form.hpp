#pragma once

#include "engine/sprite/hint_rules.hpp"
#include "ui/viewport/workbench.hpp"

namespace tuff {

/// Pictures that are about to become a layer, or to rebuild one.
struct SpriteDraft {
    SpriteSources sources;
    Values options;
    /// The linked layer, or None for a new one.
    LayerId layer = LayerId::None;
    HintRules ownRules;

    /// With the shape that the rules choose in place of `auto`.
    OperationCall call(const Workbench& bench) const;
};

/// What the form asks its window for. Each gets the draft as it stands, and may open the form again.
struct SpriteFormHost {
    std::function<void(SpriteDraft, PictureRole)> choosePicture;
    std::function<void(SpriteDraft)> editRules;
};

/// Shows the picture and its options, with the model previewed in the viewport.
void openSpriteForm(Workbench& bench, const SpriteDraft& draft, const SpriteFormHost& host);

} // namespace tuff
