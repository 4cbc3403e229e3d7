#include "tuff/operations/operation.hpp"

namespace tuff {

Result<Outcome> runOperation(const OperationRegistry& registry, const OperationCall& call,
                             const Document& document, Progress& progress, std::any* memory) {
    const Operation* operation = registry.find(call.name);
    if (!operation) {
        return failUsage("there is no operation \"{}\"", call.name);
    }
    if (operation->target == Target::Layer && !document.find(call.layer)) {
        return fail("there is no layer to work on");
    }
    std::any ownMemory;
    OperationContext context{
        {document, call.layer, operation->title}, progress, memory ? *memory : ownMemory};
    progress.start("Editing");
    TUFF_CHECK(operation->run(context, call.arguments));
    if (operation->target != Target::Voxels) {
        TUFF_CHECK(validate(context.document));
    }
    return Outcome{std::move(context.document), context.layer, std::move(context.label)};
}

} // namespace tuff
