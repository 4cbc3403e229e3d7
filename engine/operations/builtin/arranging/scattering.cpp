#include "engine/core/text.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/edit/surface_probe.hpp"
#include "engine/field/random.hpp"
#include "engine/operations/builtin/arranging/objects.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

namespace tuff {
namespace {

constexpr std::size_t mostScatteredCopies = 5000;

enum class ScatterTurns { Any, Quarters, None };

struct ScatterParameters {
    std::vector<Int3> points;
    int radius = 16;
    double spacing = 1.25;
    ScatterTurns turns = ScatterTurns::Any;
    double lean = 0;
    double variation = 0;
    std::uint64_t seed = 1;
};

/// A layer to plant, standing on the world's origin.
struct Seedling {
    Layer layer;
    /// Half its width, in metres.
    double reach = 0;
    double height = 0;
};

Result<Seedling> seedlingOf(const Document& document, LayerId id) {
    Layer layer = *document.find(id);
    const WorldBox box = objectBounds(document, id);
    if (box.empty() || isHelper(layer)) {
        return fail("\"{}\" has no voxels to scatter; choose the layer to plant first", layer.name);
    }
    const Real3 pivot = pivotInWorld(document, id);
    const double voxel = layer.voxelSize.metres();
    // Whole voxels keep an upright copy on the world's grid.
    const Real3 foot(std::round(pivot.x / voxel) * voxel, box.min.y, std::round(pivot.z / voxel) * voxel);
    movePivot(layer, pivotInUse(document, id));
    setLayerToParent(layer, AffineMap{.offset = -foot}.after(layerToWorld(document, id)));
    layer.visible = true;
    layer.locked = false;
    return Seedling{layer, std::max(box.max.x - box.min.x, box.max.z - box.min.z) / 2, box.max.y - box.min.y};
}

/// Throws darts at a disc around each point, and keeps those that leave room for their neighbours.
class Planter {
public:
    Planter(OperationContext& context, const ScatterParameters& given, std::vector<Seedling> seedlings)
        : document_(context.document), given_(given), unit_(unitOf(context)),
          seedlings_(std::move(seedlings)), names_(document_), ground_(groundOf(context)) {}

    void plantAround(Int3 cell) {
        const RandomStream random = RandomStream{given_.seed}.branch(cell.x).branch(cell.y).branch(cell.z);
        const double room = std::max(2 * seedlings_.front().reach * given_.spacing / unit_, 1.0);
        const int darts =
            1 + static_cast<int>(std::min(4.0 * given_.radius * given_.radius / (room * room), 200.0));
        for (int dart = 0; dart < darts && copies.size() <= mostScatteredCopies; ++dart) {
            const RandomStream own = random.branch(dart);
            // The first lands under the pointer, so that a click always plants.
            const double distance = dart == 0 ? 0 : given_.radius * std::sqrt(double{own.unit(0)});
            const double angle = 360.0 * own.unit(1);
            plant(Real3(cell) + glm::round(Real3(cosineOf(angle), 0, sineOf(angle)) * distance), distance + 1,
                  own);
        }
    }

    LayerList copies;
    std::vector<LayerCopy> origins;

private:
    struct Footprint {
        Real3 centre;
        double reach;
    };

    /// Copies do not stand on each other, nor on their originals. Those only take up room.
    SurfaceProbe groundOf(const OperationContext& context) {
        std::set<LayerId> planted;
        for (const LayerId id : context.layers) {
            for (const PlacedVolume& placed : placeObject(document_, id)) {
                planted.insert(placed.owner);
            }
        }
        std::vector<PlacedVolume> volumes = placeVisibleLayers(document_);
        std::erase_if(volumes, [&](const PlacedVolume& placed) {
            if (planted.contains(placed.owner)) {
                const WorldBox box = WorldBox::of(placed.volume.bounds(), placed.placement);
                taken_.push_back({{box.centre().x, box.min.y, box.centre().z}, seedlings_.front().reach});
            }
            return planted.contains(placed.owner);
        });
        return SurfaceProbe(volumes);
    }

    /// The surface counts if it lies within `slope` voxels of the place's height.
    void plant(Real3 place, double slope, RandomStream random) {
        const std::optional<double> height =
            ground_.heightBelow((place + Real3(0.5, slope - 0.5, 0.5)) * unit_);
        const Real3 foot(place.x * unit_, height.value_or(0), place.z * unit_);
        const Seedling& seedling = seedlings_[random.bits(2) % seedlings_.size()];
        const auto crowds = [&](const Footprint& other) {
            return glm::distance(other.centre, foot) <
                   std::max((other.reach + seedling.reach) * given_.spacing, unit_ / 2);
        };
        if (std::abs(foot.y / unit_ - place.y) > slope || std::ranges::any_of(taken_, crowds) ||
            (!height &&
             ground_.heightAbove(foot + Real3(0.5, -0.5, 0.5) * unit_).value_or(HUGE_VAL) < unit_)) {
            return;
        }
        for (const Real3 side :
             {Real3(0), Real3(1, 0, 0), Real3(-1, 0, 0), Real3(0, 0, 1), Real3(0, 0, -1)}) {
            if (ground_.holds(foot + side * (0.8 * seedling.reach) + Real3(0, 0.6 * seedling.height, 0))) {
                return;
            }
        }
        const auto eitherWay = [&](std::uint64_t position) { return 2.0 * random.unit(position) - 1; };
        const double step = std::array{1.0, 90.0, 360.0}[static_cast<int>(given_.turns)];
        const Real3 angles(std::round(given_.lean * eitherWay(3)),
                           std::floor(360.0 * random.unit(4) / step) * step,
                           std::round(given_.lean * eitherWay(5)));
        const double size = 1 + std::round(100 * given_.variation * eitherWay(6)) / 100;

        Layer copy = linkedCopyOf(document_, seedling.layer);
        names_.rename(copy);
        moveObject(copy, {}, {rotationOf(angles) * size, foot});
        origins.push_back({seedling.layer.id, copy.id});
        copies.emplace_back(std::move(copy));
        taken_.push_back({foot, seedling.reach});
    }

    Document& document_;
    const ScatterParameters& given_;
    double unit_;
    std::vector<Seedling> seedlings_;
    CopyNames names_;
    std::vector<Footprint> taken_;
    SurfaceProbe ground_;
};

/// The group at the top level that takes the copies of a layer. It is made if there is none that still lies
/// at rest.
LayerId scatterGroupFor(Document& document, const Layer& original) {
    const std::string name = "Scattered " + ownerOf(document, original)->name;
    const auto found = std::ranges::find_if(document.layers, [&](const Shared<Layer>& layer) {
        return layer->name == name && layer->asGroup() && !layer->isFlipbook() && layer->visible &&
               !layer->locked && layerToParent(*layer) == AffineMap();
    });
    if (found != document.layers.end()) {
        return (*found)->id;
    }
    const LayerId id = document.takeLayerId();
    document.layers.emplace_back(
        Layer{.id = id, .name = name, .content = GroupContent(), .voxelSize = original.voxelSize});
    return id;
}

Status runScatter(OperationContext& context, const ScatterParameters& given) {
    std::vector<Seedling> seedlings;
    for (const LayerId id : objectsOf(context)) {
        TUFF_TRY(seedling, seedlingOf(context.document, id));
        seedlings.push_back(std::move(seedling));
    }
    const Layer first = seedlings.front().layer;
    Planter planter(context, given, std::move(seedlings));
    for (const Int3 cell : given.points) {
        TUFF_CHECK(context.progress.status());
        planter.plantAround(cell);
    }
    if (planter.copies.size() > mostScatteredCopies) {
        return fail("that would plant more than {} copies at once; raise <spacing>",
                    groupDigits(mostScatteredCopies));
    }
    if (planter.copies.empty()) {
        context.notes.emplace_back("there was no room to plant a copy there");
        return {};
    }
    context.copies = planter.origins;
    context.document.changeLayer(scatterGroupFor(context.document, first), [&](Layer& group) {
        std::ranges::move(planter.copies, std::back_inserter(group.children()));
    });
    return {};
}

} // namespace

void addScatteringOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        objectOperation(
            "scatter", "Scatter",
            "Plants linked copies of layers on the surfaces around some points, each turned another way."),
        ParameterTable<ScatterParameters>()
            .add(&ScatterParameters::points,
                 required("points", "Cells of the world, each just above a surface"))
            .add(&ScatterParameters::radius, {.name = "radius",
                                              .help = "How far from the points copies may stand",
                                              .minimum = 0,
                                              .maximum = 1024,
                                              .sliderMaximum = 64,
                                              .unit = "voxels"})
            .add(&ScatterParameters::spacing,
                 {.name = "spacing",
                  .help = "The least distance between copies, in their own widths",
                  .minimum = 0.1,
                  .maximum = 100,
                  .sliderMaximum = 5})
            .add(&ScatterParameters::turns, {.name = "turns",
                                             .help = "How they are turned about the upright",
                                             .choices = {"any", "quarters", "none"}})
            .add(&ScatterParameters::lean, {.name = "lean",
                                            .help = "How far they may lean",
                                            .minimum = 0,
                                            .maximum = 90,
                                            .sliderMaximum = 45,
                                            .unit = "°"})
            .add(&ScatterParameters::variation,
                 {.name = "variation", .help = "How much their size varies", .minimum = 0, .maximum = 0.9})
            .add(&ScatterParameters::seed,
                 {.name = "seed", .help = "Another seed gives other places and turns"}),
        runScatter));
}

} // namespace tuff
