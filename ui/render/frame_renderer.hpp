#pragma once

#include "ui/render/contact_pass.hpp"
#include "ui/render/render_resources.hpp"
#include "ui/render/shadow_map.hpp"

#include <deque>

namespace tuff {

/// The effects of a frame, each of which costs time.
struct RenderQuality {
    bool antialiased = false;
    bool shadows = false;
    bool specular = false;
    bool bloom = false;
    /// Layers shade each other where they meet.
    bool contacts = false;

    bool operator==(const RenderQuality&) const = default;
};

/// What one frame of a scene draws.
struct FramePlan {
    Scene scene;
    LodSelection lods;
    WorldBox bounds;
    PassCamera camera;
    RenderQuality quality;
    ClipRect within;
    std::vector<Batch> opaque;
    std::vector<Batch> glass;
    std::vector<Batch> selection;
    std::vector<Batch> ghosts;

    /// A plan with every effect that the scene asks for.
    static FramePlan of(const Scene& scene, LodSelection lods, std::size_t batchQuads);
    /// Narrows the plan to a part of the frame.
    void scissorTo(const ClipRect& part, std::size_t batchQuads);

    std::size_t quads() const;
    std::size_t chunks() const;
};

/// Draws frames, in steps between which other drawing may go on, also that of other views.
class FrameRenderer {
public:
    using Steps = std::deque<std::function<void()>>;

    explicit FrameRenderer(RenderResources& shared)
        : store_(shared.tiles.store()), programs_(shared.programs), assetCache_(shared.assets),
          references_(shared.references) {}

    /// `picture` changes only in the last step. A scissored plan must follow a whole one with the same view
    /// and quality. The plan must outlive the steps.
    Steps stepsFor(const FramePlan& plan);
    /// Draws straight into `picture`, with no anti-aliasing or bloom.
    void drawCoarse(const FramePlan& plan);
    /// Whether shadows would cost no more than looking them up.
    bool hasShadowsFor(const FramePlan& plan) const {
        return shadowMap_ && shadowMap_->shows(plan.lods, plan.bounds, plan.scene.lighting.sun);
    }

    const RenderTarget& picture() const { return picture_; }
    /// The number of draw calls since it was last asked.
    int takeDrawCalls() { return std::exchange(drawCalls_, 0); }

private:
    void addScene(const FramePlan& plan, RenderTarget& target, Steps& steps);
    void addContacts(const FramePlan& plan, Steps& steps);
    void addGlowSources(const FramePlan& plan, Steps& steps);
    void uploadSurfaces(const Palette& palette);
    void drawVoxels(const FramePlan& plan, const Batch& batch);
    void drawGhost(const FramePlan& plan, const Batch& batch);
    void updateShadows(const FramePlan& plan);
    void drawBackdrop(const FramePlan& plan);
    void drawGround(const FramePlan& plan);
    void layGlow(const FramePlan& plan);
    void drawScreen();

    const QuadStore& store_;
    Programs& programs_;
    AssetPass::Cache& assetCache_;
    ReferencePass& references_;
    std::optional<ShadowMap> shadowMap_;
    AssetPass assets_;
    ContactPass contacts_;
    /// Holds the last finished frame without its bloom, or the next one in the making.
    RenderTarget backBuffer_;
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
