#pragma once

#include "ui/render/overlay_renderer.hpp"
#include "ui/render/painter.hpp"

#include <chrono>

namespace tuff {

/// Draws a scene into a picture that it keeps, so that a moving cursor or a panel redraws no voxels, and an
/// edit only its part. A picture that would take too long is first sketched in less detail, and finished over
/// later frames. It needs a current OpenGL context for all its life, but no window.
class SceneRenderer {
public:
    MeshTiles& tiles() { return tiles_; }

    /// Does one frame's work. Returns the seconds after which it should be called again, unless it is
    /// finished.
    std::optional<double> render(const Scene& scene);
    /// Copies the picture into a framebuffer with its lower left corner at `corner`, and draws on top of it.
    void present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay);

    /// Draws the finest meshes that it has at full quality, however long that takes, and reads the picture
    /// back.
    Result<Image> photograph(const Scene& scene);
    /// The picture as it is.
    Image readPicture() const;

    const Status& status() const { return painter_.programs().status(); }
    /// How many times voxels have been drawn.
    std::uint64_t picturesDrawn() const { return picturesDrawn_; }
    /// Of the last of those times.
    const PictureFigures& figures() const { return figures_; }

private:
    using Clock = std::chrono::steady_clock;

    /// Predicts how long a picture takes, from the last one of its kind.
    struct Pace {
        /// A picture's clearing and backdrop cost about as much as so many quads.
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
    struct Painting {
        PicturePlan plan;
        Painter::Steps steps;
        double seconds = 0;
    };

    PicturePlan fullPlan(const Scene& scene) const;
    void respond(const Scene& scene, bool reframed, bool edited);
    /// Returns false, having done nothing, if the change is not a small one.
    bool touchUp(PicturePlan& plan);
    void sketch(const Scene& scene);
    void begin(PicturePlan plan);
    /// Stops after the first step that ends beyond that time.
    void paint(double seconds);
    void count(const PicturePlan& plan, double seconds, double cellPixels);

    bool software_ = drawsInSoftware();
    MeshTiles tiles_;
    Painter painter_{tiles_.store()};
    OverlayRenderer overlay_;
    Pace sketchPace_{software_ ? 3e-7 : 2e-9};
    Pace fullPace_{software_ ? 6e-7 : 4e-9};

    /// What was last asked for.
    Scene scene_;
    std::optional<std::uint64_t> revision_;
    std::uint64_t editRevision_ = 0;
    Lens lens_;
    /// Set while the picture is a finished one, of that view. It may lack later detail.
    std::optional<std::pair<CutRecord, Finish>> finished_;
    /// Whether the canvas still holds that picture.
    bool canTouchUp_ = false;
    bool upToDate_ = false;
    std::unique_ptr<Painting> painting_;
    Clock::time_point sketched_;

    std::uint64_t picturesDrawn_ = 0;
    PictureFigures figures_;
};

} // namespace tuff
