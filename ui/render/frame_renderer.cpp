#include "ui/render/frame_renderer.hpp"

#include <iterator>

namespace tuff {
namespace {

/// Where a lamp's light has fallen to half, in distances of the camera.
constexpr double lampReach = 8;

constexpr int shadowUnit = 1;
constexpr int surfacesUnit = 2;

glm::ivec2 glowSize(const Scene& scene) {
    return glm::max(glm::ivec2(scene.view.size * (240 / scene.view.size.y)), 1);
}

/// Binds a target, for opaque drawing in a part of it.
void enter(RenderTarget& target, glm::ivec2 size, int samples, const ClipRect& part) {
    target.bind(size, samples);
    part.scissor(size);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
}

} // namespace

void blendOver() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

FramePlan FramePlan::of(const Scene& scene, LodSelection lods, std::size_t batchQuads) {
    const View& view = scene.view;
    const Appearance& look = scene.appearance;
    FramePlan plan{scene, std::move(lods), sceneBoundsOf(scene)};
    WorldBox drawn = withPlanes(plan.bounds, scene.references);
    for (const Ghost& ghost : scene.ghosts) {
        drawn = drawn.joined(WorldBox::of(ghost.placed.volume.bounds(), ghost.placed.placement));
    }
    plan.camera = {view.toClip(drawn),
                   view.orthographic ? glm::dvec4(view.axes[2], 0) : glm::dvec4(view.eye(), 1), view.target};
    plan.scissorTo({}, batchQuads);

    MaterialSet used;
    for (const std::vector<Batch>* batches : {&plan.opaque, &plan.glass}) {
        for (const Batch& batch : *batches) {
            used |= batch.materials;
        }
    }
    plan.quality.antialiased = look.antialiasing;
    plan.quality.shadows =
        look.shadows && !look.unlit && !look.lamp && !plan.bounds.empty() && scene.lighting.castsShadows() &&
        std::ranges::any_of(plan.lods.layers, [](const LayerLods& layer) { return !layer.tiles.empty(); });
    plan.quality.contacts = look.shadows && !look.unlit && !plan.opaque.empty() &&
                            plan.opaque.front().rank != plan.opaque.back().rank;
    for (int id = 1; id <= Palette::size; ++id) {
        const Surface& surface = scene.palette->entries[id].surface;
        plan.quality.specular = plan.quality.specular || (used[id] && surface != Surface());
        plan.quality.bloom = plan.quality.bloom || (used[id] && surface.emission > 0 && !look.unlit);
    }
    return plan;
}

void FramePlan::scissorTo(const ClipRect& part, std::size_t batchQuads) {
    within = part.inPixelsOf(scene.pixels());
    // The pixels of the glow are larger.
    ClipRect reach = within.inPixelsOf(glowSize(scene));
    reach = quality.contacts
                ? reach.inPixelsOf(ContactPass::sizeFor(scene)).inPixelsOf(ContactPass::sizeFor(scene))
                : reach;
    opaque = batchesOf(lods.layers, camera, reach, TilePart::Opaque, batchQuads);
    glass = batchesOf(lods.layers, camera, reach, TilePart::Glass, batchQuads);
    selection = batchesOf({&lods.selection, 1}, camera, reach, TilePart::All, batchQuads);
    ghosts = batchesOf(lods.ghosts, camera, reach, TilePart::Opaque, batchQuads);
    std::ranges::move(batchesOf(lods.ghosts, camera, reach, TilePart::Glass, batchQuads),
                      std::back_inserter(ghosts));
}

std::size_t FramePlan::quads() const {
    std::size_t all = 0;
    for (const std::vector<Batch>* batches : {&opaque, &glass, &selection, &ghosts}) {
        for (const Batch& batch : *batches) {
            all += batch.quads;
        }
    }
    return all;
}

std::size_t FramePlan::chunks() const {
    std::size_t all = 0;
    for (const Batch& batch : opaque) {
        all += batch.chunks;
    }
    return all;
}

FrameRenderer::Steps FrameRenderer::stepsFor(const FramePlan& plan) {
    Steps steps;
    if (plan.quality.shadows) {
        steps.emplace_back([&] { updateShadows(plan); });
    }
    if (plan.quality.contacts) {
        addContacts(plan, steps);
    }
    addScene(plan, backBuffer_, steps);
    if (plan.quality.bloom) {
        addGlowSources(plan, steps);
    }
    steps.emplace_back([&] {
        (plan.quality.bloom ? ClipRect() : plan.within).scissor(plan.scene.pixels());
        backBuffer_.resolveInto(picture_);
        if (plan.quality.bloom) {
            layGlow(plan);
        }
    });
    return steps;
}

void FrameRenderer::updateShadows(const FramePlan& plan) {
    // Software pays for each texel, in every frame of a clip.
    const int softwareSize = plan.scene.playing ? 768 : 1536;
    if (const int size = std::min(drawsInSoftware() ? softwareSize : 4096, graphicsDriver().textureSize);
        !shadowMap_ || shadowMap_->size() != size) {
        shadowMap_.emplace(size);
    }
    shadowMap_->update(plan.lods, plan.bounds, plan.scene.lighting.sun, store_, programs_);
}

void FrameRenderer::drawCoarse(const FramePlan& plan) {
    if (plan.quality.shadows && plan.scene.playing) {
        updateShadows(plan);
    }
    Steps steps;
    addScene(plan, picture_, steps);
    for (const std::function<void()>& step : steps) {
        step();
    }
}

void FrameRenderer::addScene(const FramePlan& plan, RenderTarget& target, Steps& steps) {
    const Scene& scene = plan.scene;
    const auto add = [&](bool blended, std::function<void()> draw) {
        steps.emplace_back([&, blended, draw = std::move(draw)] {
            enter(target, plan.scene.pixels(), plan.quality.antialiased ? 4 : 1, plan.within);
            if (blended) {
                glDepthMask(GL_FALSE);
                blendOver();
            }
            draw();
        });
    };
    const auto addBatches = [&](bool blended, const std::vector<Batch>& batches) {
        for (const Batch& batch : batches) {
            add(blended, [&] { drawVoxels(plan, batch); });
        }
    };
    const auto addAssets = [&](bool blended, AssetPass::Part part) {
        if (scene.assets || scene.extraAssets) {
            add(blended, [&, part] { assets_.draw(part, plan.scene, plan.camera, programs_); });
        }
    };
    add(false, [&] {
        uploadSurfaces(*scene.palette);
        assets_.upload(scene.assets ? scene.assets : scene.extraAssets, assetCache_);
        references_.dropUnused();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    });
    addAssets(false, AssetPass::Part::Opaque);
    addBatches(false, plan.opaque);
    if (plan.quality.contacts) {
        add(true, [&] { contacts_.shadeTarget(programs_); });
    }
    if (!scene.appearance.transparentBackground) {
        add(true, [&] { drawBackdrop(plan); });
    }
    if (!scene.references.empty() && !scene.assets) {
        add(true, [&] { references_.draw(plan.scene, plan.camera.toClip, programs_); });
    }
    addAssets(true, AssetPass::Part::Glass);
    addBatches(true, plan.glass);
    for (const Batch& batch : plan.ghosts) {
        add(true, [&] { drawGhost(plan, batch); });
    }
    if (scene.assets && scene.assetDisplay.wireframe) {
        addAssets(true, AssetPass::Part::Wireframe);
    }
    if (scene.assets && scene.assetDisplay.colliders) {
        addAssets(true, AssetPass::Part::Colliders);
    }
    addBatches(true, plan.selection);
}

void FrameRenderer::addContacts(const FramePlan& plan, Steps& steps) {
    const glm::ivec2 size = ContactPass::sizeFor(plan.scene);
    const ClipRect part = plan.within.inPixelsOf(size);
    steps.emplace_back([this, size, part] {
        enter(contacts_.layers, size, 1, part);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    });
    for (const Batch& batch : plan.opaque) {
        steps.emplace_back([&, size, part] {
            enter(contacts_.layers, size, 1, part);
            const Program program = programs_.use(Shader::Voxel, "CONTACTS");
            program.set("uMark", static_cast<double>(batch.rank % 255 + 1) / 255);
            drawCalls_ += drawBatch(batch, store_, program, plan.camera, {});
        });
    }
    steps.emplace_back([&, part] { contacts_.findShade(plan.scene, plan.camera, part, programs_); });
}

/// What glows is drawn into a small picture.
void FrameRenderer::addGlowSources(const FramePlan& plan, Steps& steps) {
    const auto start = [&] {
        const glm::ivec2 size = glowSize(plan.scene);
        enter(glowSources_, size, 1, plan.within.inPixelsOf(size));
    };
    steps.emplace_back([start] {
        start();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    });
    for (const Batch& batch : plan.opaque) {
        steps.emplace_back([&, start] {
            start();
            const Program program = programs_.use(Shader::Voxel, "GLOW_ONLY");
            program.set("uSurfaces", surfacesUnit);
            bindTexture(surfacesUnit, surfaces_);
            drawCalls_ += drawBatch(batch, store_, program, plan.camera, {});
        });
    }
}

void FrameRenderer::uploadSurfaces(const Palette& palette) {
    std::array<glm::vec4, Palette::size + 1> surfaces{};
    std::ranges::transform(palette.entries, surfaces.begin(), [](const PaletteEntry& entry) {
        const Surface& surface = entry.surface;
        return glm::vec4(surface.roughness, surface.metalness, surface.glow(), surface.transparency);
    });
    allocateTexture(surfaces_, {surfaces.size(), 1}, GL_RGBA16F, GL_NEAREST, surfaces.data());
}

void FrameRenderer::drawVoxels(const FramePlan& plan, const Batch& batch) {
    const Appearance& look = plan.scene.appearance;
    const bool shaded = plan.quality.shadows && shadowMap_;
    const Program program = programs_.use(
        Shader::Voxel, batch.part == TilePart::All
                           ? "SELECTION"
                           : fmt::format("{} {} {} {} {}", look.lamp ? "LAMP" : "", shaded ? "SHADOWS" : "",
                                         plan.quality.specular ? "SURFACES" : "", look.unlit ? "UNLIT" : "",
                                         look.voxelEdges ? "EDGES" : ""));
    program.set("uStripe", 5 * plan.scene.pixelRatio);
    program.set("uLampReach", lampReach * plan.scene.view.distance);
    program.set(plan.scene.lighting);
    program.set("uShadowMap", shadowUnit);
    program.set("uSurfaces", surfacesUnit);
    bindTexture(surfacesUnit, surfaces_);
    if (shaded) {
        bindTexture(shadowUnit, shadowMap_->texture());
    }
    drawCalls_ +=
        drawBatch(batch, store_, program, plan.camera, shaded ? shadowMap_->frame() : ShadowFrame());
}

void FrameRenderer::drawGhost(const FramePlan& plan, const Batch& batch) {
    const Program program = programs_.use(Shader::Voxel, "GHOST");
    program.set("uTint", plan.scene.ghosts[batch.rank].tint);
    program.set(plan.scene.lighting);
    drawCalls_ += drawBatch(batch, store_, program, plan.camera, {});
}

void FrameRenderer::drawBackdrop(const FramePlan& plan) {
    glDisable(GL_BLEND);
    const View& view = plan.scene.view;
    const Program sky = programs_.use(Shader::Sky);
    sky.set(plan.scene.lighting);
    sky.set("uRise", glm::vec4(view.axes[0].y, view.axes[1].y, -view.axes[2].y,
                               plan.scene.lighting.showsSky && !view.orthographic));
    sky.set("uSpread", glm::vec2(view.size * (view.tanHalfFov / view.size.y)));
    drawScreen();
    blendOver();
    if (plan.scene.appearance.groundGrid || plan.quality.shadows) {
        drawGround(plan);
    }
}

void FrameRenderer::drawGround(const FramePlan& plan) {
    const Scene& scene = plan.scene;
    const View& view = scene.view;
    const Placement grid{.voxelSize = scene.gridStep};
    const Real3 centre = grid.toGrid(view.target) * Real3(1, 0, 1);
    // From far away, the finest lines are every eighth, or every sixty-fourth, and so on.
    const double voxelsPerPixel = view.scaleAt(view.target) / grid.voxelSize.metres();
    const double finestStep =
        std::pow(8.0, std::max(0.0, std::floor(std::log(voxelsPerPixel * 8) / std::log(8.0))));
    const Real3 anchor = glm::round(centre / (64 * finestStep)) * (64 * finestStep);
    const glm::dmat4 toWorld = gridToWorld(grid, anchor);

    const bool shaded = plan.quality.shadows && shadowMap_ && view.eye().y > 0;
    const Program program =
        programs_.use(Shader::Ground, fmt::format("{} {}", shaded ? "SHADOWS" : "",
                                                  scene.appearance.groundGrid ? "GRID" : ""));
    if (shaded) {
        bindTexture(shadowUnit, shadowMap_->texture());
        program.set("uToShadow", glm::mat4(shadowMap_->frame().toMap * toWorld));
    }
    program.set("uToClip", glm::mat4(plan.camera.toClip * toWorld));
    program.set("uShadowMap", shadowUnit);
    program.set("uCentre", glm::vec2(centre.x - anchor.x, centre.z - anchor.z));
    program.set("uOrigin", glm::vec2(-anchor.x, -anchor.z));
    program.set("uReach", view.groundReach() / grid.voxelSize.metres());
    program.set("uFinestStep", finestStep);
    program.set("uLineWidth", std::max(1.0, 0.8 * scene.pixelRatio));
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 64);
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/// Blurs the small picture of what glows, and lays it over the scene as light.
void FrameRenderer::layGlow(const FramePlan& plan) {
    const glm::ivec2 size = glowSize(plan.scene);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    for (int axis = 0; axis < 2; ++axis) {
        glow_[axis].bind(size);
        bindTexture(0, (axis == 0 ? glowSources_ : glow_[0]).colour());
        programs_.use(Shader::Blur).set("uStep", glm::vec2(1 - axis, axis) / glm::vec2(size));
        drawScreen();
    }
    picture_.bind(plan.scene.pixels());
    bindTexture(0, glow_[1].colour());
    programs_.use(Shader::Blur, "COPY");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    drawScreen();
}

void FrameRenderer::drawScreen() {
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace tuff
