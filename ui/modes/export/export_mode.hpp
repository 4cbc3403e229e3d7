#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/formats/format.hpp"
#include "ui/editor/form_mode.hpp"
#include "ui/modes/export/export_preview.hpp"

#include <functional>
#include <vector>

namespace tuff {

/// An export whose options are still to be chosen.
struct ExportRequest {
    const Format* format = nullptr;
    /// Those of the document's last export to that format.
    Values options;
    /// Asks for a file and starts to write it. Returns false if the user chooses none.
    std::function<bool(const Values&)> write;
};

/// Asks for a format's options. For a mesh format, the views show what will be written, and for a sprite
/// sheet a card does.
class ExportMode : public FormMode {
public:
    ExportMode(Editor& owner, ExportRequest request);

    /// Null until a mesh format's preview is there. It may be of earlier options.
    const Result<ExportPreview>* result() const { return work_.result(); }

    std::vector<Parameter> parameters() const override;
    Pending pending() const override { return Pending::Export; }
    void update() override;
    const Progress* progress() const override {
        return picture_.progress() ? picture_.progress() : work_.progress();
    }
    void addToScene(Scene& scene, const Viewport& viewport) const override;
    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override;
    ModePanel makePanel() override;

private:
    void valuesChanged() override { update(); }
    bool apply() override;
    Problem problem() const override {
        return picture_.result() ? problemOf(picture_.result()) : problemOf(work_.result());
    }

    /// The values that take effect.
    Values arguments() const;
    panel::Items figuresOf(const ExportPreview& preview, AssetKind kind) const;
    void addDisplayButtons(panel::Items& items, const ExportPreview& preview);

    ExportRequest request_;
    LatestWork<ExportPreview::Request, ExportPreview> work_;
    LatestWork<PicturePreview::Request, PicturePreview> picture_;
    AssetDisplay display_;
};

/// What the forms of all exports start from.
Form exportFormOf(const Editor& editor, const ExportRequest& request);

} // namespace tuff
