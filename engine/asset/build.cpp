#include "engine/asset/build.hpp"

#include "engine/asset/colour_fitting.hpp"
#include "engine/asset/light_baker.hpp"
#include "engine/asset/markers.hpp"
#include "engine/asset/scene_builder.hpp"
#include "engine/asset/skinning.hpp"
#include "engine/asset/smooth_world.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/tile.hpp"
#include "engine/platform/file_names.hpp"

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
        return unique(
            portableStem(fmt::format("_{}", layer.empty() ? "Layer" : shortened(cleanText(layer), longest))));
    }

    std::string unique(const std::string& wanted) {
        std::string name = wanted;
        for (int number = 2; !taken_.insert(caseKeyOf(name)).second; ++number) {
            name = fmt::format("{}_{}", wanted, number);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
};

/// A flipbook or a figure stays whole, and so does a layer that a clip hides with its children.
void splitIntoFiles(const std::vector<Part>& parts, FileNamer& namer, std::vector<FileContent>& files) {
    for (const Part& part : parts) {
        const bool whole = part.isFlipbook() || part.motion.toggles || isFigure(part);
        if (whole || !part.volume.empty()) {
            files.push_back({namer.suffixOf(part.name), {part}});
        }
        if (!whole && !part.volume.empty()) {
            std::erase_if(files.back().parts.front().children,
                          [](const Part& child) { return !child.isMarker() || !child.children.empty(); });
        }
        if (!whole) {
            splitIntoFiles(part.children, namer, files);
        }
    }
}

/// The file for the markers that belong to no layer: that of the start point's layer, or else the largest.
const FileContent* levelAmong(const std::vector<FileContent>& files) {
    return std::to_address(std::ranges::max_element(files, {}, [](const FileContent& file) {
        std::pair<bool, std::uint64_t> rank;
        forEachVolumePart(file.parts, [&](const Part& part) {
            rank = {rank.first || part.holdsStart, rank.second + part.volume.solidCount()};
        });
        return rank;
    }));
}

/// Takes out of `volumes` those that a pose has taken off the grid, as parts.
std::vector<Part> takePosedParts(std::vector<PlacedVolume>& volumes, const Document& document) {
    const PosedLayers posed(document);
    const std::map<LayerId, const Layer*> index = document.index();
    const std::int64_t cell = finestVoxelSize(volumes).micrometres;
    const auto taken = std::ranges::stable_partition(volumes, [&](const PlacedVolume& placed) {
        const Placement& grid = placed.placement;
        return placed.volume.empty() || !posed.holds(placed) ||
               (!grid.residual && grid.origin % cell == Long3(0));
    });
    std::vector<Part> parts;
    for (const PlacedVolume& placed : taken) {
        parts.push_back({index.at(placed.layer)->name, placed.placement, index.at(placed.owner)->pivot,
                         placed.owner, placed.volume});
    }
    volumes.erase(taken.begin(), taken.end());
    return parts;
}

/// A world's collider comes from its fields, and so cannot be merged as voxels. If there is one, this gives
/// all layers' colliders as parts of their own.
std::vector<Part> collidersOfWorlds(const std::vector<Part>& parts) {
    std::vector<Part> colliders;
    bool anyOfWorld = false;
    forEachVolumePart(parts, [&](const Part& part) {
        anyOfWorld = anyOfWorld || part.onlyCollides;
        if (!part.sharesCollider) {
            colliders.push_back({.name = part.name,
                                 .grid = part.grid,
                                 .pivot = part.pivot,
                                 .owner = part.owner,
                                 .volume = part.volume,
                                 .world = part.world,
                                 .onlyCollides = true,
                                 .holdsStart = part.holdsStart});
        }
    });
    return anyOfWorld ? colliders : std::vector<Part>();
}

/// The layers on the grid become one volume. Posed ones keep their voxels, and only their meshes join it.
Result<std::vector<Part>> merged(std::vector<Part> parts, const Document& document,
                                 const AssetOptions& options, Warnings& warnings, Progress& progress) {
    if (parts.empty() || (parts.size() == 1 && parts.front().children.empty())) {
        return parts;
    }
    std::vector<PlacedVolume> volumes = placeVisibleLayers(document);
    const Length finest = finestVoxelSize(volumes);
    std::vector<Part> posed = takePosedParts(volumes, document);
    TUFF_TRY(flat, flatten(document, volumes, progress, finest));
    warnings.insert(warnings.end(), flat.warnings.begin(), flat.warnings.end());
    Part whole{.name = parts.size() == 1 ? parts.front().name : "Model",
               .grid = {.voxelSize = flat.voxelSize},
               .volume = flat.volume};
    whole.extras = parts.size() == 1 ? parts.front().extras : Values();
    forEachVolumePart(parts,
                      [&](const Part& part) { whole.holdsStart = whole.holdsStart || part.holdsStart; });
    if (options.pivot == Pivot::Layer || parts.size() == 1) {
        whole.pivot = glm::round(2.0 * whole.grid.toGrid(parts.front().inWorld(parts.front().pivot) / 1e6));
    }
    if (std::vector<Part> colliders = collidersOfWorlds(parts); !colliders.empty()) {
        whole.sharesCollider = true;
        std::ranges::for_each(posed, [](Part& part) { part.sharesCollider = true; });
        std::ranges::move(colliders, std::back_inserter(posed));
    }
    if (!posed.empty()) {
        if (!whole.volume.empty()) {
            posed.insert(posed.begin(), whole);
        }
        whole.volume = {};
        whole.children = std::move(posed);
        // Tiles are nodes of their own in any case.
        whole.joinsChildren = !options.tileSize;
    }
    return std::vector{whole};
}

/// Where a tile lies among the others means nothing in a file of its own.
AssetOptions optionsForFile(const FileContent& file, const Document& document, AssetOptions options) {
    const bool alone = file.parts.size() == 1 && options.splitLayers && options.pivot == Pivot::Authored;
    if (const Layer* layer = alone ? document.find(file.parts.front().layer) : nullptr;
        layer && tileBoxOf(*layer)) {
        options.pivot = Pivot::Layer;
    }
    return options;
}

std::vector<LevelRange> levelsOfFiles(const AssetOptions& options) {
    if (options.kind == AssetKind::Scene && conventionsOf(options).lods != LodLayout::Files) {
        return {{0, options.lods}};
    }
    std::vector<LevelRange> ranges;
    for (int level = 0; level <= options.lods; ++level) {
        ranges.push_back({level, level});
    }
    return ranges;
}

/// Whether the strata of worlds are to get a collider from their fields.
bool wantsWorldColliders(const AssetOptions& options) {
    const ColliderPlan plan = planCollider(options, true);
    return plan.kind == Collider::Mesh && plan.smooth && !options.splitLayers && !options.skipCavities;
}

/// `scale` is what the option voxel_size multiplies lengths by.
void warnOfMeshColliders(const std::vector<Part>& parts, double scale, const AssetOptions& options,
                         Warnings& warnings) {
    bool dropped = false;
    forEachVolumePart(parts, [&](const Part& part) {
        const bool level =
            isLevel(part.volume.bounds(), scale * part.grid.voxelSize.metres(), part.holdsStart);
        dropped = dropped || planCollider(options, level).kind == Collider::None;
    });
    if (dropped && options.collider != Collider::None) {
        warnings.emplace_back(
            "left out the collider, as Unreal takes only convex ones; set the mesh's Collision "
            "Complexity to Use Complex Collision As Simple, or for a prop choose boxes");
    }
}

LooseMarkers looseMarkersFor(const AssetOptions& options) {
    if (options.merge) {
        return LooseMarkers::All;
    }
    return options.splitLayers ? LooseMarkers::InGroups : LooseMarkers::TopLevel;
}

void warnOfSkinnedColliders(bool skinned, const AssetOptions& options, Warnings& warnings) {
    if (skinned && options.collider != Collider::None && conventionsOf(options).collidersInMeshes) {
        warnings.emplace_back(
            "left out the colliders of skinned meshes, as Unreal makes a physics asset for them");
    }
}

} // namespace

bool isPlayable(const Document& document) {
    return !startMarkerOf(document).empty();
}

Status buildAssets(const Document& document, const AssetOptions& options, const TakeAsset& take,
                   Warnings& warnings, Progress& progress) {
    std::vector<Part> layers = partsOf(document, options.animated());
    std::vector<Part> markers = takeLooseMarkers(layers, looseMarkersFor(options));
    if (options.kind == AssetKind::Scene) {
        std::ranges::move(startMarkerOf(document), std::back_inserter(markers));
    }
    TUFF_CHECK(options.topology == Topology::Smooth || wantsWorldColliders(options)
                   ? joinWorlds(layers, document, options, warnings, progress)
                   : Status());
    TUFF_TRY(parts, options.merge ? merged(std::move(layers), document, options, warnings, progress)
                                  : std::move(layers));
    if (parts.empty()) {
        return fail("there are no visible voxels to export");
    }
    Length finest = largestVoxelSize;
    forEachVolumePart(parts, [&](const Part& part) { finest = std::min(finest, part.grid.voxelSize); });

    warnOfMeshColliders(parts, options.voxelSize.value_or(finest.metres()) / finest.metres(), options,
                        warnings);
    TUFF_TRY(players, options.animated() ? ClipPlayer::allOf(document) : std::vector<ClipPlayer>());

    FileNamer namer;
    std::vector<FileContent> files;
    options.splitLayers ? splitIntoFiles(parts, namer, files) : files.push_back({"", std::move(parts)});
    if (files.size() > mostLayerFiles) {
        return fail("there are more than {} layers, which is too many for a file each",
                    groupDigits(mostLayerFiles));
    }
    const FileContent* level = levelAmong(files);
    LightBaker lights(document, options);
    bool any = false;
    bool skinned = false;
    for (const FileContent& file : files) {
        const MaterialSet used = materialsIn(file.parts, *document.palette);
        for (const LevelRange levels : levelsOfFiles(options)) {
            const auto build = [&](MaterialBaker& baker) {
                return buildScene({file.parts, levels, finest, players,
                                   &file == level && levels.first == 0 ? markers : std::vector<Part>()},
                                  baker, progress);
            };
            TUFF_TRY(asset,
                     buildWithFittingColours(*document.palette, used, optionsForFile(file, document, options),
                                             build, warnings));
            if (!asset.meshes.empty()) {
                any = true;
                TUFF_CHECK(options.bakeLight ? lights.bake(asset, progress) : Status());
                skinned = skinned || !asset.skins.empty();
                TUFF_CHECK(take(levels.first == 0
                                    ? file.suffix
                                    : namer.unique(fmt::format("{}_LOD{}", file.suffix, levels.first)),
                                std::move(asset)));
            }
        }
    }
    warnOfSkinnedColliders(skinned, options, warnings);
    return any ? Status() : fail("every side is left out, so there is nothing to export");
}

} // namespace tuff
