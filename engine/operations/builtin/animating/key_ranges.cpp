#include "engine/animation/keying.hpp"
#include "engine/core/text.hpp"
#include "engine/operations/builtin/animating/clip_parameters.hpp"

#include <algorithm>

namespace tuff {
namespace {

struct KeyRange : InClip {
    double from = 0;
    std::optional<double> to;
    std::optional<std::string> channels;
};

Result<KeySet> keysIn(const OperationContext& context, const Clip& clip, const KeyRange& range) {
    // A time is typed to the millisecond.
    constexpr double slack = 5e-4;
    const std::string listed = range.channels.value_or("");
    const std::vector<std::string_view> channels = splitText(listed, ", ");
    KeySet keys = allKeysOf(clip);
    std::erase_if(keys, [&](const KeyId& key) {
        return key.time < range.from - slack || key.time > range.to.value_or(longestClip) + slack ||
               (context.layerNamed && std::ranges::count(context.layers, key.layer) == 0) ||
               (range.channels &&
                std::ranges::count(channels, channelNames[static_cast<int>(key.channel)]) == 0);
    });
    if (keys.empty()) {
        return fail("\"{}\" has no such keys", clip.name);
    }
    return keys;
}

struct MoveKeysParameters : KeyRange {
    double by = 0;
    double scale = 1;
    bool copy = false;
};

Status runMoveKeys(OperationContext& context, Clip& clip, const MoveKeysParameters& given) {
    TUFF_TRY(keys, keysIn(context, clip, given));
    const Retiming retiming{given.by, given.scale, given.from};
    const auto [first, last] = std::ranges::minmax(keys, {}, &KeyId::time);
    if (retiming(first.time) < -1e-3) {
        return fail("<by> would move a key to before the clip's start");
    }
    const Clip source = clip;
    if (!given.copy) {
        removeKeys(clip, keys);
    }
    pasteKeys(clip, source, keys, retiming);
    lengthenTo(context, clip, retiming(last.time));
    return {};
}

Status runRemoveKeys(OperationContext& context, Clip& clip, const KeyRange& given) {
    TUFF_TRY(keys, keysIn(context, clip, given));
    removeKeys(clip, keys);
    return {};
}

struct SetCurveParameters : KeyRange {
    Interpolation curve = Interpolation::Bezier;
};

Status runSetCurve(OperationContext& context, Clip& clip, const SetCurveParameters& given) {
    TUFF_TRY(keys, keysIn(context, clip, given));
    setInterpolation(clip, keys, given.curve);
    return {};
}

template <class Struct>
ParameterTable<Struct> keyRangeTable() {
    return ParameterTable<Struct>()
        .add(&InClip::clip, clipParameter())
        .add(&KeyRange::from, timeParameter("from_time", "The time of the first key to take"))
        .add(&KeyRange::to, timeParameter("to_time", "The time of the last; the end if left out"))
        .add(&KeyRange::channels, {.name = "channels",
                                   .help = "Which keys to take; all if left out",
                                   .choices = choicesOf(channelNames)});
}

Operation keyRangeOperation(const char* name, const char* title, const char* help) {
    return takingLayersTogether({name, title, help, Target::Document});
}

} // namespace

void addKeyRangeOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        keyRangeOperation("move-keys", "Move keys",
                          "Moves, copies or spreads out the keys of some layers, or of all."),
        keyRangeTable<MoveKeysParameters>()
            .add(&MoveKeysParameters::by, {.name = "by",
                                           .help = "How much later they come",
                                           .minimum = -longestClip,
                                           .maximum = longestClip,
                                           .unit = "s"})
            .add(&MoveKeysParameters::scale,
                 {.name = "scale",
                  .help = "Multiplies their distances from the start of the range",
                  .minimum = 0.01,
                  .maximum = 100})
            .add(&MoveKeysParameters::copy, {.name = "copy", .help = "Leave the keys, and move copies"}),
        changingClip(runMoveKeys)));
    registry.add(defineOperation(
        keyRangeOperation("remove-keys", "Delete keys", "Deletes keys of some layers, or of all."),
        keyRangeTable<KeyRange>(), changingClip(runRemoveKeys)));
    registry.add(defineOperation(
        keyRangeOperation("set-curve", "Set curve",
                          "Sets how keys of some layers, or of all, go on to the next ones."),
        keyRangeTable<SetCurveParameters>().add(
            &SetCurveParameters::curve,
            {.name = "curve",
             .help = "A jump, a straight line, a slow start and end, or a smooth curve through the keys",
             .choices = choicesOf(interpolationNames)}),
        changingClip(runSetCurve)));
}

} // namespace tuff
