#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/sprite/plan.hpp"
#include "engine/sprite/sheets/sheet_cutting.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/live_edit_mode.hpp"
#include "ui/modes/sprite/depth_painter.hpp"
#include "ui/modes/sprite/sprite_request.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// Shows a picture and its options, with the model previewed in the views.
class SpriteMode : public LiveEditMode {
public:
    SpriteMode(Editor& owner, Desktop& desktop, SpriteRequest request);

    /// Adds or replaces pictures, and takes the user's rules as they are now.
    void takeFiles(const SpriteSources& sources, HintRules rules);

    std::vector<Parameter> parameters() const override { return spriteOptions().parameters(); }
    std::vector<Parameter> rows() const override { return spriteRows(request_.sources, settled_.values); }
    void update() override;
    const Progress* progress() const override;
    bool undo() override { return painting_ && painter_.undo(); }
    bool stepBack() override { return std::exchange(painting_, false); }
    std::string hint() const override {
        return painting_ ? "Drag: paint depth   ·   Ctrl+Z: undo a stroke   ·   Esc: back to the options"
                         : LiveEditMode::hint();
    }
    ModePanel makePanel() override;

private:
    struct PlanRequest {
        SpriteSources sources;
        Values values;

        bool operator==(const PlanRequest&) const = default;
    };

    void valuesChanged() override;
    bool apply() override;

    const PictureFile& mainFile() const { return *request_.sources.at(PictureRole::Main); }
    const Image& mainImage() const;
    void followPlan();
    void setAll(const Values& changes);
    std::optional<SheetGrid> grid() const;
    void dragGrid(Real2 from, Real2 to, bool finished);

    // These make the panel, in sprite_form.cpp.
    bool showsSheet() const;
    panel::Picture sheetPicture();
    void showSettledValues(panel::Items& items) const;
    void addSheetRemark(panel::Items& items);
    void addPictureChoice(panel::Items& items, const char* below, PictureRole role, const char* title);
    void addSpriteRows(panel::Items& items);
    void addViewRows(panel::Items& items, const SpritePlan& plan);
    void addPartRows(panel::Items& items, const SpritePlan& plan);
    static void splitClipsField(panel::Items& items);
    void addLibrarySwitch(panel::Items& items);

    Desktop& desktop_;
    SpriteRequest request_;
    /// The request with what the rules and the picture add to it, or as it is if that fails.
    SettledSprite settled_;
    Shared<Image> thumbnail_;
    LatestWork<PlanRequest, SpritePlan> plan_;
    /// What the picture suggests, given the present options.
    std::vector<SpriteOffer> offers_;
    /// While the grid is dragged, the one that the drag started from, if there was any.
    std::optional<std::optional<SheetGrid>> gridBeforeDrag_;
    DepthPainter painter_;
    bool painting_ = false;
    bool addsToLibrary_ = true;
};

} // namespace tuff
