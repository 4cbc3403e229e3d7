#pragma once

#include "ui/render/scene.hpp"
#include "ui/viewport/camera.hpp"
#include "ui/viewport/navigator.hpp"
#include "ui/viewport/pointer.hpp"

#include <optional>
#include <string>

namespace tuff {

/// One view of a workspace's document, with its own camera and clipping.
class Viewport {
public:
    /// `home` is the camera that it has for a new document, before that is framed.
    Viewport(Workspace& workspace, const Appearance& appearance, const Camera& home)
        : camera(home), navigator(workspace, *this), workspace_(workspace), appearance_(appearance),
          home_(home) {}
    Viewport(const Viewport&) = delete;
    Viewport& operator=(const Viewport&) = delete;
    ~Viewport() = default;

    View view() const { return camera.view(area.size); }
    /// Such as "Front" or "Perspective".
    std::string title() const;
    /// What the view shows of the document and its preview.
    Scene scene(double pixelRatio) const;
    /// It picks in the committed document, so that a stroke does not climb onto its own preview.
    Picker picker(std::optional<WorkPlane> workPlane = {}) const;

    /// The cells of a layer that are not clipped away.
    Box visibleCellsOf(LayerId layer) const;
    /// The box around the selection, or else around the active layer, in that layer's grid and clipped.
    Box subject() const;
    /// A call for a layer, as far as this view shows it.
    OperationCall callOf(std::string operation, Values arguments, LayerId layer) const;
    /// The same for the active layer.
    OperationCall callOf(std::string operation, Values arguments = {}) const {
        return callOf(std::move(operation), std::move(arguments), workspace_.document().activeLayer());
    }

    /// These move the camera until something fills the view, and end a walk.
    void frame(const WorldBox& box, Length voxelSize);
    void frameAll();
    void frameSubject();
    bool showsAllOf(const WorldBox& box) const;

    /// Goes back to its home camera, with nothing clipped.
    void reset();
    /// Takes a camera that the user chose earlier, in place of automatic framing.
    void restoreCamera(const Camera& chosen);
    /// Whether the camera is where automatic framing has put it, or will.
    bool hasAutomaticCamera() const { return awaitsFraming_ || camera == automaticCamera_; }
    /// Framing needs the view's size, so it waits until `frameIfWaiting` is called before the next frame.
    bool awaitsFraming() const { return awaitsFraming_; }
    void requestFraming() { awaitsFraming_ = true; }
    void frameIfWaiting();

    /// Its place in the window.
    ScreenRect area{Real2(0), Real2(1)};
    Camera camera;
    Clipping clipping;
    /// It is lit from the eye, whatever Appearance::lamp says.
    bool lamp = false;
    Navigator navigator;

private:
    Workspace& workspace_;
    const Appearance& appearance_;
    Camera home_;
    std::optional<Camera> automaticCamera_;
    bool awaitsFraming_ = true;
};

} // namespace tuff
