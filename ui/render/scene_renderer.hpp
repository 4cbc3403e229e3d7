#pragma once

#include "tuff/image/image.hpp"
#include "tuff/render/asset_pass.hpp"
#include "tuff/render/overlay_renderer.hpp"
#include "tuff/render/scene.hpp"
#include "tuff/render/shadow_map.hpp"

namespace tuff {

/// Draws a scene into a picture that it keeps, so that a moving cursor or a panel redraws no voxels.
/// It needs a current OpenGL context for all its life, but no window.
class SceneRenderer {
public:
    MeshTiles& tiles() { return tiles_; }

    /// Brings the picture up to date.
    void render(const Scene& scene);
    /// Copies the picture into a framebuffer with its lower left corner at `corner`, and draws on top of it.
    void present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay);

    /// Draws every mesh at full quality, however long that takes, and reads the picture back.
    Result<Image> photograph(const Scene& scene);

    const Status& status() const { return programs_.status(); }
    /// How many times voxels have been drawn.
    std::uint64_t picturesDrawn() const { return picturesDrawn_; }

private:
    /// What the visible tiles hold.
    struct Census {
        std::size_t quads = 0;
        bool shines = false;
        bool glows = false;
    };

    void draw(const Scene& scene, bool hurried);
    Census takeCensus() const;
    void drawSelection(const PlacedVolume& selection);
    void uploadSurfaces();
    void drawLit(const Census& census, const ShadowFrame* shadow);
    void drawGround(const ShadowFrame* shadow);
    void addGlow();
    void drawScreen();

    bool software_ = drawsInSoftware();
    Programs programs_;
    MeshTiles tiles_;
    std::optional<ShadowMap> shadowMap_;
    AssetPass assets_;
    OverlayRenderer overlay_;
    RenderTarget picture_;
    RenderTarget sampled_;
    std::array<RenderTarget, 2> glow_;
    GlTexture surfaces_;
    GlVertexArray noVertices_;

    Scene scene_;
    Lens lens_;
    std::optional<std::uint64_t> revision_;
    std::uint64_t picturesDrawn_ = 0;
};

} // namespace tuff
