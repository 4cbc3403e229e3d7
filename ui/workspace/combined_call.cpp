#include "ui/workspace/combined_call.hpp"

#include "engine/core/text.hpp"
#include "engine/document/linked_copies.hpp"

#include <set>
#include <utility>

namespace tuff {
namespace {

Status runInTurn(const OperationRegistry& operations, const std::vector<OperationCall>& calls,
                 OperationContext& context) {
    using ByOwner = std::map<std::pair<LayerId, LayerId>, std::any>;
    ByOwner& memories = context.memory.has_value() ? std::any_cast<ByOwner&>(context.memory)
                                                   : context.memory.emplace<ByOwner>();
    std::set<LayerId> edited;
    for (const OperationCall& call : calls) {
        // What an operation remembers holds only while the voxels that it starts from stay the same.
        const Layer* layer = context.document.find(call.firstLayer());
        const LayerId owner = layer ? ownerOf(context.document, *layer)->id : LayerId::None;
        std::any* memory = edited.insert(owner).second ? &memories[{owner, call.firstLayer()}] : nullptr;
        TUFF_TRY(outcome, runOperation(operations, call, context.document, context.progress, memory));
        context.document = std::move(outcome.document);
        addNewLines(context.warnings, outcome.warnings);
    }
    context.movesSelection = true;
    return {};
}

} // namespace

OperationCall combinedCall(const OperationRegistry& operations, const std::string& title, LayerId layer,
                           std::vector<OperationCall> calls) {
    const Operation all{
        .name = "combined",
        .title = title,
        .target = Target::Document,
        .run = [&operations, calls = std::move(calls)](OperationContext& context, const Values&) {
            return runInTurn(operations, calls, context);
        }};
    return {.name = all.name, .layers = {layer}, .own = std::make_shared<const Operation>(all)};
}

} // namespace tuff
