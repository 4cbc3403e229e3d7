#include "ui/render/scene_renderer.hpp"

namespace tuff {
namespace {

/// Beyond these counts of quads, software drawing leaves out what would make editing lag.
constexpr std::size_t mostSoftwareQuadsWithShadows = 250'000;
constexpr std::size_t mostSoftwareQuadsAntialiased = 60'000;

// In seconds.
constexpr double longestFrame = 0.05;
constexpr double longestCoarseFrame = 0.04;
constexpr double longestPartialRedraw = 0.08;
/// The rest of a frame goes to the step that runs over, the panels, and showing the window.
constexpr double longestStep = 0.008;
constexpr double sliceSeconds = 0.012;
/// A coarse frame stays for this long, in case the camera moves on.
constexpr double stillness = 0.1;

/// What a coarse frame's cells may cover, in pixels.
constexpr std::array coarseCellPixels{finestCellPixels, 3.0, 4.0, 6.0, 8.0};

/// Whether two scenes differ in nothing but their voxels, and not in how far those reach.
bool framedAlike(Scene a, Scene b) {
    const WorldBox first = sceneBoundsOf(a);
    const WorldBox second = sceneBoundsOf(b);
    for (Scene* scene : {&a, &b}) {
        scene->selection.reset();
        for (PlacedVolume& placed : scene->volumes) {
            placed.volume = {};
        }
    }
    return a == b && first == second;
}

template <class Draw>
double secondsToDraw(Draw draw) {
    const auto start = std::chrono::steady_clock::now();
    draw();
    glFinish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

std::optional<double> SceneRenderer::render(const Scene& scene) {
    if (revision_ != tiles_.revision() || scene != scene_) {
        const bool reframed = !revision_ || !framedAlike(scene, scene_);
        scene_ = scene;
        revision_ = tiles_.revision();
        respond(scene, reframed,
                std::exchange(editRevision_, tiles_.editRevision()) != tiles_.editRevision());
    } else if (!upToDate_ && Clock::now() - coarseDrawn_ >= std::chrono::duration<double>(stillness)) {
        if (!pending_) {
            begin(fullPlan(scene));
        }
        continueFrame(sliceSeconds);
    }
    glDisable(GL_SCISSOR_TEST);
    if (upToDate_) {
        return std::nullopt;
    }
    return std::max(stillness - std::chrono::duration<double>(Clock::now() - coarseDrawn_).count(), 0.0);
}

FramePlan SceneRenderer::fullPlan(const Scene& scene) const {
    FramePlan plan = FramePlan::of(scene, LodSelection::of(scene, tiles_, finestCellPixels),
                                   fullEstimator_.quadsIn(longestStep));
    if (software_) {
        std::size_t all = 0;
        for (const LayerLods& layer : plan.lods.layers) {
            for (const auto& [place, tile] : layer.tiles) {
                all += tile->stored.count;
            }
        }
        plan.quality.shadows = plan.quality.shadows && all <= mostSoftwareQuadsWithShadows;
        plan.quality.contacts =
            plan.quality.contacts && plan.quads() <= mostSoftwareQuadsAntialiased && !scene.playing;
        plan.quality.antialiased =
            plan.quality.antialiased && plan.quads() <= mostSoftwareQuadsAntialiased && !scene.extraAssets;
    }
    return plan;
}

void SceneRenderer::respond(const Scene& scene, bool reframed, bool edited) {
    pending_.reset();
    upToDate_ = false;
    if (reframed) {
        finished_.reset();
    }
    FramePlan plan = fullPlan(scene);
    if (redrawPart(plan)) {
        return;
    }
    // A software driver takes a tenth of a second to compile its antialiasing, which the window need not wait
    // for.
    const bool starting = software_ && framesDrawn_ == 0;
    if (!starting && fullEstimator_.secondsFor(plan.quads()) <= longestFrame) {
        begin(std::move(plan));
        continueFrame(HUGE_VAL);
    } else if (!finished_ || edited) {
        // Further detail alone is not worth giving up a finished picture.
        drawCoarse(scene, scene.playing && plan.quality.shadows);
    }
}

bool SceneRenderer::redrawPart(FramePlan& plan) {
    std::optional<std::vector<WorldBox>> changes =
        finished_ && finished_->second == plan.quality && plan.scene.ghosts.empty()
            ? finished_->first.changesIn(plan.lods, true)
            : std::nullopt;
    if (!changes) {
        return false;
    }
    for (WorldBox& box : *changes) {
        box = plan.quality.shadows ? withItsShadow(box, plan.bounds, plan.scene.lighting.sun) : box;
        box = plan.quality.contacts
                  ? WorldBox{box.min - contactReach(plan.scene), box.max + contactReach(plan.scene)}
                  : box;
    }
    if (const ClipRect part = ClipRect::around(*changes, plan.camera.toClip); !part.empty()) {
        FramePlan confined = plan;
        confined.scissorTo(part, SIZE_MAX);
        if (!canRedrawPart_ || confined.quads() > fullEstimator_.quadsIn(longestPartialRedraw)) {
            return false;
        }
        count(confined, secondsToDraw([&] {
                  std::ranges::for_each(frames_.stepsFor(confined), [](const auto& step) { step(); });
              }),
              finestCellPixels);
    }
    finished_.emplace(LodRecord(plan.lods), plan.quality);
    upToDate_ = true;
    return true;
}

void SceneRenderer::drawCoarse(const Scene& scene, bool newShadows) {
    std::optional<FramePlan> plan;
    double cellPixels = 0;
    for (const double coarseness : coarseCellPixels) {
        if (!plan || coarseEstimator_.secondsFor(plan->quads()) > longestCoarseFrame) {
            plan = FramePlan::of(scene, LodSelection::of(scene, tiles_, coarseness), SIZE_MAX);
            cellPixels = coarseness;
        }
    }
    if (plan) {
        plan->quality = {.shadows = newShadows || (plan->quality.shadows && frames_.hasShadowsFor(*plan)),
                         .specular = plan->quality.specular};
        const double seconds = secondsToDraw([&] { frames_.drawCoarse(*plan); });
        coarseEstimator_.learn(plan->quads(), seconds);
        count(*plan, seconds, cellPixels);
    }
    finished_.reset();
    coarseDrawn_ = Clock::now();
}

void SceneRenderer::begin(FramePlan plan) {
    pending_ = std::make_unique<PendingFrame>(std::move(plan));
    pending_->steps = frames_.stepsFor(pending_->plan);
    canRedrawPart_ = false;
}

void SceneRenderer::continueFrame(double seconds) {
    PendingFrame& pending = *pending_;
    for (const double limit = pending.seconds + seconds; !pending.steps.empty() && pending.seconds < limit;
         pending.steps.pop_front()) {
        // Waiting for each step tells the time, and is of no use if there is no limit.
        pending.seconds += secondsToDraw([&] {
            for (; seconds == HUGE_VAL && pending.steps.size() > 1; pending.steps.pop_front()) {
                pending.steps.front()();
            }
            pending.steps.front()();
        });
    }
    if (pending.steps.empty()) {
        fullEstimator_.learn(pending.plan.quads(), pending.seconds);
        count(pending.plan, pending.seconds, finestCellPixels);
        finished_.emplace(LodRecord(pending.plan.lods), pending.plan.quality);
        canRedrawPart_ = upToDate_ = true;
        pending_.reset();
    }
}

void SceneRenderer::count(const FramePlan& plan, double seconds, double cellPixels) {
    ++framesDrawn_;
    camera_ = plan.camera;
    const Real2 share = (plan.within.high - plan.within.low) / 2.0;
    stats_ = {seconds,
              2 * plan.quads(),
              plan.chunks(),
              frames_.takeDrawCalls(),
              share.x * share.y,
              cellPixels,
              tiles_.store().quadCount() * (sizeof(PackedQuad) + sizeof(Quad<Voxel>))};
}

Result<Image> SceneRenderer::renderToImage(const Scene& scene) {
    const glm::ivec2 size = scene.pixels();
    if (std::max(size.x, size.y) > graphicsDriver().textureSize ||
        std::uint64_t{1} * size.x * size.y > mostPixels) {
        return fail("a picture of {} × {} is too large for the graphics driver", size.x, size.y);
    }
    pending_.reset();
    revision_.reset();
    const FramePlan plan = FramePlan::of(scene, LodSelection::of(scene, tiles_, 0), SIZE_MAX);
    std::ranges::for_each(frames_.stepsFor(plan), [](const auto& step) { step(); });
    TUFF_CHECK(status());

    Image image = readPicture();
    if (glGetError() == GL_OUT_OF_MEMORY) {
        return fail("the graphics driver has no memory for a picture of {} × {}", size.x, size.y);
    }
    for (Pixel& pixel : image.pixels) {
        const auto straight = [alpha = int{pixel.alpha}](int premultiplied) {
            return static_cast<std::uint8_t>(
                alpha == 0 ? 0 : std::min(255, (premultiplied * 255 + alpha / 2) / alpha));
        };
        pixel.colour = {straight(pixel.colour.r), straight(pixel.colour.g), straight(pixel.colour.b)};
        pixel.alpha = scene.appearance.transparentBackground ? pixel.alpha : 255;
    }
    return image;
}

Image SceneRenderer::readPicture() const {
    const glm::ivec2 size = frames_.picture().size();
    Image image{size.x, size.y, std::vector<Pixel>(std::size_t{1} * size.x * size.y)};
    glBindFramebuffer(GL_FRAMEBUFFER, frames_.picture().framebuffer());
    for (int row = 0; row < size.y; ++row) {
        glReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[std::size_t{1} * row * size.x]);
    }
    return image;
}

void SceneRenderer::present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay) {
    const RenderTarget& picture = frames_.picture();
    const glm::ivec2 size = picture.size();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner.x, corner.y, size.x, size.y);
    glDisable(GL_DEPTH_TEST);
    blendOver();
    if (overlay.backplate) {
        overlay_.drawBackplate(*overlay.backplate, scene_.view, programs_);
    }
    bindTexture(0, picture.depth());
    programs_.use(Shader::Overlay).set("uCorner", glm::vec2(corner));
    overlay_.draw(overlay, scene_, camera_.toClip);
}

} // namespace tuff
