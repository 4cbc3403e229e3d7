#include "ui/viewport/export_preview.hpp"

#include "engine/asset/build.hpp"
#include "engine/document/flipbook.hpp"
#include "ui/viewport/marks.hpp"

namespace tuff {
namespace {

constexpr std::uint64_t mostTrianglesDrawn = 4'000'000;
constexpr std::uint64_t mostTexelsDrawn = std::uint64_t{1} << 26;

/// What most exports need comes first, and the rest under headings.
void sortIntoGroups(std::vector<Parameter>& parameters) {
    const auto groupOf = [](const Parameter& parameter) {
        constexpr std::array first{"preset", "collider", "pivot", "voxel_size", "up"};
        constexpr std::array last{"colour", "occlusion", "texels", "padding", "texture_size", "lightmap"};
        const auto place = std::ranges::find(first, parameter.name) - first.begin();
        const int later = std::ranges::count(last, parameter.name) > 0 ? 2 : 1;
        return std::pair(place < std::ssize(first) ? 0 : later, place);
    };
    std::ranges::stable_sort(parameters, {}, groupOf);
    int group = 0;
    for (Parameter& parameter : parameters) {
        if (const int own = groupOf(parameter).first; std::exchange(group, own) != own) {
            parameter.group = own == 1 ? "Geometry" : "Colour and light";
        }
    }
}

void arrangeExportForm(Form& form, AssetKind kind) {

    // Only rows below the one that was changed may come and go, or another would slide under the pointer.
    const auto* merge = findValue<bool>(form.values, "merge");
    const bool merges = merge && *merge;
    if (merges) {
        form.values.erase("split_layers");
    }
    if (const auto* topology = findValue<std::string>(form.values, "topology");
        topology && *topology == "smooth") {
        form.values.erase("lightmap");
    } else {
        form.values.erase("rings");
    }
    const AssetOptions options = assetOptions(kind, form.values).value_or(AssetOptions());
    form.parameters = assetParameters(kind, form.values);
    std::erase_if(form.parameters, [&](const Parameter& parameter) {
        return !hasEffect(parameter.name, options) ||
               (merges && (parameter.name == "split_layers" || parameter.name == "animation"));
    });
    sortIntoGroups(form.parameters);
}

} // namespace

Result<ExportPreview> ExportPreview::of(const Request& request, Progress& progress) {
    TUFF_TRY(options, assetOptions(request.kind, request.options));
    options.generators = request.generators;
    ExportPreview preview{.figures = std::vector<AssetFigures>(options.lods + 1)};
    preview.frames = options.animation && !options.merge ? longestFlipbook(request.document) : 1;
    std::vector<Asset> assets;
    std::uint64_t texels = 0;
    bool drawable = true;
    const auto take = [&](const std::string&, Asset asset) {
        ++preview.files;
        preview.origins.push_back(asset.worldOrigin);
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

void ExportPreview::drawOrigins(Overlay& overlay, const View& view) const {
    constexpr double length = 36;
    for (const Real3& origin : origins) {
        for (int axis = 0; axis < 3; ++axis) {
            const Real3 tip = origin + Real3(unitStep(axis)) * (length * view.scaleAt(origin));
            overlay.lines.push_back({origin, tip, axisColour(unitStep(axis)), 3, 0.8F});
        }
    }
}

Form meshExportForm(AssetKind kind, Values options) {
    Form form{.values = std::move(options), .arrange = [kind](Form& own) { arrangeExportForm(own, kind); }};
    form.exports = kind;
    return form;
}

} // namespace tuff
