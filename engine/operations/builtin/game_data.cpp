#include "engine/core/text.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/posing.hpp"
#include "engine/operations/builtin/builtin.hpp"

#include <algorithm>
#include <cmath>

// Markers and extras, which mean nothing to Tuff and arrive in a game.

namespace tuff {
namespace {

struct AddMarkerParameters {
    std::string name = "Marker";
    std::optional<std::string> parent;
    std::optional<Real3> at;
    Real3 rotation{0};
};

Status runAddMarker(OperationContext& context, const AddMarkerParameters& given) {
    Document& document = context.document;
    TUFF_TRY(parentId, given.parent ? layerNamed(document, *given.parent) : LayerId::None);
    const Layer* parent = document.find(parentId);
    if (parent && parent->isFlipbook()) {
        return fail("\"{}\" is a flipbook, whose children are its frames; choose one of those as <parent>",
                    parent->name);
    }
    TUFF_CHECK(parent && parent->locked ? checkUnlocked(*parent) : Status());
    const Layer marker{
        .id = document.takeLayerId(),
        .name = freeLayerName(document, given.name.empty() ? "Marker" : cleanText(given.name)),
        .content = GroupContent(),
        .voxelSize = placementOf(document, parent ? parentId : context.layer).voxelSize,
        .attachments = {{std::string(markerAttachment), {}}},
        .pose = {given.at.value_or(parent ? Real3(pivotInUse(document, parentId)) / 2.0 : Real3(0)),
                 given.rotation},
        .pivotOnOrigin = true};
    context.layer = marker.id;
    context.label = "Add marker " + marker.name;
    if (parent) {
        document.changeLayer(parentId, [&](Layer& own) { own.children().emplace_back(marker); });
    } else {
        document.layers.emplace_back(marker);
    }
    return {};
}

struct ExtraParameters {
    enum class Type { Auto, Text };

    std::string name;
    std::string value;
    Type type = Type::Auto;
};

/// A code with zeros in front, such as "007", stays text. So does one that is too long for a game's numbers.
Value extraFrom(const std::string& text) {
    constexpr double largestWhole = 0x1p53;
    if (text == "true" || text == "false") {
        return text == "true";
    }
    const std::optional<double> real = parseNumber<double>(text);
    const bool isCode = text.size() > 1 && text[0] == '0' && text[1] != '.';
    if (!real || !std::isfinite(*real) || isCode) {
        return text;
    }
    if (text.find_first_of(".eE") != std::string::npos) {
        return *real;
    }
    return std::abs(*real) < largestWhole ? Value(static_cast<std::int64_t>(*real)) : Value(text);
}

Status runSetExtra(OperationContext& context, const ExtraParameters& given) {
    constexpr std::size_t longestName = 200;
    const std::string name = cleanText(given.name);
    if (name.empty() || name.size() > longestName) {
        return failUsage("<name> must have 1 to {} bytes", longestName);
    }
    if (std::ranges::count(reservedExtras, name) > 0) {
        return failUsage("exports use \"{}\" for data of their own; choose another <name>", name);
    }
    const std::string text = cleanText(given.value);
    Values extras = extrasOf(*context.document.find(context.layer));
    extras[name] = given.type == ExtraParameters::Type::Text ? Value(text) : extraFrom(text);
    context.label = "Set " + name;
    context.document.changeLayer(context.layer, [&](Layer& layer) { setExtras(layer, extras); });
    return {};
}

Status runRemoveExtra(OperationContext& context, const ExtraParameters& given) {
    const Layer& layer = *context.document.find(context.layer);
    Values extras = extrasOf(layer);
    if (extras.erase(cleanText(given.name)) == 0) {
        return fail("\"{}\" has no property \"{}\"", layer.name, cleanText(given.name));
    }
    context.label = "Remove " + cleanText(given.name);
    context.document.changeLayer(context.layer, [&](Layer& own) { setExtras(own, extras); });
    return {};
}

} // namespace

void addGameDataOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"add-marker", "Add marker",
         "Adds a named place for a game, such as a spawn point or a socket on a hand. It has no voxels, and "
         "faces its own +Z.",
         Target::Document},
        ParameterTable<AddMarkerParameters>()
            .add(&AddMarkerParameters::name, {.name = "name", .help = "The name of its node in an export"})
            .add(&AddMarkerParameters::parent,
                 {.name = "parent", .help = "The layer that it follows; none if left out"})
            .add(&AddMarkerParameters::at,
                 {.name = "at",
                  .help = "Its place in its parent's grid; the parent's pivot if left out",
                  .minimum = -farthestPosePosition,
                  .maximum = farthestPosePosition,
                  .unit = "voxels"})
            .add(&AddMarkerParameters::rotation, {.name = "rotation",
                                                  .help = "About X, Y and Z",
                                                  .minimum = -largestPoseAngle,
                                                  .maximum = largestPoseAngle,
                                                  .unit = "degrees"}),
        runAddMarker));

    ParameterTable<ExtraParameters> named;
    named.add(&ExtraParameters::name, required("name", "The property's name"));
    registry.add(defineOperation(
        {"set-property", "Set game property",
         "Gives a layer a property for a game, which arrives in an export as an extra of its node.",
         Target::Layer},
        ParameterTable(named)
            .add(&ExtraParameters::value, {.name = "value",
                                           .help = "A number, true, false, or any text",
                                           .required = true,
                                           .takesScalars = true})
            .add(&ExtraParameters::type,
                 {.name = "type",
                  .help = "With text, a value stays text even if it reads as a number, true or false",
                  .choices = {"auto", "text"},
                  .choiceLabels = {{"auto", "Automatic"}}}),
        runSetExtra));
    registry.add(defineOperation({"remove-property", "Remove game property",
                                  "Takes a property for a game from a layer.", Target::Layer},
                                 named, runRemoveExtra));
}

} // namespace tuff
