#include "engine/animation/motions/generated_clips.hpp"
#include "engine/animation/rigging/auto_rig.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/builtin/inheritance.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tuff {
namespace {

/// 0 is "auto", and the values of another enum follow.
enum class OrGuessed : int { Auto };

template <class Enum>
std::optional<Enum> unlessGuessed(OrGuessed choice) {
    return choice == OrGuessed::Auto ? std::nullopt
                                     : std::optional(static_cast<Enum>(static_cast<int>(choice) - 1));
}

std::vector<std::string> autoAnd(std::span<const char* const> names) {
    std::vector<std::string> choices{"auto"};
    choices.insert(choices.end(), names.begin(), names.end());
    return choices;
}

struct AutoRigParameters {
    OrGuessed kind = OrGuessed::Auto;
    OrGuessed facing = OrGuessed::Auto;
    std::optional<std::string> joints;
    bool keepInsides = false;
    bool clips = true;
};

Status runAutoRig(OperationContext& context, const AutoRigParameters& given) {
    TUFF_TRY(joints, parseJoints(given.joints.value_or("")));
    const RigRequest request{context.layerNamed ? context.layers : std::vector<LayerId>(),
                             unlessGuessed<RigTemplate>(given.kind), unlessGuessed<Facing>(given.facing),
                             joints, given.keepInsides};
    const Document before = context.document;
    TUFF_TRY(rigged, autoRig(context.document, request, context.progress));
    inheritGameData(before, context.document, rigged.rig.root);
    for (std::size_t motion = 0; given.clips && motion < motionNames.size(); ++motion) {
        generateClip(context.document, rigged.rig, static_cast<StockMotion>(motion));
    }
    context.layer = rigged.rig.root;
    context.layers = {rigged.rig.root};
    context.notes = rigged.notes;
    return {};
}

} // namespace

void addRiggingOperations(OperationRegistry& registry) {
    registry.add(takingLayersTogether(defineOperation(
        {.name = "auto-rig",
         .title = "Auto-rig",
         .help = "Cuts a character into parts with joints, or matches the layers that it is in, and gives it "
                 "clips such as a walk. Given no layer, it takes all that show.",
         .target = Target::Document},
        ParameterTable<AutoRigParameters>()
            .add(&AutoRigParameters::kind, {.name = "template",
                                            .help = "Whether it has two legs or four",
                                            .choices = autoAnd(rigTemplateNames)})
            .add(&AutoRigParameters::facing,
                 {.name = "facing",
                  .help = "The way that it looks",
                  .choices = autoAnd(facingNames),
                  .choiceLabels = {{"+z", "+Z (front)"}, {"+x", "+X"}, {"-z", "-Z (back)"}, {"-x", "-X"}}})
            .add(&AutoRigParameters::joints,
                 {.name = "joints",
                  .help = "Joints to use in place of the proposed ones, in the world's "
                          "voxels, as in \"Head=0,14,0 LeftHand=5,8,0.5\"",
                  .inForms = false})
            .add(&AutoRigParameters::keepInsides,
                 {.name = "keep_insides", .help = "Cut faces keep the colours that the inside had"})
            .add(&AutoRigParameters::clips, {.name = "clips",
                                             .help = "Add idle, walk, run, jump, attack, hit and die",
                                             .label = "Add clips"}),
        runAutoRig)));
}

} // namespace tuff
