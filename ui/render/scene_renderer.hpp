#pragma once

#include "ui/render/frame_renderer.hpp"
#include "ui/render/overlay_renderer.hpp"

#include <chrono>

namespace tuff {

/// Draws one view's scene into a texture that it keeps, so that a moving cursor or a panel redraws no voxels,
/// and an edit only its part. A frame that would take too long is first drawn coarse, and then finished in
/// slices of time. It needs a current OpenGL context for all its life, but no window.
class SceneRenderer {
public:
    explicit SceneRenderer(RenderResources& shared)
        : tiles_(shared.tiles), programs_(shared.programs), frames_(shared) {}

    /// Does one frame's work. Returns the seconds after which it should be called again, unless it is
    /// finished.
    std::optional<double> render(const Scene& scene);
    /// Copies the picture into a framebuffer with its lower left corner at `corner`, and draws on top of it.
    void present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay);

    /// Draws the finest meshes that it has at full quality, however long that takes, and reads the picture
    /// back.
    Result<Image> renderToImage(const Scene& scene);
    /// Reads back the texture as it is.
    Image readPicture() const;

    const Status& status() const { return programs_.status(); }
    /// How many times voxels have been drawn.
    std::uint64_t framesDrawn() const { return framesDrawn_; }
    /// The statistics of the last frame in which voxels were drawn.
    const FrameStats& stats() const { return stats_; }

private:
    using Clock = std::chrono::steady_clock;

    /// Predicts how long a frame takes, from the last one of its kind.
    struct FrameTimeEstimator {
        /// A frame's clearing and backdrop cost about as much as so many quads.
        static constexpr double overhead = 40'000;

        double secondsPerQuad;

        double secondsFor(std::size_t quads) const {
            return secondsPerQuad * (static_cast<double>(quads) + overhead);
        }
        std::size_t quadsIn(double seconds) const {
            return static_cast<std::size_t>(seconds / secondsPerQuad);
        }
        void learn(std::size_t quads, double seconds) {
            secondsPerQuad = seconds / (static_cast<double>(quads) + overhead);
        }
    };
    struct PendingFrame {
        FramePlan plan;
        FrameRenderer::Steps steps;
        double seconds = 0;
    };

    FramePlan fullPlan(const Scene& scene) const;
    void respond(const Scene& scene, bool reframed, bool edited);
    /// Returns false, having done nothing, if the change is not a small one.
    bool redrawPart(FramePlan& plan);
    /// Without `newShadows` it has only those that the shadow map already holds.
    void drawCoarse(const Scene& scene, bool newShadows);
    void begin(FramePlan plan);
    /// Stops after the first step that ends beyond that time.
    void continueFrame(double seconds);
    void count(const FramePlan& plan, double seconds, double cellPixels);

    bool software_ = drawsInSoftware();
    const MeshTiles& tiles_;
    Programs& programs_;
    FrameRenderer frames_;
    OverlayRenderer overlay_;
    FrameTimeEstimator coarseEstimator_{software_ ? 3e-7 : 2e-9};
    FrameTimeEstimator fullEstimator_{software_ ? 6e-7 : 4e-9};

    /// The scene that was last asked for.
    Scene scene_;
    std::optional<std::uint64_t> revision_;
    std::uint64_t editRevision_ = 0;
    PassCamera camera_;
    /// Set while the texture holds a finished frame of that view, which may lack detail that came later.
    std::optional<std::pair<LodRecord, RenderQuality>> finished_;
    /// Whether the back buffer still holds that frame.
    bool canRedrawPart_ = false;
    bool upToDate_ = false;
    std::unique_ptr<PendingFrame> pending_;
    Clock::time_point coarseDrawn_;

    std::uint64_t framesDrawn_ = 0;
    FrameStats stats_;
};

} // namespace tuff
