#include "ui/modes/export/export_preview.hpp"

#include "engine/asset/build.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/image/box_filter.hpp"
#include "ui/viewport/screen_shapes.hpp"

namespace tuff {
namespace {

constexpr std::uint64_t mostTrianglesDrawn = 4'000'000;
constexpr std::uint64_t mostTexelsDrawn = std::uint64_t{1} << 26;

void addTriggerBoxes(const Asset& asset, std::vector<std::array<Real3, 8>>& boxes) {
    forEachNode(asset.roots, [&](const AssetNode& node) {
        if (node.role == NodeRole::TriggerBox) {
            for (int corner = 0; Real3 & point : boxes.emplace_back()) {
                point = node.placement()((Real3(childCorner(corner++)) - 0.5) * node.boxSize) / asset.scale +
                        asset.worldOrigin;
            }
        }
    });
}

} // namespace

Result<ExportPreview> ExportPreview::of(const Request& request, Progress& progress) {
    TUFF_TRY(options, assetOptions(request.kind, request.options, request.format));
    options.generators = request.generators;
    ExportPreview preview{.figures = std::vector<AssetStats>(options.lods + 1)};
    preview.frames = options.animated() ? longestFlipbook(request.document) : 1;
    std::vector<Asset> assets;
    std::uint64_t texels = 0;
    bool drawable = true;
    const auto take = [&](const std::string&, Asset asset) {
        ++preview.files;
        preview.clips = std::max(preview.clips, asset.clips.size());
        preview.origins.push_back(asset.worldOrigin);
        addTriggerBoxes(asset, preview.triggerBoxes);
        for (int level = 0; level <= options.lods; ++level) {
            preview.figures[level].add(asset, level);
        }
        for (const TexturePage& page : asset.textures) {
            preview.textureSizes.push_back(page.sizeInTexels());
            texels += page.pixels.size();
        }
        drawable = preview.figures.front().triangles <= mostTrianglesDrawn && texels <= mostTexelsDrawn;
        drawable ? assets.push_back(std::move(asset)) : assets.clear();
        return Status();
    };
    TUFF_CHECK(buildAssets(request.document, options, take, preview.warnings, progress));
    preview.assets = drawable ? std::make_shared<const std::vector<Asset>>(std::move(assets)) : nullptr;
    return preview;
}

Result<PicturePreview> PicturePreview::of(const Request& request, Progress& progress) {
    constexpr int overviewSide = 200;
    TUFF_TRY(image, request.format->draw(request.document, request.options, progress));
    const glm::ivec2 size(image.width, image.height);
    if (glm::min(size, mostShown) == size) {
        return PicturePreview{Shared(std::move(image)), std::nullopt, size};
    }
    TUFF_TRY(overview, reducedToFit(image, overviewSide, progress));
    Image corner{std::min(size.x, mostShown.x / 3), std::min(size.y, mostShown.y / 4)};
    forEachCell({Int3(0), {corner.width, corner.height, 1}},
                [&](Int3 pixel) { corner.pixels.push_back(image.at(pixel.x, pixel.y)); });
    return PicturePreview{Shared(std::move(corner)), Shared(std::move(overview)), size};
}

void ExportPreview::drawOrigins(Overlay& overlay, const View& view) const {
    constexpr double length = 36;
    for (const Real3& origin : origins) {
        for (int axis = 0; axis < 3; ++axis) {
            const Real3 tip = origin + Real3(unitStep(axis)) * (length * view.scaleAt(origin));
            overlay.lines.push_back({origin, tip, axisColour(unitStep(axis)), 3, 0.8F});
        }
    }
}

} // namespace tuff
