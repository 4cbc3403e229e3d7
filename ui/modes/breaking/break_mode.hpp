#pragma once

#include "ui/modes/breaking/break_preview.hpp"
#include "ui/modes/export/export_mode.hpp"

#include <memory>
#include <string>
#include <vector>

namespace tuff {

/// A form over the model in pieces, exploded or under test hits.
class PiecesMode : public FormMode {
public:
    BreakPreview& pieces() { return *preview_; }

    std::vector<Parameter> parameters() const override;
    void update() override;
    const Progress* progress() const override { return preview_->progress(); }
    void addToScene(Scene& scene, const Viewport& /*viewport*/) const override { preview_->showIn(scene); }
    void addToOverlay(Overlay& overlay, const Viewport& /*viewport*/) const override {
        preview_->draw(overlay);
    }
    ModePanel makePanel() override;

protected:
    PiecesMode(Editor& owner, Form own);

    void valuesChanged() override;
    Problem problem() const override;

    const BreakPreview& preview() const { return *preview_; }
    /// The rows that say how to cut.
    std::vector<Parameter> cuttingFields() const;
    /// The values that take effect.
    Values arguments() const;

private:
    /// What is being cut.
    Document content_;
    std::unique_ptr<BreakPreview> preview_;
};

/// Tries out cuts and hits. It applies blocky pieces as layers, and hands sharp ones to the export.
class BreakMode : public PiecesMode {
public:
    explicit BreakMode(Editor& owner);

    std::vector<Parameter> rows() const override;
    Pending pending() const override;
    ModePanel makePanel() override;
    std::string hint() const override;
    PressTarget pressTarget(const Pointer& pointer) const override;
    void finishDrag(const Viewport& viewport, const Drag& drag) override;
    void addToScreen(ScreenShapes& shapes, const Viewport& viewport, const Drag& drag) const override;

private:
    void valuesChanged() override;
    bool apply() override;
    Values valuesToRemember() const override;

    bool sharp() const;
    bool hitting() const { return preview().options().hit != HitKind::None; }

    /// The number of pieces that the granularity was chosen for.
    int pieceCount_ = 0;
};

void addBreakMode(Editor& editor);

/// Asks for the options of a breakable asset, over its exploded view. It takes over from a Break mode, with
/// that mode's cuts.
void enterBreakableExport(Editor& editor, const ExportRequest& request);

} // namespace tuff
