#include "ui/render/scene_renderer.hpp"

namespace tuff {
namespace {

/// Beyond these counts of quads, software drawing leaves out what would make editing lag.
constexpr std::size_t mostSoftwareQuadsWithShadows = 250'000;
constexpr std::size_t mostSoftwareQuadsAntialiased = 60'000;

// In seconds.
constexpr double longestFrame = 0.05;
constexpr double longestSketch = 0.04;
constexpr double longestTouchUp = 0.08;
/// The rest of a frame goes to the step that runs over, the panels, and showing the window.
constexpr double longestStep = 0.008;
constexpr double paintingTime = 0.012;
/// A sketch stays for this long, in case the camera moves on.
constexpr double stillness = 0.1;

/// What a sketch's cells may cover, in pixels.
constexpr std::array sketchCellPixels{finestCellPixels, 3.0, 4.0, 6.0, 8.0};

/// Whether two scenes differ in nothing but their voxels, and not in how far those reach.
bool framedAlike(Scene a, Scene b) {
    const WorldBox first = stageOf(a);
    const WorldBox second = stageOf(b);
    for (Scene* scene : {&a, &b}) {
        scene->selection.reset();
        for (PlacedVolume& placed : scene->volumes) {
            placed.volume = {};
        }
    }
    return a == b && first.min == second.min && first.max == second.max;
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
    } else if (!upToDate_ && Clock::now() - sketched_ >= std::chrono::duration<double>(stillness)) {
        if (!painting_) {
            begin(fullPlan(scene));
        }
        paint(paintingTime);
    }
    glDisable(GL_SCISSOR_TEST);
    if (upToDate_) {
        return std::nullopt;
    }
    return std::max(stillness - std::chrono::duration<double>(Clock::now() - sketched_).count(), 0.0);
}

PicturePlan SceneRenderer::fullPlan(const Scene& scene) const {
    PicturePlan plan =
        PicturePlan::of(scene, Cut::of(scene, tiles_, finestCellPixels), fullPace_.quadsIn(longestStep));
    if (software_) {
        std::size_t all = 0;
        for (const LayerCut& layer : plan.cut.layers) {
            for (const auto& [place, tile] : layer.tiles) {
                all += tile->stored.count;
            }
        }
        plan.finish.shadows = plan.finish.shadows && all <= mostSoftwareQuadsWithShadows;
        plan.finish.antialiased =
            plan.finish.antialiased && plan.quads() <= mostSoftwareQuadsAntialiased && !scene.smoothWorlds;
    }
    return plan;
}

void SceneRenderer::respond(const Scene& scene, bool reframed, bool edited) {
    painting_.reset();
    upToDate_ = false;
    if (reframed) {
        finished_.reset();
    }
    PicturePlan plan = fullPlan(scene);
    if (touchUp(plan)) {
        return;
    }
    // A software driver takes a tenth of a second to compile its antialiasing, which the window need not wait
    // for.
    const bool starting = software_ && picturesDrawn_ == 0;
    if (!starting && fullPace_.secondsFor(plan.quads()) <= longestFrame) {
        begin(std::move(plan));
        paint(HUGE_VAL);
    } else if (!finished_ || edited) {
        // Further detail alone is not worth giving up a finished picture.
        sketch(scene);
    }
}

bool SceneRenderer::touchUp(PicturePlan& plan) {
    std::optional<std::vector<WorldBox>> changes = finished_ && finished_->second == plan.finish
                                                       ? finished_->first.changesIn(plan.cut, true)
                                                       : std::nullopt;
    if (!changes) {
        return false;
    }
    for (WorldBox& box : *changes) {
        box = plan.finish.shadows ? withItsShadow(box, plan.stage) : box;
    }
    if (const ClipRect part = ClipRect::around(*changes, plan.lens.toClip); !part.empty()) {
        PicturePlan confined = plan;
        confined.confineTo(part, SIZE_MAX);
        if (!canTouchUp_ || confined.quads() > fullPace_.quadsIn(longestTouchUp)) {
            return false;
        }
        count(confined, secondsToDraw([&] {
                  std::ranges::for_each(painter_.stepsFor(confined), [](const auto& step) { step(); });
              }),
              finestCellPixels);
    }
    finished_.emplace(CutRecord(plan.cut), plan.finish);
    upToDate_ = true;
    return true;
}

void SceneRenderer::sketch(const Scene& scene) {
    std::optional<PicturePlan> plan;
    double cellPixels = 0;
    for (const double coarseness : sketchCellPixels) {
        if (!plan || sketchPace_.secondsFor(plan->quads()) > longestSketch) {
            plan = PicturePlan::of(scene, Cut::of(scene, tiles_, coarseness), SIZE_MAX);
            cellPixels = coarseness;
        }
    }
    if (plan) {
        plan->finish = {.shadows = plan->finish.shadows && painter_.hasShadowsFor(*plan),
                        .shines = plan->finish.shines};
        const double seconds = secondsToDraw([&] { painter_.sketch(*plan); });
        sketchPace_.learn(plan->quads(), seconds);
        count(*plan, seconds, cellPixels);
    }
    finished_.reset();
    sketched_ = Clock::now();
}

void SceneRenderer::begin(PicturePlan plan) {
    painting_ = std::make_unique<Painting>(std::move(plan));
    painting_->steps = painter_.stepsFor(painting_->plan);
    canTouchUp_ = false;
}

void SceneRenderer::paint(double seconds) {
    Painting& painting = *painting_;
    for (const double limit = painting.seconds + seconds; !painting.steps.empty() && painting.seconds < limit;
         painting.steps.pop_front()) {
        // Waiting for each step tells the time, and is of no use if there is no limit.
        painting.seconds += secondsToDraw([&] {
            for (; seconds == HUGE_VAL && painting.steps.size() > 1; painting.steps.pop_front()) {
                painting.steps.front()();
            }
            painting.steps.front()();
        });
    }
    if (painting.steps.empty()) {
        fullPace_.learn(painting.plan.quads(), painting.seconds);
        count(painting.plan, painting.seconds, finestCellPixels);
        finished_.emplace(CutRecord(painting.plan.cut), painting.plan.finish);
        canTouchUp_ = upToDate_ = true;
        painting_.reset();
    }
}

void SceneRenderer::count(const PicturePlan& plan, double seconds, double cellPixels) {
    ++picturesDrawn_;
    lens_ = plan.lens;
    const Real2 share = (plan.within.high - plan.within.low) / 2.0;
    figures_ = {seconds,
                2 * plan.quads(),
                plan.chunks(),
                painter_.takeDrawCalls(),
                share.x * share.y,
                cellPixels,
                tiles_.store().quadCount() * (sizeof(PackedQuad) + sizeof(Quad<Voxel>))};
}

Result<Image> SceneRenderer::photograph(const Scene& scene) {
    const glm::ivec2 size = scene.pixels();
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (std::max(size.x, size.y) > largest || std::uint64_t{1} * size.x * size.y > mostPixels) {
        return fail("a picture of {} × {} is too large for the graphics driver", size.x, size.y);
    }
    painting_.reset();
    revision_.reset();
    const PicturePlan plan = PicturePlan::of(scene, Cut::of(scene, tiles_, 0), SIZE_MAX);
    std::ranges::for_each(painter_.stepsFor(plan), [](const auto& step) { step(); });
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
    const glm::ivec2 size = painter_.picture().size();
    Image image{size.x, size.y, std::vector<Pixel>(std::size_t{1} * size.x * size.y)};
    glBindFramebuffer(GL_FRAMEBUFFER, painter_.picture().framebuffer());
    for (int row = 0; row < size.y; ++row) {
        glReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[std::size_t{1} * row * size.x]);
    }
    return image;
}

void SceneRenderer::present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay) {
    const RenderTarget& picture = painter_.picture();
    const glm::ivec2 size = picture.size();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner.x, corner.y, size.x, size.y);
    glDisable(GL_DEPTH_TEST);
    blendOver();
    bindTexture(0, picture.depth());
    painter_.programs().use(Shader::Overlay).set("uCorner", glm::vec2(corner));
    overlay_.draw(overlay, scene_, lens_.toClip);
}

} // namespace tuff
