#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/operations/builtin/builtin.hpp"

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
    const Layer& layer = *context.document.find(context.layer);
    TUFF_CHECK(checkUnlocked(layer));
    if (!layer.attached.empty()) {
        context.notes.push_back(fmt::format("also deleted {} that had \"{}\" as parent",
                                            countOf(layer.attached.size(), "layer"), layer.name));
    }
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
    std::optional<int> duration;
    std::optional<bool> flipbook;
};

/// Linked copies have one size, so the layer that gets another leaves them.
void resizeVoxels(OperationContext& context, Length voxelSize) {
    Document& document = context.document;
    if (placementOf(document, context.layer).voxelSize == voxelSize) {
        return;
    }
    if (const Layer layer = *document.find(context.layer); layer.asLink() || hasLinks(document, layer.id)) {
        makeIndependent(document, layer.id);
        context.warnings.push_back(unlinkedWarning(layer));
    }
    if (const Layer& layer = *document.find(context.layer); !layer.children().empty()) {
        context.notes.push_back(fmt::format(
            "the layers in \"{}\" keep their own voxel sizes; scale its pose to resize them", layer.name));
    }
    setVoxelSize(document, context.layer, voxelSize);
}

Status runSetLayer(OperationContext& context, const SetLayerParameters& parameters) {
    if (const Layer& layer = *context.document.find(context.layer); parameters.flipbook && !layer.asGroup()) {
        return fail("\"{}\" is not a group, so it cannot hold frames", layer.name);
    }
    if (parameters.voxelSize) {
        resizeVoxels(context, Length::fromMetres(*parameters.voxelSize));
        context.label = "Set voxel size";
    }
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
        if (parameters.duration) {
            layer.frameMilliseconds = *parameters.duration;
            context.label = "Set duration";
        }
        if (parameters.flipbook) {
            std::get<GroupContent>(layer.content).flipbook = *parameters.flipbook;
            context.label = *parameters.flipbook ? "Make flipbook" : "Make plain group";
        }
    });
    if (parameters.name && parameters.voxelSize) {
        context.label = "Layer properties";
    }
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
    if (path.size() < 2 || !path[path.size() - 2]->isFlipbook()) {
        return fail("\"{}\" is not a frame of a flipbook", path.back()->name);
    }
    revealFrame(context.document, context.layer);
    return {};
}

} // namespace

void addLayerOperations(OperationRegistry& registry) {
    registry.add(
        defineOperation({"add-layer", "Add layer", "Adds an empty layer above another.", Target::Document},
                        ParameterTable<AddLayerParameters>().add(
                            &AddLayerParameters::name, {.name = "name", .help = "The new layer's name"}),
                        runAddLayer));
    registry.add(defineOperation(
        coveringChildren({"remove-layer", "Delete layer",
                          "Deletes a layer with its children, or a group with all that it holds.",
                          Target::Layer}),
        ParameterTable<NoParameters>(), runRemoveLayer));
    registry.add(defineOperation(
        keyedAs(Keying::Switches, {"set-layer", "Layer properties",
                                   "Changes a layer's name, state or voxel size.", Target::Layer}),
        ParameterTable<SetLayerParameters>()
            .add(&SetLayerParameters::name, {.name = "name", .help = "The layer's name"})
            .add(&SetLayerParameters::visible,
                 {.name = "visible", .help = "Whether it is shown and exported"})
            .add(&SetLayerParameters::locked, {.name = "locked", .help = "Whether edits are refused"})
            .add(&SetLayerParameters::voxelSize,
                 {.name = "voxel_size",
                  .help = "The edge of one voxel. The layer grows or shrinks about its pivot",
                  .minimum = 0.0001,
                  .maximum = largestVoxelSize.metres(),
                  .unit = "m"})
            .add(&SetLayerParameters::duration, {.name = "duration",
                                                 .help = "How long it shows as a frame",
                                                 .minimum = 1,
                                                 .maximum = 600'000,
                                                 .unit = "ms"})
            .add(&SetLayerParameters::flipbook,
                 {.name = "flipbook", .help = "Whether a group's layers are frames that show one at a time"}),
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
        keyedAs(Keying::Switches, {"show-frame", "Show frame",
                                   "Makes a layer the current frame of its flipbook.", Target::Layer}),
        ParameterTable<NoParameters>(), runShowFrame));
}

} // namespace tuff
