#include "ui/modes/world/smooth_worlds.hpp"

#include "engine/asset/shape.hpp"
#include "engine/asset/smooth_world.hpp"
#include "engine/core/parallel.hpp"
#include "engine/document/posing.hpp"
#include "engine/volume/diff.hpp"

namespace tuff {
namespace {

// In metres.
constexpr double fullDetailRadius = 20;
constexpr double centreStep = 8;

constexpr std::size_t mostVertices = 4'000'000;

Real3 centreFor(const Camera& camera) {
    return glm::round((camera.wide ? camera.view(Real2(1)).eye() : camera.target) / centreStep) * centreStep;
}

} // namespace

/// Keeps the tiles of one world from one request to the next.
class SmoothWorlds::WorldMesher {
public:
    WorldMesher(std::string recipe, std::shared_ptr<const World> world)
        : recipe_(std::move(recipe)), world_(std::move(world)) {}

    const std::string& recipe() const { return recipe_; }

    Status addTo(Meshes& meshes, std::vector<Asset>& assets, const Layer& group, const Request& request,
                 Progress& progress) {
        const auto shown = [&](LayerId id) { return std::ranges::count(request.shown, id) > 0; };
        TUFF_TRY(smooth, SmoothWorld::of(group, world_, shown, progress));
        meshes.warnings.insert(meshes.warnings.end(), smooth.warnings().begin(), smooth.warnings().end());
        if (smooth.layers().empty()) {
            return {};
        }
        Placement grid = placementOf(request.document, group.id);
        grid.voxelSize = smooth.plan({}).spacing;
        const FieldMeshPlan plan =
            smooth.plan({8, fullDetailRadius, grid.toGrid(request.centre) * grid.voxelSize.metres()});
        const Box cells = request.clipping.visibleCells(grid);
        forgetChanged(smooth, cells, plan);

        const Extent within{Long3(cells.min) * plan.spacing.micrometres,
                            Long3(cells.max) * plan.spacing.micrometres - std::int64_t{1}};
        std::vector<SmoothPiece> pieces;
        for (const WorldPart part : {WorldPart::Ground, WorldPart::Liquid}) {
            TUFF_CHECK(
                update(tiles_[static_cast<int>(part)], *smooth.field(part, within), plan, pieces, progress));
        }
        TUFF_TRY(asset, assetOfPieces(std::move(pieces), plan.spacing, *request.document.palette, progress));
        const AffineMap toWorld = layerToWorld(request.document, group.id);
        asset.roots.front().matrix = toWorld.matrix;
        asset.roots.front().origin = toWorld.offset;
        assets.push_back(std::move(asset));
        for (const LayerId layer : smooth.layers()) {
            meshes.strata[layer] = placementOf(request.document, layer);
        }
        return {};
    }

private:
    using Key = std::tuple<int, int, int, int, std::uint32_t>;
    using Tiles = std::map<Key, std::pair<FieldTile, SmoothPiece>>;

    static Key keyOf(const FieldTile& tile) {
        return {tile.place.x, tile.place.y, tile.place.z, tile.level, tile.finer};
    }

    void forgetChanged(const SmoothWorld& smooth, const Box& clip, const FieldMeshPlan& plan) {
        constexpr std::size_t mostPlaces = 512;
        if (smooth.layers() != layers_ || clip != clip_ || plan.cubes != cubes_) {
            tiles_ = {};
        }
        for (std::size_t i = 0; i < strata_.size() && smooth.layers() == layers_; ++i) {
            const std::int64_t edge = strata_[i].voxelSize.micrometres;
            for (const NodePlace& place :
                 changedPlaces(strata_[i].voxels, smooth.strata()[i].voxels, mostPlaces)) {
                const Box cells = place.box().grown(4);
                const Extent changed{Long3(cells.min) * edge, Long3(cells.max) * edge};
                for (Tiles& tiles : tiles_) {
                    std::erase_if(tiles, [&](const auto& entry) {
                        const Box read = entry.second.first.cells().grown(1 << entry.second.first.level);
                        return changed.overlaps({plan.sampleAt(read.min), plan.sampleAt(read.max)});
                    });
                }
            }
        }
        layers_ = smooth.layers();
        strata_ = smooth.strata();
        clip_ = clip;
        cubes_ = plan.cubes;
    }

    /// What was meshed before a cancel is kept.
    static Status update(Tiles& known, const Field& field, const FieldMeshPlan& plan,
                         std::vector<SmoothPiece>& out, Progress& progress) {
        TUFF_TRY(tiles, planTiles(field, plan, progress));
        std::vector<std::optional<SmoothPiece>> fresh(tiles.size());
        std::atomic<std::size_t> vertices = 0;
        const Status status = parallelFor("Smoothing", tiles.size(), progress, [&](std::size_t i) {
            if (const auto found = known.find(keyOf(tiles[i])); found != known.end()) {
                vertices += found->second.second.vertices.size();
            } else if (vertices < mostVertices) {
                vertices += fresh[i].emplace(meshTile(field, plan, tiles[i])).vertices.size();
            }
        });
        Tiles kept;
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            std::optional<SmoothPiece>& piece = fresh[i];
            piece ? void(kept[keyOf(tiles[i])] = {tiles[i], std::move(*piece)})
                  : void(kept.insert(known.extract(keyOf(tiles[i]))));
        }
        known = std::move(kept);
        if (vertices >= mostVertices) {
            return fail(
                "the world is too large to be shown smooth; hide some strata, or export it with rings");
        }
        TUFF_CHECK(status);
        std::ranges::transform(known, std::back_inserter(out),
                               [](const auto& entry) { return entry.second.second; });
        return {};
    }

    std::string recipe_;
    std::shared_ptr<const World> world_;
    /// What the tiles were made of.
    std::vector<LayerId> layers_;
    std::vector<EditedStratum> strata_;
    Box clip_;
    Box cubes_;
    /// By WorldPart.
    std::array<Tiles, 2> tiles_;
};

SmoothWorlds::SmoothWorlds(Editor& editor)
    : Observer(editor.workspace), editor_(editor),
      work_(
          [this](const Request& request, Progress& progress) {
              return catchingFieldFailure([&] { return meshWorlds(request, progress); });
          },
          editor.workspace.wake) {}

SmoothWorlds::~SmoothWorlds() {
    lifetime_.cancel();
}

Result<SmoothWorlds::Meshes> SmoothWorlds::meshWorlds(const Request& request, Progress& progress) {
    std::vector<std::pair<const Layer*, StoredWorld>> worlds;
    forEachLayer(request.document.layers, [&](const Layer& layer) {
        if (std::optional<StoredWorld> stored = StoredWorld::of(layer)) {
            worlds.emplace_back(&layer, std::move(*stored));
        }
    });
    std::erase_if(meshers_, [&](const auto& entry) { return !request.document.find(entry.first); });
    Meshes meshes;
    std::vector<Asset> assets;
    for (const auto& [group, stored] : worlds) {
        std::unique_ptr<WorldMesher>& mesher = meshers_[group->id];
        if (!mesher || mesher->recipe() != stored.recipe) {
            progress.start("Laying out");
            TUFF_TRY(world, inFile(group->name,
                                   SmoothWorld::worldOf(stored, editor_.workspace.generators, lifetime_)));
            mesher = std::make_unique<WorldMesher>(stored.recipe, world);
        }
        TUFF_CHECK(mesher->addTo(meshes, assets, *group, request, progress));
    }
    meshes.assets = assets.empty() ? nullptr : std::make_shared<const std::vector<Asset>>(std::move(assets));
    return meshes;
}

void SmoothWorlds::documentOpened() {
    on = false;
    update();
}

void SmoothWorlds::update() {
    if (!on) {
        work_.follow(std::nullopt);
        if (!work_.progress()) {
            meshers_.clear();
        }
        told_.clear();
        return;
    }
    const OpenDocument& open = editor_.document();
    const Document& shown = open.store.shown();
    centre_ = centreFor(leadingView().camera);
    Request request{{.layers = shown.layers, .palette = shown.palette}, {}, leadingView().clipping, centre_};
    std::ranges::transform(open.layerFilter().volumes(shown), std::back_inserter(request.shown),
                           &PlacedVolume::layer);
    work_.follow(request);

    std::string news;
    if (const Result<Meshes>* result = work_.result(); result && !*result) {
        news = describeError(result->error());
    } else if (result && !(*result)->warnings.empty()) {
        news = "Some strata are shown as voxels, as they were moved or their generator has changed";
    }
    if (std::exchange(told_, news) != news && !news.empty()) {
        editor_.workspace.messages.inform(news, Notice::Kind::Problem);
    }
}

void SmoothWorlds::addToScene(Scene& scene, const Viewport& viewport) const {
    const Viewport& leading = leadingView();
    // A flying camera moves without any input.
    if (on && centreFor(leading.camera) != centre_) {
        editor_.workspace.wake();
    }
    const Meshes* meshes = work_.output();
    if (!meshes || viewport.clipping.effective() != leading.clipping.effective()) {
        return;
    }
    scene.extraAssets = meshes->assets;
    for (PlacedVolume& placed : scene.volumes) {
        // It keeps its place in the scene's bounds, but has no meshes of its own.
        if (const auto found = meshes->strata.find(placed.layer);
            found != meshes->strata.end() && found->second == placed.placement) {
            placed.owner = LayerId::None;
        }
    }
}

} // namespace tuff
