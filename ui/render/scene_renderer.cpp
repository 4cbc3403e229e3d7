#include "tuff/render/scene_renderer.hpp"

namespace tuff {
namespace {

/// Beyond these counts of quads, software drawing leaves out what would make editing lag.
constexpr std::size_t mostSoftwareQuadsWithShadows = 250'000;
constexpr std::size_t mostSoftwareQuadsAntialiased = 100'000;

/// Where a lamp's light has fallen to half, in distances of the camera.
constexpr double lampReach = 8;

constexpr int shadowUnit = 1;
constexpr int surfacesUnit = 2;

void blendOver() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void startOpaque() {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
}

} // namespace

void SceneRenderer::render(const Scene& scene) {
    if (revision_ != tiles_.revision() || scene != scene_) {
        draw(scene, software_);
    }
}

Result<Image> SceneRenderer::photograph(const Scene& scene) {
    const glm::ivec2 size = scene.pixels();
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (std::max(size.x, size.y) > largest || std::uint64_t{1} * size.x * size.y > mostPixels) {
        return fail("a picture of {} × {} is too large for the graphics driver", size.x, size.y);
    }
    tiles_.upload(scene.palette->transparentMaterials(), std::chrono::hours(1));
    draw(scene, false);
    TUFF_CHECK(status());

    Image image{size.x, size.y, std::vector<Pixel>(std::size_t{1} * size.x * size.y)};
    glBindFramebuffer(GL_FRAMEBUFFER, picture_.framebuffer());
    for (int row = 0; row < size.y; ++row) {
        glReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.pixels[std::size_t{1} * row * size.x]);
    }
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

void SceneRenderer::draw(const Scene& scene, bool hurried) {
    revision_ = tiles_.revision();
    scene_ = scene;
    ++picturesDrawn_;
    const View& view = scene.view;
    lens_ = {view.toClip(WorldBox::of(scene.volumes)),
             view.orthographic ? glm::dvec4(view.axes[2], 0) : glm::dvec4(view.eye(), 1), view.target};
    const Appearance& look = scene.appearance;
    const Census census = takeCensus();
    uploadSurfaces();
    assets_.upload(scene.assets ? scene.assets : scene.smoothWorlds);
    startOpaque();

    const ShadowFrame* shadow = nullptr;
    if (look.shadows && !look.unlit && !look.lamp && !scene.assets && census.quads > 0 &&
        !WorldBox::of(scene.volumes).empty() && (!hurried || census.quads <= mostSoftwareQuadsWithShadows)) {
        if (!shadowMap_) {
            shadowMap_.emplace(software_ ? 1536 : 4096);
        }
        shadow = &shadowMap_->update(tiles_, scene.volumes, programs_);
        bindTexture(shadowUnit, shadowMap_->texture());
    }

    const bool antialias =
        look.antialiasing &&
        (!hurried || (census.quads <= mostSoftwareQuadsAntialiased && !scene.smoothWorlds));
    antialias ? sampled_.bind(scene.pixels(), 4) : picture_.bind(scene.pixels());
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    drawLit(census, shadow);
    if (scene.selection) {
        drawSelection(*scene.selection);
    }
    if (antialias) {
        sampled_.resolveInto(picture_);
    }
    if (census.glows && !look.unlit && !scene.assets) {
        addGlow();
    }
}

void SceneRenderer::present(GLuint framebuffer, glm::ivec2 corner, const Overlay& overlay) {
    const glm::ivec2 size = picture_.size();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner.x, corner.y, size.x, size.y);
    glDisable(GL_DEPTH_TEST);
    blendOver();
    bindTexture(0, picture_.depth());
    programs_.use(Shader::Overlay).set("uCorner", glm::vec2(corner));
    overlay_.draw(overlay, scene_, lens_.toClip);
}

SceneRenderer::Census SceneRenderer::takeCensus() const {
    Census census;
    MaterialSet used;
    for (const PlacedVolume& placed : scene_.volumes) {
        for (const auto& [place, tile] : tiles_.of(placed.owner)) {
            census.quads += tile.starts.back();
            used |= tile.materials;
        }
    }
    for (int id = 1; id <= Palette::size; ++id) {
        const Surface& surface = scene_.palette->entries[id].surface;
        census.shines = census.shines || (used[id] && surface != Surface());
        census.glows = census.glows || (used[id] && surface.emission > 0);
    }
    return census;
}

void SceneRenderer::uploadSurfaces() {
    std::array<Surface, Palette::size + 1> surfaces;
    std::ranges::transform(scene_.palette->entries, surfaces.begin(), &PaletteEntry::surface);
    allocateTexture(surfaces_, {surfaces.size(), 1}, GL_RGBA8, GL_NEAREST, surfaces.data());
    bindTexture(surfacesUnit, surfaces_);
}

void SceneRenderer::drawLit(const Census& census, const ShadowFrame* shadow) {
    const Appearance& look = scene_.appearance;
    const std::string variant = fmt::format("{} {} {} {} {}", look.lamp ? "LAMP" : "",
                                            shadow ? "SHADOWS" : "", census.shines ? "SURFACES" : "",
                                            look.unlit ? "UNLIT" : "", look.voxelEdges ? "EDGES" : "");
    const auto drawAssets = [&](AssetPass::Part part) {
        assets_.draw(part, scene_.previewLook.level, lens_, programs_);
    };
    const auto draw = [&](TilePart part) {
        if (scene_.assets || scene_.smoothWorlds) {
            drawAssets(part == TilePart::Glass ? AssetPass::Part::Glass : AssetPass::Part::Opaque);
        }
        if (scene_.assets) {
            return;
        }
        const Program program = programs_.use(Shader::Voxel, variant);
        program.set("uLampReach", lampReach * scene_.view.distance);
        program.set("uSun", glm::vec3(sunDirection()));
        program.set("uShadowMap", shadowUnit);
        program.set("uSurfaces", surfacesUnit);
        drawVoxels(tiles_, scene_.volumes, program, lens_, shadow ? *shadow : ShadowFrame(), part);
    };
    draw(TilePart::Opaque);
    glDepthMask(GL_FALSE);
    if (!look.transparentBackground) {
        programs_.use(Shader::Sky);
        drawScreen();
    }
    blendOver();
    if (!look.transparentBackground && (look.groundGrid || shadow)) {
        drawGround(shadow);
    }
    draw(TilePart::Glass);
    if (scene_.assets && scene_.previewLook.wireframe) {
        drawAssets(AssetPass::Part::Wireframe);
    }
    if (scene_.assets && scene_.previewLook.colliders) {
        drawAssets(AssetPass::Part::Colliders);
    }
}

void SceneRenderer::drawSelection(const PlacedVolume& selection) {
    const Program program = programs_.use(Shader::Voxel, "SELECTION");
    program.set("uStripe", 5 * scene_.pixelRatio);
    drawVoxels(tiles_, {&selection, 1}, program, lens_, {}, TilePart::All);
}

void SceneRenderer::drawGround(const ShadowFrame* shadow) {
    const View& view = scene_.view;
    const Placement grid{.voxelSize = scene_.gridStep};
    const Real3 centre = grid.toGrid(view.target) * Real3(1, 0, 1);
    // From far away, the finest lines are every eighth, or every sixty-fourth, and so on.
    const double voxelsPerPixel = view.scaleAt(view.target) / grid.voxelSize.metres();
    const double finestStep =
        std::pow(8.0, std::max(0.0, std::floor(std::log(voxelsPerPixel * 8) / std::log(8.0))));
    const Real3 anchor = glm::round(centre / (64 * finestStep)) * (64 * finestStep);
    const glm::dmat4 toWorld = gridToWorld(grid, anchor);

    const bool shaded = shadow && view.eye().y > 0;
    const Program program =
        programs_.use(Shader::Ground, fmt::format("{} {}", shaded ? "SHADOWS" : "",
                                                  scene_.appearance.groundGrid ? "GRID" : ""));
    program.set("uToClip", glm::mat4(lens_.toClip * toWorld));
    program.set("uToShadow", glm::mat4((shaded ? shadow->toMap : glm::dmat4(1)) * toWorld));
    program.set("uShadowMap", shadowUnit);
    program.set("uCentre", glm::vec2(centre.x - anchor.x, centre.z - anchor.z));
    program.set("uOrigin", glm::vec2(-anchor.x, -anchor.z));
    program.set("uReach", view.groundReach() / grid.voxelSize.metres());
    program.set("uFinestStep", finestStep);
    program.set("uLineWidth", std::max(1.0, 0.8 * scene_.pixelRatio));
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 64);
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/// Draws what glows into a small picture, blurs that, and lays it over the scene as light.
void SceneRenderer::addGlow() {
    const glm::ivec2 size = glm::max(glm::ivec2(scene_.view.size * (240 / scene_.view.size.y)), 1);
    startOpaque();
    glow_[0].bind(size);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const Program emission = programs_.use(Shader::Voxel, "GLOW_ONLY");
    emission.set("uSurfaces", surfacesUnit);
    drawVoxels(tiles_, scene_.volumes, emission, lens_, {}, TilePart::Opaque);

    glDisable(GL_DEPTH_TEST);
    for (int axis = 0; axis < 2; ++axis) {
        glow_[1 - axis].bind(size);
        bindTexture(0, glow_[axis].colour());
        programs_.use(Shader::Blur).set("uStep", glm::vec2(1 - axis, axis) / glm::vec2(size));
        drawScreen();
    }
    picture_.bind(scene_.pixels());
    bindTexture(0, glow_[0].colour());
    programs_.use(Shader::Blur, "COPY");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    drawScreen();
}

void SceneRenderer::drawScreen() {
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace tuff
