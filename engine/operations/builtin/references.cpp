#include "engine/document/object_bounds.hpp"
#include "engine/document/reference.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/sprite/reference_picture.hpp"

#include <array>
#include <cmath>

namespace tuff {
namespace {

constexpr int tallestReference = 16'384;

struct AddReferenceParameters {
    enum class Plane { Front, Side, Top };

    Plane plane = Plane::Front;
    std::optional<int> height;
    double opacity = 0.5;
};

/// Lays a picture behind `subject`, or with nothing there, behind the room that a model of its size takes at
/// the origin. An upright one stands on the ground, and a level one lies on it.
GridTransform gridBehind(const WorldBox& subject, const Layer& layer, AddReferenceParameters::Plane plane,
                         glm::ivec2 size) {
    constexpr double gap = 2;
    // From the picture's right, up and front to the world, as the views from the front, right and top see it.
    constexpr std::array<AxisMap, 3> planes{{{}, {{2, 1, 0}, {1, 1, -1}}, {{0, 2, 1}, {1, 1, -1}}}};
    const AxisMap axes = planes[static_cast<int>(plane)];
    WorldBox seen;
    for (const Real3& corner :
         subject.empty() ? std::array{Real3(0), Real3(0)} : std::array{subject.min, subject.max}) {
        seen.include(glm::round(axes.inverse()(corner) / layer.voxelSize.metres()));
    }
    Real3 corner = glm::ceil(seen.centre() - Real3(size, 0) / 2.0);
    if (plane == AddReferenceParameters::Plane::Top) {
        corner.z = std::min(0.0, seen.min.z);
    } else {
        corner.y = 0;
        corner.z =
            std::min(seen.min.z - gap, std::floor(seen.centre().z - std::min(size.x, size.y) / 2.0 - gap));
    }
    return {axes, axes(glm::clamp(corner, 1.0 - coordinateLimit, coordinateLimit - 1.0))};
}

Status runAddReference(OperationContext& context, const AddReferenceParameters& given) {
    if (!context.input.pictures.contains(PictureRole::Main)) {
        return failUsage("there is no picture to add");
    }
    const Shared<PictureFile>& file = context.input.pictures.at(PictureRole::Main);
    const Image& image = file->picture.frames.front().image;
    const int height = given.height.value_or(defaultReferenceHeight(*file));
    const double width = std::max(1.0, std::round(1.0 * height * image.width / image.height));
    if (width >= coordinateLimit) {
        return fail("the picture would be wider than the world; give a lower <height>");
    }
    TUFF_TRY(png, madeOnceFrom<Bytes>(context.memory, file, [&](const PictureFile& source) {
                 return referenceImageOf(source, context.progress).and_then(encodePng);
             }));
    const Reference reference{png, {width, height}, given.opacity};

    Document& document = context.document;
    const std::string name = file->path.empty() ? "Reference" : cleanText(utf8Of(file->path.stem()));
    Layer layer{.id = document.takeLayerId(),
                .name = freeLayerName(document, name),
                .content = GroupContent(),
                .voxelSize = placementOf(document, context.layer).voxelSize,
                .pivot = {reference.size.x, 0, 0}};
    WorldBox subject = tightBoundsOf(placeObject(document, context.layer));
    if (const WorldBox scene = tightBoundsOf(placeVisibleLayers(document));
        subject.empty() && !scene.empty()) {
        // A new part is modelled on free ground, where the scene does not hide the picture.
        const double reach =
            (std::max(reference.size.x, reference.size.y) / 2.0 + 4) * layer.voxelSize.metres();
        subject.include({scene.max.x + 2 * reach, 0, scene.centre().z});
    }
    layer.transform = gridBehind(subject, layer, given.plane, reference.size);
    reference.attachTo(layer);
    context.label = "Add reference " + layer.name;
    context.warnings = file->picture.warnings;
    document.layers.emplace_back(std::move(layer));
    return {};
}

struct SetReferenceParameters {
    double opacity = 0;
};

Status runSetReference(OperationContext& context, const SetReferenceParameters& given) {
    const Layer& layer = *context.document.find(context.layer);
    std::optional<Reference> reference = Reference::of(layer);
    if (!reference) {
        return fail("\"{}\" is not a reference picture", layer.name);
    }
    reference->opacity = given.opacity;
    context.document.changeLayer(context.layer,
                                 [changed = *reference](Layer& own) { changed.attachTo(own); });
    return {};
}

} // namespace

void addReferenceOperations(OperationRegistry& registry) {
    Parameter opacity = shareParameter("opacity", "0 is invisible, and 1 hides what is behind it");
    registry.add(defineOperation(
        {"add-reference", "Add reference picture",
         "Adds a picture to model over, behind the active layer. It has no voxels, and is never exported.",
         Target::Document, false, OperationInput::Kind::Pictures},
        ParameterTable<AddReferenceParameters>()
            .add(&AddReferenceParameters::plane,
                 {.name = "plane",
                  .help = "The view that it is for. The side is the model seen from +X",
                  .choices = {"front", "side", "top"}})
            .add(&AddReferenceParameters::height,
                 voxelCount("height",
                            "If left out, pixel art has a voxel for each pixel, and a large picture 64",
                            tallestReference, 256))
            .add(&AddReferenceParameters::opacity, opacity),
        runAddReference));
    opacity.required = true;
    registry.add(defineOperation(
        {"set-reference", "Reference opacity", "Changes how strongly a reference picture shows.",
         Target::Layer},
        ParameterTable<SetReferenceParameters>().add(&SetReferenceParameters::opacity, opacity),
        runSetReference));
}

} // namespace tuff
