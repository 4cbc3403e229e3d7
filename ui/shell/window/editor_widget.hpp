#pragma once

// glad must come before Qt's OpenGL headers.
#include <glad/gl.h>

#include "engine/image/image.hpp"
#include "ui/panels/gui.hpp"
#include "ui/render/mesh_tiles.hpp"
#include "ui/shell/window/qt_rasterizer.hpp"

#include <QElapsedTimer>
#include <QLabel>
#include <QOpenGLWidget>
#include <QTimer>

namespace tuff {

class SceneRenderer;
struct RenderResources;

/// The one OpenGL widget, which holds the views and the panels around them. It sends each input to one of
/// them, and paints only when it is asked to.
class EditorWidget : public QOpenGLWidget {
public:
    struct Listener {
        /// Input may have changed the document or the tools.
        std::function<void()> changed;
        std::function<void()> painted;
    };

    EditorWidget(Editor& editor, GuiHost host, Listener listener);
    ~EditorWidget() override;

    /// Where the last frame put things.
    const GuiFrame& frame() const { return frame_; }
    /// Whether the picture shows all that the workers have delivered and all input has been taken in.
    bool settled() const { return settled_; }
    void requestFrame();
    std::uint64_t framesPainted() const { return framesPainted_; }
    /// How many times any view has drawn its voxels.
    std::uint64_t scenesDrawn() const { return scenesDrawn_; }
    /// Those of the active view.
    const FrameStats& stats() const { return stats_; }

    /// Has Qt replace the OpenGL context, as is needed after a reset of the driver.
    void renewContext();

    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

    Dock dock;

protected:
    void initializeGL() override;
    void paintGL() override;
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;

private:
    /// Lets go of all that lives in the context, but for the meshes.
    void releaseContext();
    /// Returns whether any camera is flying or walking.
    bool advanceCameras();
    /// Returns when to go on with a frame that is not finished.
    std::optional<double> drawViews();
    SceneRenderer& rendererOf(const Viewport& viewport);
    void scheduleNextFrame(bool atOnce);
    void mouseEvent(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    /// A key works in the view under the pointer.
    void usePointedView();
    /// Takes in what was typed at once, so that the input which ends the typing sees its effect.
    void leaveTextField();
    /// Input methods are on only in a text field, as they would take the tools' keys.
    void followCaret();
    bool takesKey(const QKeyEvent& event) const;
    void key(const QKeyEvent& event);
    void holdKey(const QKeyEvent& event);
    void queue(decltype(PanelInput::event) event, Qt::KeyboardModifiers modifiers = {});
    bool panelsHave(Real2 position) const;
    Pointer pointerAt(Real2 position, Qt::KeyboardModifiers modifiers) const;

    Editor& editor_;
    GuiHost host_;
    Listener listener_;
    std::unique_ptr<RenderResources> resources_;
    /// The meshes, between two contexts.
    MeshTiles::Content keptTiles_;
    QMetaObject::Connection contextEnding_;
    /// Only the views that show have one.
    std::map<const Viewport*, std::unique_ptr<SceneRenderer>> renderers_;
    QtRasterizer rasterizer_;
    std::unique_ptr<Gui> gui_;
    GuiFrame frame_;
    FrameStats stats_;
    QTimer timer_;
    /// What an input method has not finished composing.
    QLabel composition_{this};
    QRect caret_;
    /// The buttons that went down on a panel and are still held.
    Qt::MouseButtons panelButtons_;
    /// The pressure while a pen is down. Qt follows each pen event with a mouse event.
    std::optional<double> pressure_;
    /// Runs from the last frame, while the camera flies.
    QElapsedTimer flight_;
    int shownDocument_ = 0;
    std::uint64_t framesPainted_ = 0;
    std::uint64_t scenesDrawn_ = 0;
    bool settled_ = false;
};

} // namespace tuff
