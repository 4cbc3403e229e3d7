#include "ui/viewport/every_frame.hpp"

#include "engine/document/flipbook.hpp"

#include <set>

namespace tuff {
namespace {

Status runInEveryFrame(const OperationRegistry& operations, OperationCall call, OperationContext& context) {
    const Document before = context.document;
    const LayerId shown = call.layer;
    const Layer* flipbook = flipbookAround(before, shown);
    TUFF_TRY(first, runOperation(operations, call, before, context.progress));
    TUFF_TRY(own, editTarget(before, shown));
    context.document = first.document;
    context.label = first.label + ", in all frames";
    context.warnings = first.warnings;

    // Frames may be linked copies of each other.
    std::set<LayerId> done{own.owner};
    std::size_t leftOut = 0;
    for (const Shared<Layer>& frame : flipbook ? flipbook->asGroup()->children : LayerList()) {
        Document turned = context.document;
        revealFrame(turned, frame->id);
        const Result<EditTarget> target = editTarget(turned, frame->id);
        if (target && !done.insert(target->owner).second) {
            continue;
        }
        call.layer = frame->id;
        const Result<Outcome> outcome = runOperation(operations, call, turned, context.progress);
        TUFF_CHECK(context.progress.status());
        leftOut += outcome ? 0 : 1;
        context.document = outcome ? outcome->document : context.document;
    }
    revealFrame(context.document, shown);
    if (leftOut > 0) {
        context.warnings.push_back(
            fmt::format("left out {} where it cannot be done", countOf(leftOut, "frame")));
    }
    return {};
}

} // namespace

OperationCall inEveryFrame(const OperationRegistry& operations, const OperationCall& call) {
    const Operation all{.name = "in-every-frame",
                        .title = operationOf(operations, call)->title,
                        .target = Target::Document,
                        .run = [&operations, call = call](OperationContext& context, const Values&) {
                            return runInEveryFrame(operations, call, context);
                        }};
    return {.name = all.name, .layer = call.layer, .own = std::make_shared<const Operation>(all)};
}

} // namespace tuff
