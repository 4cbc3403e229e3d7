#pragma once

#include "ui/render/asset_pass.hpp"
#include "ui/render/shadow_map.hpp"

#include <deque>

namespace tuff {

/// What a picture has besides its quads. All of it costs time.
struct Finish {
    bool antialiased = false;
    bool shadows = false;
    bool shines = false;
    bool glows = false;

    bool operator==(const Finish&) const = default;
};

/// What one picture of a scene draws.
struct PicturePlan {
    Scene scene;
    Cut cut;
    WorldBox stage;
    Lens lens;
    Finish finish;
    ClipRect within;
    std::vector<Batch> opaque;
    std::vector<Batch> glass;
    std::vector<Batch> tint;

    /// It has all the finish that the scene asks for.
    static PicturePlan of(const Scene& scene, Cut cut, std::size_t batchQuads);
    /// Narrows it to a part of the picture.
    void confineTo(const ClipRect& part, std::size_t batchQuads);

    std::size_t quads() const;
    std::size_t chunks() const;
};

/// Draws pictures, in steps between which other drawing may go on.
class Painter {
public:
    using Steps = std::deque<std::function<void()>>;

    explicit Painter(const QuadStore& store) : store_(store) {}

    /// The picture changes only in the last step. A plan that is confined must follow a whole one with the
    /// same view and finish. The plan must outlive the steps.
    Steps stepsFor(const PicturePlan& plan);
    /// Straight into the picture, with no anti-aliasing or glow.
    void sketch(const PicturePlan& plan);
    /// Whether shadows would cost no more than looking them up.
    bool hasShadowsFor(const PicturePlan& plan) const {
        return shadowMap_ && shadowMap_->shows(plan.cut, plan.stage);
    }

    const RenderTarget& picture() const { return picture_; }
    Programs& programs() { return programs_; }
    const Programs& programs() const { return programs_; }
    /// Since it was last asked.
    int takeDrawCalls() { return std::exchange(drawCalls_, 0); }

private:
    void addScene(const PicturePlan& plan, RenderTarget& target, Steps& steps);
    void addGlowSources(const PicturePlan& plan, Steps& steps);
    void uploadSurfaces(const Palette& palette);
    void drawVoxels(const PicturePlan& plan, const Batch& batch);
    void drawBackdrop(const PicturePlan& plan);
    void drawGround(const PicturePlan& plan);
    void layGlow(const PicturePlan& plan);
    void drawScreen();

    const QuadStore& store_;
    Programs programs_;
    std::optional<ShadowMap> shadowMap_;
    AssetPass assets_;
    /// The last finished picture without its glow, or the next one in the making.
    RenderTarget canvas_;
    RenderTarget picture_;
    RenderTarget glowSources_;
    std::array<RenderTarget, 2> glow_;
    GlTexture surfaces_;
    GlVertexArray noVertices_;
    int drawCalls_ = 0;
};

/// Lays what is drawn over what is there, with premultiplied alpha.
void blendOver();

} // namespace tuff
