#include "tuff/core/text.hpp"
#include "tuff/document/layer_arranging.hpp"
#include "tuff/document/placement.hpp"
#include "tuff/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct AddLayerParameters {
    std::optional<std::string> name;
};

Status runAddLayer(OperationContext& context, const AddLayerParameters& parameters) {
    Document& document = context.document;
    Layer layer{.id = document.takeLayerId(),
                .name = parameters.name ? cleanText(*parameters.name) : unusedLayerName(document, "Layer"),
                .voxelSize = placementOf(document, context.layer).voxelSize};
    const LayerId below = std::exchange(context.layer, layer.id);
    insertAbove(document, below, std::move(layer));
    return {};
}

Status runRemoveLayer(OperationContext& context, const NoParameters&) {
    TUFF_CHECK(checkUnlocked(*context.document.find(context.layer)));
    LayerId neighbour = LayerId::None;
    context.document.changeSiblings(context.layer, [&](const LayerList& siblings, std::ptrdiff_t position) {
        if (siblings.size() > 1) {
            neighbour = siblings[position + 1 < std::ssize(siblings) ? position + 1 : position - 1]->id;
        }
    });

    removeLayer(context.document, std::exchange(context.layer, neighbour));
    return {};
}

struct SetLayerParameters {
    std::optional<std::string> name;
    std::optional<bool> visible;
    std::optional<bool> locked;
    std::optional<double> voxelSize;
};

Status runSetLayer(OperationContext& context, const SetLayerParameters& parameters) {
    context.document.changeLayer(context.layer, [&](Layer& layer) {
        if (parameters.name) {
            layer.name = cleanText(*parameters.name);
            context.label = "Rename layer";
        }
        if (parameters.visible) {
            layer.visible = *parameters.visible;
            context.label = layer.visible ? "Show layer" : "Hide layer";
        }
        if (parameters.locked) {
            layer.locked = *parameters.locked;
            context.label = layer.locked ? "Lock layer" : "Unlock layer";
        }
        if (parameters.voxelSize) {
            layer.voxelSize = Length::fromMetres(*parameters.voxelSize);
            context.label = "Set voxel size";
        }
    });
    return {};
}

struct ReorderParameters {
    int up = 1;
};

Status runReorderLayer(OperationContext& context, const ReorderParameters& parameters) {
    context.document.changeSiblings(context.layer, [&](LayerList& siblings, std::ptrdiff_t position) {
        const Shared<Layer> layer = siblings[position];
        siblings.erase(siblings.begin() + position);
        siblings.insert(siblings.begin() +
                            std::clamp<std::ptrdiff_t>(position - parameters.up, 0, std::ssize(siblings)),
                        layer);
    });
    return {};
}

Status runShowFrame(OperationContext& context, const NoParameters&) {
    const std::vector<const Layer*> path = context.document.pathTo(context.layer);
    if (path.size() < 2 || !path[path.size() - 2]->asGroup()->flipbook) {
        return fail("\"{}\" is not a frame of a flipbook", path.back()->name);
    }
    context.document.changeLayer(path[path.size() - 2]->id, [&](Layer& layer) {
        auto& flipbook = std::get<GroupContent>(layer.content);
        flipbook.currentFrame =
            static_cast<int>(std::ranges::find(flipbook.children, path.back(), &Shared<Layer>::get) -
                             flipbook.children.begin());
    });
    return {};
}

} // namespace

void addLayerOperations(OperationRegistry& registry) {
    registry.add(
        defineOperation({"add-layer", "Add layer", "Adds an empty layer above another.", Target::Document},
                        ParameterTable<AddLayerParameters>().add(
                            &AddLayerParameters::name, {.name = "name", .help = "The new layer's name"}),
                        runAddLayer));
    registry.add(defineOperation({"remove-layer", "Delete layer",
                                  "Deletes a layer, or a group with all that it holds.", Target::Layer},
                                 ParameterTable<NoParameters>(), runRemoveLayer));
    registry.add(defineOperation(
        {"set-layer", "Layer properties", "Renames, hides, locks or resizes a layer.", Target::Layer},
        ParameterTable<SetLayerParameters>()
            .add(&SetLayerParameters::name, {.name = "name", .help = "The layer's name"})
            .add(&SetLayerParameters::visible,
                 {.name = "visible", .help = "Whether it is shown and exported"})
            .add(&SetLayerParameters::locked, {.name = "locked", .help = "Whether edits are refused"})
            .add(&SetLayerParameters::voxelSize, {.name = "voxel_size",
                                                  .help = "The edge of one voxel",
                                                  .minimum = 0.0001,
                                                  .maximum = largestVoxelSize.metres(),
                                                  .unit = "m"}),
        runSetLayer));
    registry.add(defineOperation(
        {"reorder-layer", "Reorder layer", "Moves a layer up or down among its siblings.", Target::Layer},
        ParameterTable<ReorderParameters>().add(&ReorderParameters::up,
                                                {.name = "up",
                                                 .help = "Places to move up; negative moves down",
                                                 .minimum = -100'000,
                                                 .maximum = 100'000}),
        runReorderLayer));
    registry.add(defineOperation(
        {"show-frame", "Show frame", "Makes a layer the current frame of its flipbook.", Target::Layer},
        ParameterTable<NoParameters>(), runShowFrame));
}

} // namespace tuff
