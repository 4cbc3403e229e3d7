#include "engine/asset/build.hpp"

#include "engine/asset/colour_fitting.hpp"
#include "engine/asset/scene_builder.hpp"
#include "engine/asset/smooth_world.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"

#include <set>

namespace tuff {
namespace {

constexpr std::size_t mostLayerFiles = 5000;

struct FileContent {
    std::string suffix;
    std::vector<Part> parts;
};

/// Gives layers names that every file system takes, and that differ in more than their case.
class FileNamer {
public:
    std::string suffixOf(const std::string& layer) {
        constexpr std::size_t longest = 80;
        constexpr std::string_view forbidden = "/\\:*?\"<>|. ";
        std::string name(layer.empty() ? "Layer" : shortened(cleanText(layer), longest));
        std::ranges::replace_if(
            name, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
        return unique("_" + name);
    }

    std::string unique(const std::string& wanted) {
        std::string name = wanted;
        for (int number = 2; !taken_.insert(asciiLower(name)).second; ++number) {
            name = fmt::format("{}_{}", wanted, number);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
};

/// A flipbook stays whole.
void splitIntoFiles(const std::vector<Part>& parts, FileNamer& namer, std::vector<FileContent>& files) {
    for (const Part& part : parts) {
        if (part.volume.empty() && part.loopMilliseconds == 0) {
            splitIntoFiles(part.children, namer, files);
        } else {
            files.push_back({namer.suffixOf(part.name), {part}});
        }
    }
}

Result<std::vector<Part>> merged(std::vector<Part> parts, const Document& document, Pivot pivot,
                                 Warnings& warnings, Progress& progress) {
    if (parts.empty() || (parts.size() == 1 && !parts.front().volume.empty())) {
        return parts;
    }
    TUFF_TRY(flat, flatten(document, progress));
    warnings.insert(warnings.end(), flat.warnings.begin(), flat.warnings.end());
    Part whole{.name = parts.size() == 1 ? parts.front().name : "Model",
               .grid = {.voxelSize = flat.voxelSize},
               .volume = flat.volume};
    if (pivot == Pivot::Layer || parts.size() == 1) {
        whole.pivot = glm::round(2.0 * whole.grid.toGrid(parts.front().inWorld(parts.front().pivot) / 1e6));
    }
    return std::vector{whole};
}

std::vector<LevelRange> levelsOfFiles(const AssetOptions& options) {
    if (options.kind == AssetKind::Scene && conventionsOf(options.preset).lods != LodLayout::Files) {
        return {{0, options.lods}};
    }
    std::vector<LevelRange> ranges;
    for (int level = 0; level <= options.lods; ++level) {
        ranges.push_back({level, level});
    }
    return ranges;
}

} // namespace

Status buildAssets(const Document& document, AssetOptions options, const TakeAsset& take, Warnings& warnings,
                   Progress& progress) {
    if (options.collider == Collider::Mesh && conventionsOf(options.preset).collidersInMeshes) {
        warnings.emplace_back(
            "left out the collider, as Unreal takes only convex ones; choose boxes, or set the mesh's "
            "Collision Complexity to Use Complex Collision As Simple");
        options.collider = Collider::None;
    }
    std::vector<Part> layers = partsOf(document, options.animation && !options.merge);
    TUFF_CHECK(options.topology == Topology::Smooth
                   ? joinWorlds(layers, document, options, warnings, progress)
                   : Status());
    TUFF_TRY(parts, options.merge ? merged(std::move(layers), document, options.pivot, warnings, progress)
                                  : std::move(layers));
    if (parts.empty()) {
        return fail("there are no visible voxels to export");
    }
    Length finest = largestVoxelSize;
    forEachVolumePart(parts, [&](const Part& part) { finest = std::min(finest, part.grid.voxelSize); });

    FileNamer namer;
    std::vector<FileContent> files;
    options.splitLayers ? splitIntoFiles(parts, namer, files) : files.push_back({"", std::move(parts)});
    if (files.size() > mostLayerFiles) {
        return fail("there are more than {} layers, which is too many for a file each",
                    groupDigits(mostLayerFiles));
    }
    bool any = false;
    for (const FileContent& file : files) {
        const MaterialSet used = materialsIn(file.parts, *document.palette);
        for (const LevelRange levels : levelsOfFiles(options)) {
            const auto build = [&](MaterialBaker& baker) {
                return buildScene({file.parts, levels, finest}, baker, progress);
            };
            TUFF_TRY(asset, buildWithFittingColours(*document.palette, used, options, build, warnings));
            if (!asset.roots.empty()) {
                any = true;
                TUFF_CHECK(take(levels.first == 0
                                    ? file.suffix
                                    : namer.unique(fmt::format("{}_LOD{}", file.suffix, levels.first)),
                                std::move(asset)));
            }
        }
    }
    return any ? Status() : fail("every side is left out, so there is nothing to export");
}

} // namespace tuff
