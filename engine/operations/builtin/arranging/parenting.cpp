#include "engine/document/layer_arranging.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct SetParentParameters {
    std::optional<std::string> parent;
};

Status runSetParent(OperationContext& context, const SetParentParameters& given) {
    Document& document = context.document;
    if (!given.parent) {
        context.label = "Clear parent";
        return moveLayer(document, context.layer, LayerPosition::Above,
                         document.pathTo(context.layer).front()->id);
    }
    TUFF_TRY(id, layerNamed(document, *given.parent));
    const Layer* parent = document.find(id);
    if (parent == parentOf(document, context.layer)) {
        return {};
    }
    if (document.isWithin(id, context.layer)) {
        return fail("\"{}\" cannot be the child of itself, or of one of its own children",
                    document.find(context.layer)->name);
    }
    // As the last child, so that several layers keep their order.
    return parent->children().empty()
               ? moveLayer(document, context.layer, LayerPosition::Into, id)
               : moveLayer(document, context.layer, LayerPosition::Below, parent->children().back()->id);
}

} // namespace

void addParentingOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        coveringChildren(
            {"set-parent", "Set parent",
             "Makes a layer the child of any other, which it then follows. It stays where it is.",
             Target::Layer}),
        ParameterTable<SetParentParameters>().add(
            &SetParentParameters::parent,
            {.name = "parent", .help = "The new parent; the top level if left out"}),
        runSetParent));
}

} // namespace tuff
