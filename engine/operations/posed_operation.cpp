#include "engine/operations/posed_operation.hpp"

#include "engine/animation/auto_key.hpp"
#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

Result<Outcome> runAtMoment(const OperationRegistry& registry, OperationCall call, const Document& document,
                            Progress& progress, std::any* memory) {
    const ClipTime moment = std::exchange(call.moment, {}).value_or(ClipTime());
    const Operation& operation = *operationOf(registry, call);
    const std::optional<Shared<Clip>> clip = findClip(document, moment.clip);
    const bool sculpts = operation.target == Target::Voxels &&
                         (!operation.wholeModel ||
                          (call.layers.size() == 1 && !document.selectionIn(call.firstLayer()).empty()));
    if (!clip || (!sculpts && operation.keying == Keying::Never)) {
        return runOperation(registry, call, document, progress, memory);
    }
    Document rest = document;
    if (operation.keying == Keying::Motions || operation.keying == Keying::TypedPoses) {
        settlePivots(rest, call.layers);
    }
    const double time = timeInClip(**clip, moment.time);
    Document posed = documentAt(rest, **clip, time);
    // The keys are for the rest pose, and must not follow what the operation does to this one.
    posed.clips.clear();
    const auto onShow = [&](LayerId id) { return checkEditable(posed, id).has_value(); };
    if (sculpts && !std::ranges::all_of(call.layers, onShow)) {
        return runOperation(registry, call, document, progress, memory);
    }

    TUFF_TRY(outcome, runOperation(registry, call, posed, progress, memory));
    if (!sculpts && !sameSkeleton(posed, outcome.document)) {
        return runOperation(registry, call, document, progress, memory);
    }
    const Clip keyed = sculpts
                           ? **clip
                           : withChangesKeyed(**clip, time, rest, posed, outcome.document,
                                              operation.keying == Keying::TypedPoses ? AngleEntry::Typed
                                                                                     : AngleEntry::Dragged);
    outcome.document = backAtRest(std::move(outcome.document), rest);
    outcome.document.clips = rest.clips;
    if (keyed != **clip) {
        storeClip(outcome.document, keyed);
        outcome.label = "Key: " + outcome.label;
    }
    return outcome;
}

} // namespace tuff
