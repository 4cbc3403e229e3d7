#include "engine/asset/colour_fitting.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// Uncompressed, these take 256 MiB in an engine, as the usual limit does in DXT1.
constexpr std::int64_t mostRawTexels = std::int64_t{1} << 26;
/// About 640 MB of mesh. A larger one is a worse price than a setting in the engine.
constexpr std::uint64_t mostSwatchVertices = std::uint64_t{1} << 24;

/// One way to store colours.
struct ColourPlan {
    AssetOptions options;
    /// For the user: what was done in place of the first plan, and what follows from it.
    std::string change;
    std::string consequence;
};

ColourPlan withVertexColours(AssetOptions options) {
    options.colour = Colouring::Vertex;
    return {options, "put the colours in the vertices", "the engine's material must show vertex colours"};
}

ColourPlan withSwatches(AssetOptions options) {
    options.colour = Colouring::Palette;
    options.mostVertices = mostSwatchVertices;
    return {options, "used a palette texture", "the colours survive compression, but take more triangles"};
}

ColourPlan withOneTexel(AssetOptions options) {
    options.texels = 1;
    return {options, "used 1 texel a voxel", std::string(conventionsOf(options).rawTextureAdvice)};
}

/// The best comes first.
std::vector<ColourPlan> colourPlansFor(const AssetOptions& options) {
    if (!options.textured() || (options.bakesFaces() && options.texelsGiven)) {
        return {{options}};
    }
    if (options.bakeLight) {
        AssetOptions coarse = options;
        coarse.texels = 1;
        return {{options}, {coarse, "used 1 texel a voxel", "shadows have steps"}};
    }
    // Swatches are as small as they can be, and shading needs its texels.
    if (!options.bakesFaces() || options.occlusion) {
        return {{options}, withVertexColours(options)};
    }
    if (conventionsOf(options).keepsTexturesRaw) {
        AssetOptions bounded = options;
        bounded.mostTexels = mostRawTexels;
        return {{bounded}, withOneTexel(options)};
    }
    return {{options}, withSwatches(options), withOneTexel(options)};
}

} // namespace

Result<Asset> buildWithFittingColours(const Palette& palette, const MaterialSet& used,
                                      const AssetOptions& options, const BuildWithBaker& build,
                                      Warnings& warnings) {
    const std::vector<ColourPlan> plans = colourPlansFor(options);
    const AssetOptions& best = plans.front().options;
    Result<Asset> built;
    if (best.fitsPage()) {
        MaterialBaker baker(palette, used, best);
        built = build(baker);
        if (built || !baker.atlas.overflowed()) {
            return built;
        }
    }
    const std::string reason =
        best.fitsPage()
            ? fmt::format("{} texels a voxel would take more than {} of {} × {}", best.texels,
                          countOf(best.mostPages(), "texture"), best.pageEdge, best.pageEdge)
            : fmt::format("a texture of {} is too small for {} texels a voxel", best.pageEdge, best.texels);
    for (const ColourPlan& plan : std::span(plans).subspan(1)) {
        MaterialBaker baker(palette, used, plan.options);
        built = build(baker);
        if (built) {
            // The files of one export share their warnings.
            std::string warning = fmt::format("{}, as {}; {}", plan.change, reason, plan.consequence);
            if (std::ranges::count(warnings, warning) == 0) {
                warnings.push_back(std::move(warning));
            }
        }
        if (built || built.error().kind == Error::Kind::Cancelled) {
            break;
        }
    }
    return built;
}

} // namespace tuff
