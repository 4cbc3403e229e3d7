#pragma once

#include "engine/trace/live_tracer.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"

namespace tuff {

/// Shows the active view as the path tracer sees it, beside the stage's settings, while editing goes on.
class RenderMode : public Mode {
public:
    explicit RenderMode(Editor& editor);
    RenderMode(const RenderMode&) = delete;
    RenderMode& operator=(const RenderMode&) = delete;
    ~RenderMode() override;

    const trace::LiveTracer& tracer() const { return tracer_; }
    /// The document's stage, with any change that is still being dragged or typed.
    Stage stage() const;

    /// The next click in a view sets the focus.
    void awaitFocus() { focusing_ = !focusing_; }
    /// Moves the camera until the model fills the picture.
    void fitPicture();
    void saveCamera(const std::string& name = {});
    void lookThrough(const StageCamera& camera);

    bool begin() override;
    void update() override;
    ModePanel makePanel() override;
    std::string hint() const override;
    void addToScene(Scene& scene, const Viewport& viewport) const override;
    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override;
    void addMarks(ScreenShapes& shapes, const Viewport& viewport) const override;
    PressTarget pressTarget(const Pointer& pointer) const override;
    void continueDrag(const Viewport& viewport, const Drag& drag) override;
    void finishDrag(const Viewport& viewport, const Drag& drag) override;

private:
    enum class Page { Light, Scene, Camera, Output };

    /// Gives the active view the stage's lens, and the others their own.
    void fitViews(const Stage& stage);
    trace::LiveTracer::Request requestFor(const Stage& stage) const;
    void commitChanges();
    /// The stage's projection, as far as the view has not been turned from it.
    Projection shownProjection(const Stage& stage) const;

    panel::Items presetsAndPages(const Stage& stage);
    void addStageFields(const Stage& stage, panel::Items& items);
    void addCameraList(const Stage& stage, panel::Items& items);
    panel::Text statusText(const Stage& stage) const;

    Editor& editor_;
    trace::LiveTracer tracer_;
    /// The values of set-stage that are on show, and not yet in the document.
    Values changes_;
    bool changesFinished_ = false;
    bool draggingSun_ = false;
    bool focusing_ = false;
    /// The stage's projection when the view last took it.
    Projection projection_ = Projection::Perspective;
    Page page_ = Page::Light;
    std::string chosenCamera_;
    std::optional<std::string> typedName_;
    /// What the last request was made from, besides the document. These change without any input.
    std::tuple<Camera, Real2, double, std::optional<ClipTime>> followed_;
    mutable double pixelRatio_ = 1;
};

void addRenderMode(Editor& editor, Desktop& desktop);

} // namespace tuff
