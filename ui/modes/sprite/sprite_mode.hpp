#pragma once

#include "engine/sprite/hints/hint_rules.hpp"
#include "engine/sprite/options.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/live_edit_mode.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// Pictures that are about to become a layer, or to rebuild one.
struct SpriteRequest {
    SpriteSources sources;
    Values options;
    /// The linked layer, or None for a new one.
    LayerId layer = LayerId::None;
    HintRules ownRules;

    /// The options, with the shape that the rules choose in place of `auto`.
    Values resolvedOptions() const;
    /// A new layer goes above `active`.
    OperationCall call(LayerId active) const;
};

/// Shows a picture and its options, with the model previewed in the views.
class SpriteMode : public LiveEditMode {
public:
    SpriteMode(Editor& owner, Desktop& desktop, SpriteRequest request);

    /// Adds or replaces pictures, and takes the user's rules as they are now.
    void takeFiles(const SpriteSources& sources, HintRules rules);

    std::vector<Parameter> parameters() const override { return spriteOptions().parameters(); }
    std::vector<Parameter> rows() const override {
        return spriteRows(mainFile(), request_.resolvedOptions());
    }
    void update() override;
    ModePanel makePanel() override;

private:
    void valuesChanged() override;
    bool apply() override;

    const PictureFile& mainFile() const { return *request_.sources.at(PictureRole::Main); }
    void addPictureChoice(panel::Items& items, PictureRole role, const char* title);
    void offerToAnimate(panel::Items& items, const SpriteOptions& options);

    Desktop& desktop_;
    SpriteRequest request_;
    Shared<Image> thumbnail_;
    /// The columns and rows of frames, if the picture looks like a sheet.
    std::optional<glm::ivec2> sheetGrid_;
    /// What the picture suggests, given the present options.
    std::vector<SpriteOffer> offers_;
};

} // namespace tuff
