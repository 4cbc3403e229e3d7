#include "ui/render/scene_renderer.hpp"

// glad, above, must come before Qt's OpenGL headers.
#include "engine/platform/process.hpp"
#include "ui/panels/theme.hpp"
#include "ui/shell/window/editor_widget.hpp"

#include <QCoreApplication>
#include <QOpenGLContext>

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

EditorWidget::EditorWidget(Editor& editor, GuiHost host, Listener listener)
    : editor_(editor), host_(std::move(host)), listener_(std::move(listener)) {
    host_.stats = [this] { return stats_; };
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    composition_.setObjectName("composition");
    composition_.setTextFormat(Qt::PlainText);
    composition_.hide();
    setMinimumSize(720, 460);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { update(); });
}

EditorWidget::~EditorWidget() {
    releaseContext();
}

void EditorWidget::releaseContext() {
    disconnect(contextEnding_);
    // A lost context cannot be made current, and its objects' names must not be deleted in another.
    if (QOpenGLContext* other = QOpenGLContext::currentContext()) {
        other->doneCurrent();
    }
    makeCurrent();
    gui_.reset();
    renderers_.clear();
    if (resources_) {
        keptTiles_ = std::move(resources_->tiles).release();
    }
    resources_.reset();
    doneCurrent();
}

void EditorWidget::requestFrame() {
    settled_ = false;
    update();
}

SceneRenderer& EditorWidget::rendererOf(const Viewport& viewport) {
    std::unique_ptr<SceneRenderer>& renderer = renderers_[&viewport];
    if (!renderer) {
        renderer = std::make_unique<SceneRenderer>(*resources_);
    }
    return *renderer;
}

void EditorWidget::initializeGL() {
    contextEnding_ =
        connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &EditorWidget::releaseContext);
    giveWindowThePen(window()->internalWinId());
    resources_ = std::make_unique<RenderResources>();
    resources_->tiles.restore(std::exchange(keptTiles_, {}),
                              editor_.document().store.shown().palette->transparentMaterials());
    panelButtons_ = {};
    gui_ = std::make_unique<Gui>(editor_, host_, rasterizer_);
}

void EditorWidget::renewContext() {
    // Qt 6.4 renews the window's context by itself, but a widget's only when that moves to another window.
    for (const QEvent::Type type : {QEvent::WindowAboutToChangeInternal, QEvent::WindowChangeInternal}) {
        QEvent moved(type);
        QCoreApplication::sendEvent(this, &moved);
    }
    requestFrame();
}

void EditorWidget::paintEvent(QPaintEvent* event) {
    // Making it current is what shows that a context is lost.
    makeCurrent();
    if (isValid() || framesPainted_ == 0) {
        QOpenGLWidget::paintEvent(event);
        return;
    }
    constexpr int untilDriverIsBack = 200;
    QTimer::singleShot(untilDriverIsBack, this, [this] { isValid() ? void() : renewContext(); });
}

void EditorWidget::paintGL() {
    // Qt also asks while it lays out a window that is not yet on the screen.
    if (framesPainted_ == 0 && !window()->testAttribute(Qt::WA_Mapped)) {
        return;
    }
    ++framesPainted_;
    if (editor_.input.holdsPointer()) {
        waitBrieflyForStroke(editor_.document());
    }
    const bool moving = advanceCameras();
    const std::optional<double> nextFlip = editor_.advancePlayhead();
    frame_ = gui_->build({width(), height()}, devicePixelRatioF(), dock);
    if (nextFlip) {
        frame_.redrawWithin(*nextFlip);
    }

    MeshTiles& tiles = resources_->tiles;
    if (const int number = editor_.workspace.documentNumber();
        std::exchange(shownDocument_, number) != number) {
        tiles.clear();
    }
    tiles.apply(editor_.document().meshes.takeUpdates(),
                editor_.document().store.shown().palette->transparentMaterials());
    const std::optional<double> unfinished = drawViews();
    if (unfinished) {
        frame_.redrawWithin(*unfinished);
    }
    gui_->paint();

    setCursor(shapeOf(frame_.cursor));
    followCaret();
    // The panels were built before the views were drawn, and so with the statistics of the last frame.
    const FrameStats& stats = rendererOf(editor_.views.active()).stats();
    const bool newStats = std::exchange(stats_, stats) != stats;
    scheduleNextFrame(moving || (newStats && editor_.views.appearance.statistics));
    settled_ = settled_ && !unfinished;
    listener_.painted();
}

bool EditorWidget::advanceCameras() {
    std::vector<Viewport*> moving = editor_.views.shown();
    std::erase_if(moving, [](const Viewport* viewport) { return !viewport->navigator.moving(); });
    if (moving.empty()) {
        flight_.invalidate();
    } else if (flight_.isValid()) {
        const double seconds = std::min(static_cast<double>(flight_.restart()) / 1000, 0.25);
        for (Viewport* viewport : moving) {
            viewport->navigator.advance(seconds);
        }
    } else {
        flight_.start();
    }
    return !moving.empty();
}

std::optional<double> EditorWidget::drawViews() {
    const double ratio = devicePixelRatioF();
    const bool sound = resources_->programs.status().has_value();
    const std::vector<Viewport*> shown = editor_.views.shown();
    std::erase_if(renderers_, [&](const auto& entry) { return std::ranges::count(shown, entry.first) == 0; });
    Viewpoints viewpoints;
    std::optional<double> unfinished;
    for (const Viewport* viewport : shown) {
        const Scene scene = editor_.scene(*viewport, ratio);
        for (const auto& [mesh, own] : viewpointsOf(scene)) {
            viewpoints[mesh].insert(viewpoints[mesh].end(), own.begin(), own.end());
        }
        SceneRenderer& renderer = rendererOf(*viewport);
        const std::uint64_t drawnBefore = renderer.framesDrawn();
        if (const std::optional<double> again = renderer.render(scene)) {
            unfinished = std::min(unfinished.value_or(*again), *again);
        }
        scenesDrawn_ += renderer.framesDrawn() - drawnBefore;
    }
    editor_.document().meshes.setViewpoints(std::move(viewpoints));

    glBindFramebuffer(GL_FRAMEBUFFER, defaultFramebufferObject());
    const Overlay::Colour lines = Overlay::colourOf(theme::border);
    glClearColor(lines.r, lines.g, lines.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (Viewport* viewport : shown) {
        const ScreenRect& area = viewport->area;
        const Real2 lowerLeft(area.corner.x, height() - area.corner.y - area.size.y);
        rendererOf(*viewport).present(defaultFramebufferObject(), glm::round(lowerLeft * ratio),
                                      editor_.overlay(*viewport));
    }
    if (const Status& status = resources_->programs.status(); sound && !status) {
        editor_.workspace.messages.report(status.error());
    }
    return unfinished;
}

void EditorWidget::scheduleNextFrame(bool atOnce) {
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
