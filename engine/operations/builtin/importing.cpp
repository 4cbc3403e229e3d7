#include "tuff/document/flatten.hpp"
#include "tuff/document/layer_arranging.hpp"
#include "tuff/document/palette_mapping.hpp"
#include "tuff/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct ImportOptions {
    Int3 by{0};
};

Status runImport(OperationContext& context, const ImportOptions& options) {
    const std::optional<Supply::Model>& model = context.supply.model;
    if (!model || model->document.layers.empty()) {
        return fail("there are no layers to import");
    }
    Document& document = context.document;
    TUFF_TRY(layers, adoptLayers(document, model->document, context.warnings, context.progress));
    const Layer group{.id = LayerId{model->document.nextLayerId},
                      .name = model->name,
                      .content = GroupContent{layers},
                      .voxelSize = finestVoxelSize(placeVisibleLayers(model->document))};
    Layer added = copyOfLayer(document, layers.size() == 1 ? *layers.front() : group);
    if (added.name == "Model") {
        added.name = model->name;
    }
    added.transform.offset += options.by;

    const LayerId editable = defaultLayer({{Shared(added)}});
    context.layer = editable == LayerId::None ? added.id : editable;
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
         Target::Document, false, Supply::Kind::Model},
        ParameterTable<ImportOptions>().add(&ImportOptions::by,
                                            {.name = "by", .help = "How far to move them, in their voxels"}),
        runImport));
}

} // namespace tuff
