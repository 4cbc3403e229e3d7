#include "engine/animation/motions/generated_clips.hpp"
#include "engine/animation/motions/retargeting.hpp"
#include "engine/animation/motions/rig_clips.hpp"
#include "engine/core/text.hpp"
#include "engine/operations/builtin/animating/clip_parameters.hpp"

#include <algorithm>

namespace tuff {
namespace {

struct GenerateClipsParameters : MotionStyle {
    std::string clips = joinText({motionNames.begin(), motionNames.end()}, ",");
};

Status runGenerateClips(OperationContext& context, const GenerateClipsParameters& given) {
    TUFF_TRY(rig, rigFor(context.document, context.layerNamed ? context.layer : LayerId::None));
    const std::vector<std::string_view> wanted = splitText(given.clips, ", ");
    for (std::size_t i = 0; i < motionNames.size(); ++i) {
        TUFF_CHECK(context.progress.status());
        if (std::ranges::count(wanted, motionNames[i]) == 0) {
            continue;
        }
        if (const std::optional<Shared<Clip>> old = findClip(context.document, motionNames[i]);
            old && given.speed != 1 && movesLayersOutside(context.document, **old, rig)) {
            context.warnings.push_back(fmt::format(
                "\"{}\" also moves other layers, so it keeps its length and <speed> has no effect",
                motionNames[i]));
        }
        if (const double speed = generateClip(context.document, rig, static_cast<StockMotion>(i), given);
            speed > 0) {
            context.notes.push_back(fmt::format("{} covers {:.3g} m a second", motionNames[i], speed));
        }
    }
    return {};
}

struct CopyRigClipsParameters : InClip {
    std::optional<std::string> source;
};

/// The named rig, or else the only other one of the same template.
Result<CharacterRig> rigToCopyFrom(const Document& document, const std::optional<std::string>& name,
                                   RigTemplate kind, LayerId receiver) {
    std::vector<CharacterRig> rigs = rigsOf(document);
    if (name) {
        TUFF_TRY(layer, layerNamed(document, *name));
        const std::optional<CharacterRig> around = rigAround(document, layer);
        rigs = around ? std::vector{*around} : std::vector<CharacterRig>();
    }
    std::erase_if(rigs, [&](const CharacterRig& rig) { return rig.kind != kind || rig.root == receiver; });
    if (rigs.size() > 1) {
        return fail("there are {} rigs to copy from; name one with <source>", rigs.size());
    }
    const char* kindName = rigTemplateNames[static_cast<int>(kind)];
    if (rigs.empty() && name) {
        return fail("\"{}\" is no other rigged {} to copy from", *name, kindName);
    }
    if (rigs.empty()) {
        return fail("\"{}\" is the only rigged {}; rig or import a second one", document.find(receiver)->name,
                    kindName);
    }
    return rigs.front();
}

Status runCopyRigClips(OperationContext& context, const CopyRigClipsParameters& given) {
    Document& document = context.document;
    TUFF_TRY(receiver, rigFor(document, context.layerNamed ? context.layer : LayerId::None));
    TUFF_TRY(giver, rigToCopyFrom(document, given.source, receiver.kind, receiver.root));
    ClipList clips = document.clips;
    if (given.clip) {
        TUFF_TRY(named, clipNamed(document, given.clip));
        clips = {named};
    }
    const Anatomy from(document, giver);
    const Anatomy to(document, receiver);
    int copied = 0;
    for (const Shared<Clip>& clip : clips) {
        TUFF_CHECK(context.progress.status());
        if (Clip moved = retargetedClip(*clip, from, to); !moved.tracks.empty()) {
            storeRigClip(document, receiver, std::move(moved));
            ++copied;
        }
    }
    const std::string& source = document.find(giver.root)->name;
    if (copied == 0) {
        return fail("\"{}\" has no keys to copy", source);
    }
    context.notes.push_back(fmt::format("copied {} from \"{}\" to \"{}\"", countOf(copied, "clip"), source,
                                        document.find(receiver.root)->name));
    return {};
}

Parameter styleFactor(const char* name, const char* help, double least = 0) {
    return {.name = name, .help = help, .minimum = least, .maximum = 4, .sliderMaximum = 2};
}

} // namespace

void addMotionOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"generate-clips", "Generate clips",
         "Makes clips that fit a rig's proportions, as ordinary keys. They replace its keys in clips of "
         "those names.",
         Target::Document},
        ParameterTable<GenerateClipsParameters>()
            .add(&GenerateClipsParameters::clips,
                 {.name = "clips", .help = "Which to make", .choices = choicesOf(motionNames)})
            .add(&MotionStyle::speed, styleFactor("speed", "How fast they play", 0.25))
            .add(&MotionStyle::stride, styleFactor("stride", "How long the steps are"))
            .add(&MotionStyle::stepHeight, styleFactor("step_height", "How high the feet are lifted", 0.1))
            .add(&MotionStyle::bounce, styleFactor("bounce", "How much the body bobs, and how high it jumps"))
            .add(&MotionStyle::armSwing, styleFactor("arm_swing", "How far the arms swing"))
            .add(&MotionStyle::lean, styleFactor("lean", "How far it leans forwards"))
            .add(&MotionStyle::travel,
                 {.name = "travel", .help = "Walk and run forwards, and not on the spot"}),
        runGenerateClips));
    registry.add(defineOperation(
        {"copy-rig-clips", "Copy clips from another rig",
         "Makes a rig move as another of the same template does, fitted to its own proportions.",
         Target::Document},
        ParameterTable<CopyRigClipsParameters>()
            .add(&CopyRigClipsParameters::source,
                 {.name = "source",
                  .help =
                      "A layer of the rig that has the keys. It may be left out if there is only one other",
                  .placeholder = "The other rig"})
            .add(&InClip::clip,
                 {.name = "clip", .help = "The clip to copy; all if left out", .placeholder = "All"}),
        runCopyRigClips));
}

} // namespace tuff
