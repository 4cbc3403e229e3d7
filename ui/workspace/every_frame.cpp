#include "ui/workspace/every_frame.hpp"

#include "engine/document/flipbook.hpp"

namespace tuff {

OperationCall inEveryFrame(const OperationRegistry& operations, OperationCall call) {
    call.everyFrame = true;
    // As an operation on the document, it claims all layers if it becomes a long job.
    const Operation all{.name = "in-every-frame",
                        .title = operationOf(operations, call)->title,
                        .target = Target::Document,
                        .run = [&operations, call](OperationContext& context, const Values&) -> Status {
                            TUFF_TRY(outcome,
                                     runOperation(operations, call, context.document, context.progress));
                            static_cast<Outcome&>(context) = outcome;
                            context.movesSelection = true;
                            return {};
                        }};
    return {.name = all.name, .layers = call.layers, .own = std::make_shared<const Operation>(all)};
}

LayerId layerToEditIn(const Document& document, LayerId frame, LayerId active) {
    if (!document.find(frame) || !document.find(active)) {
        return frame;
    }
    for (const LayerId inner :
         {counterpartIn(document, frame, active), topVoxelLayerIn(document, *document.find(frame))}) {
        if (document.isWithin(inner, frame)) {
            return inner;
        }
    }
    return frame;
}

} // namespace tuff
