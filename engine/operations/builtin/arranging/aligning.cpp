#include "engine/document/object_bounds.hpp"
#include "engine/edit/surface_probe.hpp"
#include "engine/operations/builtin/arranging/objects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace tuff {
namespace {

struct BoundedObject {
    LayerId id;
    WorldBox box;
};

/// Empty layers have no sides, so they are left out.
std::vector<BoundedObject> boundedObjectsOf(const OperationContext& context) {
    std::vector<BoundedObject> objects;
    for (const LayerId id : objectsOf(context)) {
        if (const WorldBox box = objectBounds(context.document, id); !box.empty()) {
            objects.push_back({id, box});
        }
    }
    return objects;
}

Status slideObject(OperationContext& context, LayerId id, int axis, double metres) {
    return moveInWorld(context, id, {.offset = Real3(unitStep(axis)) * metres});
}

/// Half a voxel more would take a layer off the world's grid, for no gain that anyone sees.
double inWholeVoxels(const OperationContext& context, LayerId id, double metres) {
    const double voxel = context.document.find(id)->voxelSize.metres();
    return std::round(metres / voxel - 1e-6) * voxel;
}

enum class AlignedSide { Low, Middle, High };

struct AlignParameters {
    Axis axis = Axis::X;
    AlignedSide side = AlignedSide::Low;
};

Status runAlign(OperationContext& context, const AlignParameters& given) {
    const std::vector<BoundedObject> objects = boundedObjectsOf(context);
    if (objects.size() < 2) {
        return fail("aligning takes two or more layers that have voxels");
    }
    const int axis = static_cast<int>(given.axis);
    const auto sideOf = [&](const WorldBox& box) {
        return std::array{box.min, box.centre(), box.max}[static_cast<int>(given.side)][axis];
    };
    for (const auto& [id, box] : std::span(objects).subspan(1)) {
        const double distance = sideOf(objects.front().box) - sideOf(box);
        TUFF_CHECK(
            slideObject(context, id, axis,
                        given.side == AlignedSide::Middle ? inWholeVoxels(context, id, distance) : distance));
    }
    return {};
}

struct DistributeParameters {
    Axis axis = Axis::X;
    std::optional<double> gap;
};

Status runDistribute(OperationContext& context, const DistributeParameters& given) {
    std::vector<BoundedObject> objects = boundedObjectsOf(context);
    if (objects.size() < (given.gap ? 2U : 3U)) {
        return fail("distributing takes three or more layers that have voxels, or two and a <gap>");
    }
    const int axis = static_cast<int>(given.axis);
    std::ranges::stable_sort(objects, {},
                             [&](const BoundedObject& object) { return object.box.centre()[axis]; });
    double room = objects.back().box.max[axis] - objects.front().box.min[axis];
    for (const BoundedObject& object : objects) {
        room -= object.box.max[axis] - object.box.min[axis];
    }
    const double gap =
        given.gap ? *given.gap * unitOf(context) : room / static_cast<double>(objects.size() - 1);
    double next = objects.front().box.min[axis];
    for (const auto& [id, box] : objects) {
        const double distance = next - box.min[axis];
        if (const double rounded = given.gap ? distance : inWholeVoxels(context, id, distance);
            rounded != 0) {
            TUFF_CHECK(slideObject(context, id, axis, rounded));
        }
        next += box.max[axis] - box.min[axis] + gap;
    }
    return {};
}

enum class DropTarget { Surface, Ground };

struct DropParameters {
    DropTarget onto = DropTarget::Surface;
};

Status runDrop(OperationContext& context, const DropParameters& given) {
    std::vector<BoundedObject> objects = boundedObjectsOf(context);
    // The lowest goes first, so that the others land on it.
    std::ranges::stable_sort(objects, {}, [](const BoundedObject& object) { return object.box.min.y; });
    Document resting = context.document;
    for (const BoundedObject& object : objects) {
        resting.changeLayer(object.id, [](Layer& layer) { layer.visible = false; });
    }
    std::vector<PlacedVolume> scene =
        given.onto == DropTarget::Ground ? std::vector<PlacedVolume>() : placeVisibleLayers(resting);
    for (const auto& [id, box] : objects) {
        TUFF_CHECK(
            slideObject(context, id, 1, -distanceToRest(placeObject(context.document, id), box, scene)));
        if (given.onto == DropTarget::Surface) {
            std::ranges::move(placeObject(context.document, id), std::back_inserter(scene));
        }
    }
    return {};
}

} // namespace

void addAligningOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        movingOperation("align", "Align",
                        "Lines layers up with the first one, which in the editor is the active layer."),
        ParameterTable<AlignParameters>()
            .add(&AlignParameters::axis, axisParameter("The world's axis along which they move"))
            .add(&AlignParameters::side,
                 {.name = "side",
                  .help = "What lines up: their low ends on that axis, their middles or their high ends",
                  .choices = {"low", "middle", "high"}}),
        runAlign));
    Parameter gap = distanceParameter("gap", "The space between neighbours. If left out, the outer two stay");
    gap.placeholder = "Even";
    registry.add(defineOperation(
        movingOperation("distribute", "Distribute", "Spaces layers evenly along an axis."),
        ParameterTable<DistributeParameters>()
            .add(&DistributeParameters::axis, axisParameter("The world's axis along which they move"))
            .add(&DistributeParameters::gap, gap),
        runDistribute));
    registry.add(defineOperation(
        movingOperation("drop", "Drop",
                        "Lowers layers until they rest on something, or lifts them out of it."),
        ParameterTable<DropParameters>().add(&DropParameters::onto,
                                             {.name = "onto",
                                              .help = "Whatever lies below, or only the ground",
                                              .choices = {"surface", "ground"}}),
        runDrop));
}

} // namespace tuff
