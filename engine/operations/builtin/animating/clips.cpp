#include "engine/animation/keying.hpp"
#include "engine/core/text.hpp"
#include "engine/operations/builtin/animating/clip_parameters.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

Result<std::string> newClipName(const Document& document, const std::string& typed) {
    std::string name = cleanText(typed);
    if (name.find_first_not_of(' ') == std::string::npos) {
        return failUsage("<name> must not be empty");
    }
    if (findClip(document, name)) {
        return fail("there already is a clip \"{}\"; choose another <name>", name);
    }
    return name;
}

struct AddClipParameters {
    std::optional<std::string> name;
    double length = 1;
    int rate = 30;
    Looping looping = Looping::Loop;
};

Status runAddClip(OperationContext& context, const AddClipParameters& given) {
    TUFF_TRY(name,
             newClipName(context.document, given.name.value_or(freeClipName(context.document, "clip"))));
    storeClip(context.document, {name, given.length, given.rate, given.looping});
    return {};
}

struct SetClipParameters : InClip {
    std::optional<std::string> name;
    std::optional<double> length;
    std::optional<int> rate;
    std::optional<Looping> looping;
    bool stretch = false;
};

Status runSetClip(OperationContext& context, Clip& clip, const SetClipParameters& given) {
    if (given.name && *given.name != clip.name) {
        TUFF_TRY(name, newClipName(context.document, *given.name));
        clip.name = name;
        context.label = "Rename clip";
    }
    const double length = given.length.value_or(clip.length);
    if (given.stretch) {
        clip = stretchedClip(std::move(clip), length);
    }
    clip.length = length;
    clip.frameRate = given.rate.value_or(clip.frameRate);
    clip.looping = given.looping.value_or(clip.looping);
    return {};
}

struct CopyClipParameters : InClip {
    std::optional<std::string> name;
};

Status runCopyClip(OperationContext& context, const CopyClipParameters& given) {
    TUFF_TRY(original, clipNamed(context.document, given.clip));
    TUFF_TRY(name, newClipName(context.document,
                               given.name.value_or(freeClipName(context.document, original->name))));
    Clip copy = *original;
    copy.name = name;
    storeClip(context.document, std::move(copy));
    return {};
}

Status runReverseClip(OperationContext& context, const InClip& given) {
    Document& document = context.document;
    TUFF_TRY(named, clipNamed(document, given.clip));
    // Once one clip has keys for a flipbook, the others need them too.
    const Document before = document;
    for (const Shared<Clip>& clip : clipsOf(before)) {
        const Clip keyed = withFlipbookKeys(before, *clip);
        storeClip(document, clip->name == named->name ? reversedClip(keyed) : keyed);
    }
    return {};
}

Status runRemoveClip(OperationContext& context, const InClip& given) {
    TUFF_TRY(named, clipNamed(context.document, given.clip));
    if (context.document.clips.empty()) {
        return fail("\"{}\" only plays the flipbooks; make them plain groups to stop them", named->name);
    }
    std::erase(context.document.clips, named);
    return {};
}

struct EventParameters : InClip {
    double time = 0;
    std::string name;
    std::optional<double> from;
};

Status runAddEvent(OperationContext& context, Clip& clip, const EventParameters& given) {
    const std::string name = cleanText(given.name);
    if (name.empty()) {
        return failUsage("<name> must not be empty");
    }
    std::erase_if(clip.events, [&](const ClipEvent& event) {
        const auto isAt = [&](double time) { return std::abs(event.time - time) < timeTolerance; };
        return event.name == name && (isAt(given.time) || isAt(given.from.value_or(given.time)));
    });
    clip.events.push_back({given.time, name});
    lengthenTo(context, clip, given.time);
    context.label = given.from ? "Move event" : context.label;
    return {};
}

struct RemoveEventParameters : InClip {
    std::optional<double> time;
    std::optional<std::string> name;
};

Status runRemoveEvent(OperationContext&, Clip& clip, const RemoveEventParameters& given) {
    if (!given.time && !given.name) {
        return failUsage("give <name>, <time> or both");
    }
    // A time is typed to the millisecond.
    const std::size_t removed = std::erase_if(clip.events, [&](const ClipEvent& event) {
        return event.name == given.name.value_or(event.name) &&
               std::abs(event.time - given.time.value_or(event.time)) < 1e-3;
    });
    return removed > 0 ? Status() : fail("\"{}\" has no such event", clip.name);
}

} // namespace

void addClipOperations(OperationRegistry& registry) {
    const Parameter name{.name = "name", .help = "The clip's new name"};
    Parameter length = timeParameter("length", "How long it lasts");
    length.minimum = shortestClip;
    const Parameter rate{.name = "rate",
                         .help = "Frames a second, which the timeline snaps to and exports sample at",
                         .minimum = 1,
                         .maximum = highestFrameRate,
                         .sliderMaximum = 60};
    const Parameter looping{.name = "looping",
                            .help = "Whether it repeats, stays at its end, or goes back and forth",
                            .choices = choicesOf(loopingNames),
                            .choiceLabels = {{"ping-pong", "Back and forth"}}};
    const auto inClip = ParameterTable<InClip>().add(&InClip::clip, clipParameter());

    registry.add(
        defineOperation({"add-clip", "Add clip", "Adds an animation that has no keys yet.", Target::Document},
                        ParameterTable<AddClipParameters>()
                            .add(&AddClipParameters::name, {.name = "name", .help = "Such as walk"})
                            .add(&AddClipParameters::length, length)
                            .add(&AddClipParameters::rate, rate)
                            .add(&AddClipParameters::looping, looping),
                        runAddClip));
    registry.add(
        defineOperation({"set-clip", "Clip properties",
                         "Changes a clip's name, length, frame rate or way of looping.", Target::Document},
                        ParameterTable<SetClipParameters>()
                            .add(&InClip::clip, clipParameter())
                            .add(&SetClipParameters::name, name)
                            .add(&SetClipParameters::length, length)
                            .add(&SetClipParameters::stretch,
                                 {.name = "stretch",
                                  .help = "Move the keys with the length, so that it plays slower or faster"})
                            .add(&SetClipParameters::rate, rate)
                            .add(&SetClipParameters::looping, looping),
                        changingClip(runSetClip)));
    registry.add(defineOperation({"copy-clip", "Copy clip", "Adds a copy of a clip.", Target::Document},
                                 ParameterTable<CopyClipParameters>()
                                     .add(&InClip::clip, clipParameter())
                                     .add(&CopyClipParameters::name, name),
                                 runCopyClip));
    registry.add(
        defineOperation({"reverse-clip", "Reverse clip", "Makes a clip play backwards.", Target::Document},
                        inClip, runReverseClip));
    registry.add(
        defineOperation({"remove-clip", "Delete clip", "Deletes a clip with its keys.", Target::Document},
                        inClip, runRemoveClip));
    registry.add(defineOperation(
        {"add-event", "Add event", "Names a moment of a clip, such as a footstep, for a game to act on.",
         Target::Document},
        ParameterTable<EventParameters>()
            .add(&InClip::clip, clipParameter())
            .add(&EventParameters::name, required("name", "The event's name"))
            .add(&EventParameters::time, timeParameter("time", "When it happens", true))
            .add(&EventParameters::from,
                 timeParameter("from_time", "Move the event of that name from this time")),
        changingClip(runAddEvent)));
    registry.add(
        defineOperation({"remove-event", "Delete event", "Deletes a clip's events of a name, or at a time.",
                         Target::Document},
                        ParameterTable<RemoveEventParameters>()
                            .add(&InClip::clip, clipParameter())
                            .add(&RemoveEventParameters::name, {.name = "name", .help = "The event's name"})
                            .add(&RemoveEventParameters::time, timeParameter("time", "When it happens")),
                        changingClip(runRemoveEvent)));
}

} // namespace tuff
