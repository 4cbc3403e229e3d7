#include "engine/asset/light_baker.hpp"

#include "engine/core/disjoint_sets.hpp"
#include "engine/core/parallel.hpp"
#include "engine/trace/film/develop.hpp"
#include "engine/trace/film/filter.hpp"
#include "engine/trace/film/resolve.hpp"
#include "engine/trace/integrator.hpp"

#include <glm/mat2x2.hpp>

#include <algorithm>

namespace tuff {
namespace {

/// A page is baked in bands of this many rows, which bounds the memory.
constexpr int bakedBandRows = 256;

/// How far the rest pose tells what shades a face.
enum class Presence {
    Still,
    /// A clip moves it, and so uncovers it at times.
    Moving,
    /// It is not in the scene at rest, as a flipbook's other frames are not.
    Hidden,
};

/// A triangle on a page, in texels, and in the scene.
struct PageTriangle {
    std::array<glm::vec2, 3> texels;
    std::array<trace::Vector, 3> corners;
    trace::Vector normal;
    /// Triangles that are joined have the same number.
    std::size_t chart = 0;
    const Surface* surface = nullptr;
    Presence presence = Presence::Still;

    /// The weights of the second and third corner.
    glm::vec2 weightsAt(glm::vec2 point) const {
        return glm::inverse(glm::mat2(texels[1] - texels[0], texels[2] - texels[0])) * (point - texels[0]);
    }
    trace::Vector pointAt(glm::vec2 texel) const {
        const glm::vec2 weights = weightsAt(texel);
        return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y;
    }
};

using PageTriangles = std::vector<std::vector<PageTriangle>>;

void addPageTriangles(const Asset& asset, const AssetNode& node, const Primitive& primitive,
                      Presence presence, const trace::Geometry& geometry, PageTriangles& pages) {
    const AssetMaterial* material = primitive.material ? &asset.materials[*primitive.material] : nullptr;
    if (!material || !material->texture) {
        return;
    }
    const TexturePage& page = asset.textures[*material->texture];
    std::vector<PageTriangle>& triangles = pages[*material->texture];
    const std::size_t firstChart = 3 * triangles.size();
    const std::vector<std::uint32_t>& indices = primitive.indices;
    DisjointSets charts(primitive.positions.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        charts.join(indices[i], indices[i - i % 3]);
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        PageTriangle triangle{.normal =
                                  glm::normalize(node.normalMatrix() * Real3(primitive.normals[indices[i]])),
                              .chart = firstChart + charts.rootOf(indices[i]),
                              .surface = &material->surface,
                              .presence = presence};
        for (int corner = 0; corner < 3; ++corner) {
            triangle.texels[corner] = primitive.uvs[indices[i + corner]] * glm::vec2(page.width, page.height);
            triangle.corners[corner] = geometry.toScene(
                node.place(primitive.positions[indices[i + corner]]) / asset.scale + asset.worldOrigin);
        }
        triangles.push_back(triangle);
    }
}

void findPageTriangles(const Asset& asset, const std::vector<AssetNode>& nodes, Presence presence,
                       const trace::Geometry& geometry, PageTriangles& pages) {
    for (const AssetNode& node : nodes) {
        const Presence moved = node.skin || !node.curves.empty() ? Presence::Moving : Presence::Still;
        const Presence own = std::max(presence, node.hiddenAt ? Presence::Hidden : moved);
        if (node.mesh && node.role == NodeRole::Visible) {
            for (const Primitive& primitive : asset.meshes[*node.mesh].primitives) {
                addPageTriangles(asset, node, primitive, own, geometry, pages);
            }
        }
        findPageTriangles(asset, node.coarser, own, geometry, pages);
        findPageTriangles(asset, node.children, own, geometry, pages);
    }
}

/// For each texel of some rows of a page, the triangle that holds its centre, or null.
std::vector<const PageTriangle*> rasterize(const std::vector<PageTriangle>& triangles, const Box& band) {
    constexpr float rounding = 1e-4F;
    std::vector<const PageTriangle*> owners(static_cast<std::size_t>(band.cellCount()));
    for (const PageTriangle& triangle : triangles) {
        const auto& [a, b, c] = triangle.texels;
        const Box around{Int3(glm::min(a, glm::min(b, c)), 0),
                         Int3(glm::ceil(glm::max(a, glm::max(b, c))), 1)};
        forEachCell(around.clipped(band), [&](Int3 texel) {
            if (const glm::vec2 weights = triangle.weightsAt(glm::vec2(texel) + 0.5F);
                weights.x > -rounding && weights.y > -rounding && weights.x + weights.y < 1 + rounding) {
                owners[texel.x + std::size_t{1} * band.max.x * (texel.y - band.min.y)] = &triangle;
            }
        });
    }
    return owners;
}

/// Gives the texels around the baked ones their colours, a texel further out each round.
void spreadBaked(Image& page, std::vector<bool> baked, int rounds) {
    const Box whole{Int3(0), {page.width, page.height, 1}};
    const auto placeOf = [&](Int3 texel) { return texel.x + std::size_t{1} * page.width * texel.y; };
    for (int round = 0; round < 2 * rounds; ++round) {
        const std::vector<bool> before = baked;
        forEachCell(whole, [&](Int3 texel) {
            for (const Int3 from : {texel - unitStep(round % 2), texel + unitStep(round % 2)}) {
                if (!baked[placeOf(texel)] && whole.contains(from) && before[placeOf(from)]) {
                    page.pixels[placeOf(texel)] = page.pixels[placeOf(from)];
                    baked[placeOf(texel)] = true;
                }
            }
        });
    }
}

class PageBaker {
public:
    /// What is hidden at rest is lit in the `open`, as it may lie inside what shows.
    PageBaker(const trace::Scene& scene, const trace::Scene& open, int samples)
        : scene_(scene), shown_(scene, nullptr), open_(open, nullptr), samples_(samples) {}

    /// It advances `progress` by one for each row.
    Status bake(const std::vector<PageTriangle>& triangles, int padding, Image& page,
                Progress& progress) const {
        const Box whole{Int3(0), {page.width, page.height, 1}};
        std::vector<bool> baked(page.pixels.size());
        for (int top = 0; top < page.height; top += bakedBandRows) {
            const Box kept = whole.slab(1, top, top + bakedBandRows);
            const Box band = kept.grown(trace::filterReach / 2).clipped(whole);
            const std::vector<const PageTriangle*> owners = rasterize(triangles, band);
            TUFF_TRY(light, lightOn(owners, band, progress));
            const auto inBand = [&](Int3 texel) {
                return texel.x + std::size_t{1} * page.width * (texel.y - band.min.y);
            };
            HalfImage lit = HalfImage::ofSize(band.size());
            forEachCell(kept, [&](Int3 texel) {
                if (const PageTriangle* owner = owners[inBand(texel)]) {
                    const trace::Spectrum shade = shadeOf(*owner->surface, light[inBand(texel)]);
                    lit.set(texel.x, texel.y - band.min.y,
                            {trace::spectrumOf(page.at(texel.x, texel.y).colour) * shade, 1});
                }
            });
            const Image developed = trace::develop(lit, scene_.stage);
            forEachCell(kept, [&](Int3 texel) {
                if (const std::size_t place = texel.x + std::size_t{1} * page.width * texel.y;
                    owners[inBand(texel)]) {
                    page.pixels[place] = developed.pixels[inBand(texel)];
                    baked[place] = true;
                }
            });
            progress.advance(kept.size().y);
        }
        spreadBaked(page, std::move(baked), padding);
        return progress.status();
    }

private:
    /// What a face shows, as a multiple of its colour.
    trace::Spectrum shadeOf(const Surface& surface, trace::Spectrum light) const {
        const Stage& stage = scene_.stage;
        return light * (1 - surface.glowShare()) +
               surface.glow() * static_cast<float>(stage.glowBrightness() * std::exp2(stage.exposure));
    }

    Result<std::vector<glm::vec4>> lightOn(const std::vector<const PageTriangle*>& owners, const Box& band,
                                           const Progress& progress) const {
        trace::Film film(band.size());
        parallelFor(film.rows.size(), [&](std::size_t y) {
            for (int x = 0; x < band.max.x && !progress.cancelled(); ++x) {
                const PageTriangle* owner = owners[x + y * band.max.x];
                for (int number = 0; owner && number < samples_; ++number) {
                    const glm::ivec2 texel(x, band.min.y + y);
                    film.rows[y].add(x, sampleOf(*owner, texel, number), 0, 0);
                }
            }
        });
        return trace::resolve(film, scene_, trace::Denoising::Builtin, progress);
    }

    /// A face that moves, or that something covers, may come into sight. Half its samples keep it from being
    /// black.
    bool isInTheOpen(const PageTriangle& triangle, trace::Vector place, int number) const {
        if (triangle.presence == Presence::Hidden || 2 * number < samples_) {
            return triangle.presence == Presence::Hidden;
        }
        const trace::Geometry& geometry = scene_.geometry();
        const Voxel cover = geometry.voxelAt(place + triangle.normal * geometry.epsilon());
        return triangle.presence == Presence::Moving ||
               (cover.solid() && !geometry.clearMaterials()[cover.material()]);
    }

    trace::PathSample sampleOf(const PageTriangle& triangle, glm::ivec2 texel, int number) const {
        trace::Sampler sampler(texel, number);
        // The rim of a texel may touch a wall.
        const glm::vec2 point = glm::vec2(texel) + 0.05F + 0.9F * sampler.pair();
        const trace::Vector place = triangle.pointAt(point);
        trace::PathSample sample = (isInTheOpen(triangle, place, number) ? open_ : shown_)
                                       .illuminate(place, triangle.normal, sampler);
        // The filter then keeps to one chart, whatever lies beside it on the page.
        sample.offset = static_cast<float>(triangle.chart % 65'521);
        return sample;
    }

    const trace::Scene& scene_;
    trace::Integrator shown_;
    trace::Integrator open_;
    int samples_;
};

} // namespace

Status LightBaker::bake(Asset& asset, Progress& progress) {
    Stage stage = Stage::of(document_);
    stage.transparent = false;
    stage.bloom = stage.vignette = 0;
    TUFF_TRY(scene, scenes_.build({placeVisibleLayers(document_), document_.palette}, stage, progress));
    trace::Scene open = scene;
    open.model = std::make_shared<const trace::Scene::Model>();

    PageTriangles pages(asset.textures.size());
    findPageTriangles(asset, asset.roots, Presence::Still, scene.geometry(), pages);
    std::size_t rows = 0;
    for (const TexturePage& page : asset.textures) {
        rows += page.height;
    }
    progress.start("Baking light", rows);
    // A face gets as many samples as two pixels of a picture may.
    const PageBaker baker(scene, open, std::max(2 * stage.samples / (options_.texels * options_.texels), 8));
    for (std::size_t page = 0; page < pages.size(); ++page) {
        TUFF_CHECK(baker.bake(pages[page], options_.paddingCells() * options_.texels, asset.textures[page],
                              progress));
    }

    asset.glass = GlassModel::Blended;
    for (AssetMaterial& material : asset.materials) {
        material.surface = {.transparency = material.surface.transparency};
        material.glowTexture.reset();
        material.unlit = !material.invisible;
    }
    return {};
}

} // namespace tuff
