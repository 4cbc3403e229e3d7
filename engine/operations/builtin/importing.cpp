#include "engine/document/flatten.hpp"
#include "engine/document/landing.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/document/pivot.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct ImportOptions {
    std::optional<Real3> at;
    Int3 normal{0, 1, 0};
    std::optional<Int3> by;
    bool ownSize = false;
};

/// Makes voxels of one size those of another, and the rest in proportion.
void rescale(Layer& layer, Length from, Length to) {
    const double metres = layer.voxelSize.metres() / from.metres() * to.metres();
    layer.voxelSize =
        Length::fromMetres(std::clamp(metres, smallestVoxelSize.metres(), largestVoxelSize.metres()));
    for (Shared<Layer>& child : layer.children()) {
        Layer copy = *child;
        rescale(copy, from, to);
        child = Shared(std::move(copy));
    }
}

/// A layer that nobody has named takes the name of its file.
std::string nameOfImport(const Layer& layer, const std::string& file) {
    const bool unnamed = layer.name == "Model" ||
                         (layer.name == Document::withVolume({}).layers.front()->name && file != "Model");
    return unnamed ? file : layer.name;
}

/// How far to move a layer that has just been added to the volumes that were `present`.
Int3 stepOfImport(const Document& document, LayerId id, const std::vector<PlacedVolume>& present,
                  const ImportOptions& options) {
    const WorldBox own = objectBounds(document, id);
    const Length voxelSize = document.find(id)->voxelSize;
    if (options.at && !own.empty()) {
        return stepToRest(own, {*options.at * finestVoxelSize(present).metres(), options.normal}, voxelSize) +
               options.by.value_or(Int3(0));
    }
    if (options.by) {
        return *options.by;
    }
    const WorldBox taken = tightBoundsOf(present);
    return own.empty() || taken.empty() ? Int3(0) : stepBeside(own, taken, voxelSize);
}

Status runImport(OperationContext& context, const ImportOptions& options) {
    TUFF_CHECK(checkNormal(options.normal));
    const std::optional<OperationInput::Model>& model = context.input.model;
    if (!model || model->document.layers.empty()) {
        return fail("there are no layers to import");
    }
    Document& document = context.document;
    TUFF_TRY(layers, adoptLayers(document, model->document, context.warnings, context.progress));
    Layer group{.id = LayerId{model->document.nextLayerId},
                .name = model->name,
                .content = GroupContent{layers},
                .voxelSize = finestVoxelSize(placeVisibleLayers(model->document))};
    Document grouped = model->document;
    grouped.layers = {Shared(group)};
    group.pivot = bottomMiddleOf(boundsOf(grouped, group.id), {});
    Layer added = copyOfLayer(document, layers.size() == 1 ? *layers.front() : group);
    const std::vector<PlacedVolume> present = placeVisibleLayers(document);
    if (!options.ownSize &&
        std::ranges::any_of(present, [](const PlacedVolume& placed) { return !placed.volume.empty(); })) {
        rescale(added, group.voxelSize, finestVoxelSize(present));
    }

    context.layer = added.id;
    context.label = "Import " + model->name;
    document.selection = {};
    dropStarterLayer(document);
    added.name = freeLayerName(document, nameOfImport(added, model->name));
    insertAbove(document, LayerId::None, std::move(added));
    const Int3 step = stepOfImport(document, context.layer, present, options);
    document.changeLayer(context.layer, [&](Layer& layer) { layer.transform.offset += step; });
    copyTracks(document, layers.size() == 1 ? model->document : grouped,
               {{layers.size() == 1 ? layers.front()->id : group.id, context.layer}});
    if (options.at) {
        context.extent = boundsOf(document, context.layer);
    }
    return {};
}

} // namespace

void addImportOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"import-model", "Import model",
         "Adds the layers of another file, in a group if there are several. Unless they are given a place, "
         "they stand on the ground beside the voxels that are there.",
         Target::Document, false, OperationInput::Kind::Model},
        ParameterTable<ImportOptions>()
            .add(&ImportOptions::at,
                 {.name = "at", .help = "Where the middle of their underside goes, in the document's voxels"})
            .add(&ImportOptions::normal,
                 {.name = "normal", .help = "Which way they extend from there, such as 0,0,1 from a wall"})
            .add(&ImportOptions::by,
                 {.name = "by", .help = "How far to move them from their own place, in their voxels"})
            .add(&ImportOptions::ownSize,
                 {.name = "own_size", .help = "Keep their voxel size, and do not take the document's"}),
        runImport));
}

} // namespace tuff
