#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/document/pivot.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct ImportOptions {
    Int3 by{0};
    bool ownSize = false;
};

/// Makes voxels of one size those of another, and the rest in proportion.
void rescale(Layer& layer, Length from, Length to) {
    const double metres = layer.voxelSize.metres() / from.metres() * to.metres();
    layer.voxelSize =
        Length::fromMetres(std::clamp(metres, smallestVoxelSize.metres(), largestVoxelSize.metres()));
    if (auto* group = std::get_if<GroupContent>(&layer.content)) {
        for (Shared<Layer>& child : group->children) {
            Layer copy = *child;
            rescale(copy, from, to);
            child = Shared(std::move(copy));
        }
    }
}

Status runImport(OperationContext& context, const ImportOptions& options) {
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
    if (added.name == "Model") {
        added.name = model->name;
    }
    added.transform.offset += options.by;
    const std::vector<PlacedVolume> present = placeVisibleLayers(document);
    if (!options.ownSize &&
        std::ranges::any_of(present, [](const PlacedVolume& placed) { return !placed.volume.empty(); })) {
        rescale(added, group.voxelSize, finestVoxelSize(present));
    }

    context.layer = added.id;
    context.label = "Import " + model->name;
    document.selection = {};
    dropStarterLayer(document);
    insertAbove(document, LayerId::None, std::move(added));
    return {};
}

} // namespace

void addImportOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"import-model", "Import model", "Adds the layers of another file, in a group if there are several.",
         Target::Document, false, OperationInput::Kind::Model},
        ParameterTable<ImportOptions>()
            .add(&ImportOptions::by, {.name = "by", .help = "How far to move them, in their voxels"})
            .add(&ImportOptions::ownSize,
                 {.name = "own_size", .help = "Keep their voxel size, and do not take the document's"}),
        runImport));
}

} // namespace tuff
