#include "engine/core/oklab.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/combine.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <set>
#include <unordered_map>

namespace tuff {
namespace {

struct AdjustParameters {
    double hue = 0;
    double saturation = 0;
    double brightness = 0;
    double contrast = 0;

    Rgb operator()(Rgb colour) const {
        const Real3 lab = toOklab(colour);
        const double cosine = std::cos(glm::radians(hue)) * (1 + saturation);
        const double sine = std::sin(glm::radians(hue)) * (1 + saturation);
        const Real3 adjusted((lab.x - 0.6) * (1 + contrast) + 0.6, lab.y * cosine - lab.z * sine,
                             lab.y * sine + lab.z * cosine);
        return fromOklab(glm::mix(adjusted, Real3(brightness > 0 ? 1 : 0, 0, 0), std::abs(brightness)));
    }
};

/// The layers whose voxels show through one, in any frame, and are not locked.
void listOwners(const std::map<LayerId, const Layer*>& index, const Layer& layer, std::set<LayerId>& owners) {
    const Layer& owner = *ownerOf(index, layer);
    if (!layer.visible || layer.locked) {
        return;
    }
    for (const Shared<Layer>& child : layer.attached) {
        listOwners(index, *child, owners);
    }
    if (owner.locked) {
        return;
    }
    if (owner.asVolume()) {
        owners.insert(owner.id);
    }
    for (const Shared<Layer>& child : owner.asGroup() ? owner.asGroup()->children : LayerList()) {
        listOwners(index, *child, owners);
    }
}

/// Passes the selected voxels, or all of a layer or a group, through a function.
Status changeEachVoxel(OperationContext& context, const std::function<Voxel(Voxel)>& function) {
    std::unordered_map<std::uint32_t, Voxel> known;
    const auto change = [&](Voxel voxel) {
        Voxel& result = known[voxel.bits()];
        return result.solid() ? result : result = function(voxel);
    };
    if (!targetsGroup(context)) {
        TUFF_TRY(operand, Operand::of(context));
        TUFF_TRY(voxels, mapVoxels(operand.target.content.volume, change, context.progress));
        return operand.replace(context, voxels);
    }
    TUFF_CHECK(checkEditable(context.document, context.layer));
    const Document before = context.document;
    std::set<LayerId> owners;
    listOwners(before.index(), *before.find(context.layer), owners);
    for (const LayerId owner : owners) {
        TUFF_TRY(voxels, mapVoxels(before.find(owner)->asVolume()->volume, change, context.progress));
        context.document.setVolume(owner, voxels);
    }
    return {};
}

Status runAdjustColours(OperationContext& context, const AdjustParameters& adjust) {
    return changeEachVoxel(context,
                           [&](Voxel voxel) { return Voxel(voxel.material(), adjust(voxel.colour())); });
}

struct SetMaterialParameters {
    int material = 1;
    std::optional<int> onlyMaterial;
    std::optional<Rgb> onlyColour;
    double tolerance = 0;

    bool matches(Voxel voxel) const {
        return onlyMaterial.value_or(voxel.material()) == voxel.material() &&
               (!onlyColour || glm::distance(toOklab(voxel.colour()), toOklab(*onlyColour)) <= tolerance);
    }
};

Status runSetMaterial(OperationContext& context, const SetMaterialParameters& given) {
    return changeEachVoxel(context, [&](Voxel voxel) {
        return given.matches(voxel) ? Voxel(static_cast<MaterialId>(given.material), voxel.colour()) : voxel;
    });
}

Parameter change(const char* name, const char* help) {
    return {.name = name, .help = help, .minimum = -1, .maximum = 1};
}

} // namespace

void addAdjustingOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"adjust-colours", "Adjust colours",
         "Changes the colours of voxels, but not the palette. It works in Oklab, so turning the hue keeps "
         "the lightness.",
         Target::Voxels, true},
        ParameterTable<AdjustParameters>()
            .add(&AdjustParameters::hue, {.name = "hue",
                                          .help = "How far to turn the hue",
                                          .minimum = -360,
                                          .maximum = 360,
                                          .sliderMinimum = -180,
                                          .sliderMaximum = 180,
                                          .unit = "degrees"})
            .add(&AdjustParameters::saturation, change("saturation", "-1 gives grey, and 1 doubles it"))
            .add(&AdjustParameters::brightness, change("brightness", "-1 gives black, and 1 white"))
            .add(&AdjustParameters::contrast,
                 change("contrast", "-1 gives one lightness, and 1 doubles the differences")),
        runAdjustColours));
    registry.add(defineOperation(
        {"set-material", "Set material",
         "Gives voxels the material of a palette entry, such as its metal, glow or glass. They keep their "
         "colours.",
         Target::Voxels, true},
        ParameterTable<SetMaterialParameters>()
            .add(&SetMaterialParameters::material, {.name = "material",
                                                    .help = "The palette entry's number",
                                                    .minimum = 1,
                                                    .maximum = 255,
                                                    .required = true})
            .add(&SetMaterialParameters::onlyMaterial,
                 {.name = "only_material",
                  .help = "Change only voxels that have this material now",
                  .minimum = 1,
                  .maximum = 255,
                  .placeholder = "Any"})
            .add(&SetMaterialParameters::onlyColour,
                 {.name = "only_colour", .help = "Change only voxels of this colour", .placeholder = "Any"})
            .add(&SetMaterialParameters::tolerance,
                 shownWhen(whileOn("only_colour"),
                           shareParameter("tolerance", "How different a colour may look and still match"))),
        runSetMaterial));
}

} // namespace tuff
