#include "ui/render/scene_renderer.hpp"

// glad, above, must come before Qt's OpenGL headers.
#include "ui/panels/theme.hpp"
#include "ui/shell/window/editor_view.hpp"

namespace tuff {
namespace {

Qt::CursorShape shapeOf(GuiFrame::Cursor cursor) {
    return std::array{Qt::ArrowCursor, Qt::IBeamCursor, Qt::SplitHCursor,
                      Qt::SplitVCursor}[static_cast<int>(cursor)];
}

/// A dab is made and meshed in less time than a frame takes, and each of the two would otherwise wait for
/// one.
void waitBrieflyForStroke(OpenDocument& document) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 8ms;
    while (document.runner.editing() && document.progress() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(100us);
        document.poll();
    }
}

} // namespace

EditorView::EditorView(Workbench& bench, Viewport& viewport, GuiHost host, Listener listener)
    : bench_(bench), viewport_(viewport), host_(std::move(host)), listener_(std::move(listener)) {
    host_.figures = [this] { return figures_; };
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    composition_.setObjectName("composition");
    composition_.setTextFormat(Qt::PlainText);
    composition_.hide();
    setMinimumSize(720, 460);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { update(); });
}

EditorView::~EditorView() {
    makeCurrent();
    gui_.reset();
    renderer_.reset();
    doneCurrent();
}

void EditorView::requestFrame() {
    settled_ = false;
    update();
}

std::uint64_t EditorView::scenesDrawn() const {
    return renderer_ ? renderer_->picturesDrawn() : 0;
}

Result<Image> EditorView::photograph(int scale, bool transparent) {
    Scene scene = viewport_.scene(devicePixelRatioF() * scale);
    scene.selection.reset();
    scene.appearance.transparentBackground = transparent;
    makeCurrent();
    Result<Image> image = renderer_->photograph(scene);
    doneCurrent();
    return image;
}

void EditorView::initializeGL() {
    renderer_ = std::make_unique<SceneRenderer>();
    gui_ = std::make_unique<Gui>(bench_, viewport_, host_);
}

void EditorView::paintGL() {
    // Qt also asks while it lays out a window that is not yet on the screen.
    if (framesPainted_ == 0 && !window()->testAttribute(Qt::WA_Mapped)) {
        return;
    }
    ++framesPainted_;
    if (viewport_.holdsPointer()) {
        waitBrieflyForStroke(bench_.document());
    }
    if (!viewport_.navigator.moving()) {
        flight_.invalidate();
    } else if (flight_.isValid()) {
        viewport_.navigator.advance(std::min(static_cast<double>(flight_.restart()) / 1000, 0.25));
    } else {
        flight_.start();
    }
    const std::optional<double> nextFlip = bench_.document().advancePlayhead();
    frame_ = gui_->build({width(), height()}, devicePixelRatioF(), panelSizes);
    if (nextFlip) {
        frame_.redrawWithin(*nextFlip);
    }

    MeshTiles& tiles = renderer_->tiles();
    if (std::exchange(shownDocument_, bench_.documentNumber()) != bench_.documentNumber()) {
        tiles.clear();
        viewport_.navigator.reset();
        if (OpenDocument& open = bench_.document(); open.automaticCamera) {
            viewport_.frameAll();
            open.automaticCamera = open.camera;
        }
    }
    viewport_.followNewLayer();
    tiles.apply(bench_.document().takeMeshUpdates(),
                bench_.document().store.shown().palette->transparentMaterials());
    const std::optional<double> unfinished = drawScene();
    if (unfinished) {
        frame_.redrawWithin(*unfinished);
    }
    gui_->paint();

    setCursor(shapeOf(frame_.cursor));
    followCaret();
    // The panels were built before the picture, and so with the figures of the last.
    const bool newFigures = std::exchange(figures_, renderer_->figures()) != renderer_->figures();
    scheduleNextFrame(viewport_.navigator.moving() || (newFigures && bench_.appearance.statistics));
    settled_ = settled_ && !unfinished;
    listener_.painted();
}

std::optional<double> EditorView::drawScene() {
    const double ratio = devicePixelRatioF();
    const bool sound = renderer_->status().has_value();
    const Scene scene = viewport_.scene(ratio);
    bench_.document().setViewpoints(viewpointsOf(scene));
    const std::optional<double> unfinished = renderer_->render(scene);
    glBindFramebuffer(GL_FRAMEBUFFER, defaultFramebufferObject());
    const Overlay::Colour lines = Overlay::colourOf(theme::border);
    glClearColor(lines.r, lines.g, lines.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const double below = height() - frame_.viewport.corner.y - frame_.viewport.size.y;
    renderer_->present(defaultFramebufferObject(),
                       {std::lround(frame_.viewport.corner.x * ratio), std::lround(below * ratio)},
                       viewport_.overlay());
    if (sound && !renderer_->status()) {
        bench_.complain(renderer_->status().error());
    }
    return unfinished;
}

void EditorView::scheduleNextFrame(bool atOnce) {
    if (atOnce) {
        frame_.redrawWithin(0);
    }
    settled_ = frame_.nextFrame != 0.0 && frame_.actions.empty();
    if (!frame_.actions.empty()) {
        // The next frame waits for the actions, which may open a dialog.
        QMetaObject::invokeMethod(
            this,
            [this, actions = std::exchange(frame_.actions, {})] {
                requestFrame();
                for (const std::function<void()>& action : actions) {
                    action();
                }
                listener_.changed();
            },
            Qt::QueuedConnection);
    } else if (frame_.nextFrame) {
        timer_.start(static_cast<int>(std::ceil(std::max(*frame_.nextFrame, 0.0) * 1000)));
    } else {
        timer_.stop();
    }
}

} // namespace tuff
