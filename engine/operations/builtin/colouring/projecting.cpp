#include "engine/document/layer_arranging.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/reference.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/sprite/picture_projection.hpp"
#include "engine/sprite/reference_picture.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"

#include <array>
#include <map>
#include <set>

namespace tuff {
namespace {

struct ProjectPictureParameters {
    enum class Side { Front, Back, Right, Left, Top, Bottom };

    std::optional<std::string> reference;
    Side side = Side::Front;
    bool stretch = true;
    bool through = false;
    double opacity = 1;
};

/// The volumes that the call's layers show. A layer that is no group does not stand for its children.
std::vector<PlacedVolume> volumesToProjectOn(const OperationContext& context) {
    std::vector<PlacedVolume> volumes;
    for (const LayerId id : context.layers) {
        const bool group = context.document.find(id)->asGroup() != nullptr;
        for (PlacedVolume& placed : placeObject(context.document, id)) {
            if (group || placed.layer == id) {
                placed.volume = cropped(placed.volume, context.clip);
                volumes.push_back(std::move(placed));
            }
        }
    }
    return volumes;
}

Result<Projector> projectorOfReference(OperationContext& context, const std::string& name) {
    const Document& document = context.document;
    TUFF_TRY(id, layerNamed(document, name));
    const std::optional<Reference> reference = Reference::of(*ownerOf(document, *document.find(id)));
    if (!reference) {
        return fail("\"{}\" is not a reference picture", document.find(id)->name);
    }
    TUFF_TRY(image, madeOnceFrom<Image>(context.memory, reference->png, [&](const Bytes& png) {
                 return decodeReference(png, context.progress);
             }));
    return Projector{image, gridToPixels(*image, glm::dvec2(0), reference->size)
                                .after(placementOf(document, id).toWorldMap().inverse())};
}

/// Fits the input's picture to the selected voxels, or else to all.
Result<Projector> projectorOfFile(OperationContext& context, const ProjectPictureParameters& given) {
    // From the world to the right, up and front of a picture, as the view from each side sees it.
    constexpr std::array<AxisMap, 6> sides{{{},
                                            {{0, 1, 2}, {-1, 1, -1}},
                                            {{2, 1, 0}, {-1, 1, 1}},
                                            {{2, 1, 0}, {1, 1, -1}},
                                            {{0, 2, 1}, {1, -1, 1}},
                                            {{0, 2, 1}, {1, 1, -1}}}};
    const AxisMap toSide = sides[static_cast<int>(given.side)];
    std::vector<PlacedVolume> subject = volumesToProjectOn(context);
    for (PlacedVolume& placed : subject) {
        if (const Selection& mask = context.document.selectionIn(placed.layer); !mask.empty()) {
            TUFF_TRY(selected, inside(placed.volume, mask, context.progress));
            placed.volume = selected;
        }
    }
    const WorldBox box = tightBoundsOf(subject);
    if (box.empty()) {
        return fail("there are no voxels to paint");
    }
    TUFF_TRY(image, madeOnceFrom<Image>(
                        context.memory, context.input.pictures.at(PictureRole::Main),
                        [&](const PictureFile& file) { return referenceImageOf(file, context.progress); }));
    const glm::dvec2 middle(toSide(box.centre()));
    glm::dvec2 size(glm::abs(toSide(box.max - box.min)));
    if (!given.stretch) {
        const glm::dvec2 pixels(image->width, image->height);
        size = pixels * std::max(size.x / pixels.x, size.y / pixels.y);
    }
    return Projector{image,
                     gridToPixels(*image, middle - size / 2.0, middle + size / 2.0).after(asAffine(toSide))};
}

bool takesProjection(const Document& document, const PlacedVolume& placed) {
    return checkEditable(document, placed.layer) && !document.find(placed.owner)->locked;
}

/// The linked copies that share voxels with another of the volumes, of which the picture reaches any.
std::set<LayerId> linksInTheWay(const OperationContext& context, const Projector& projector) {
    const std::vector<PlacedVolume> volumes = volumesToProjectOn(context);
    std::map<LayerId, int> appearances;
    std::set<LayerId> reached;
    for (const PlacedVolume& placed : volumes) {
        ++appearances[placed.owner];
        if (projector.reaches(placed) && takesProjection(context.document, placed)) {
            reached.insert(placed.owner);
        }
    }
    std::set<LayerId> links;
    for (const PlacedVolume& placed : volumes) {
        if (placed.layer != placed.owner && appearances[placed.owner] > 1 && reached.contains(placed.owner)) {
            links.insert(placed.layer);
        }
    }
    return links;
}

/// Each copy gets another part of the picture, so it needs voxels of its own.
Status unlinkForProjection(OperationContext& context, const Projector& projector) {
    std::size_t count = 0;
    // A linked group may hold further links, hence the loop.
    for (auto links = linksInTheWay(context, projector); !links.empty();
         links = linksInTheWay(context, projector)) {
        for (const LayerId link : links) {
            TUFF_CHECK(context.progress.status());
            count += makeIndependent(context.document, link) ? 1 : 0;
        }
    }
    if (count > 0) {
        context.warnings.push_back(fmt::format("gave {} linked {} own voxels", groupDigits(count),
                                               count == 1 ? "copy its" : "copies their"));
    }
    return {};
}

Status checkProjection(const OperationContext& context, const ProjectPictureParameters& given) {
    if (given.reference.has_value() == context.input.pictures.contains(PictureRole::Main)) {
        return failUsage("give either <reference> or <source>");
    }
    for (const LayerId id : context.layers) {
        TUFF_CHECK(checkEditable(context.document, id));
    }
    if (context.clip != Box::everything() && (context.layers.size() > 1 || !context.target())) {
        return fail("only one layer of voxels can be painted while the view is clipped");
    }
    return {};
}

Status runProjectPicture(OperationContext& context, const ProjectPictureParameters& given) {
    Document& document = context.document;
    context.layers = outermostOf(document, context.layers);
    TUFF_CHECK(checkProjection(context, given));
    TUFF_TRY(projector, given.reference ? projectorOfReference(context, *given.reference)
                                        : projectorOfFile(context, given));
    projector.opacity = given.opacity;
    projector.through = given.through;
    TUFF_CHECK(unlinkForProjection(context, projector));

    const std::vector<PlacedVolume> model = volumesToProjectOn(context);
    bool reached = false;
    for (const PlacedVolume& placed : model) {
        if (projector.reaches(placed) && takesProjection(document, placed)) {
            reached = true;
            TUFF_TRY(painted,
                     projector.paint(placed, document.selectionIn(placed.layer), model, context.progress));
            TUFF_TRY(all,
                     overlay(painted, document.find(placed.owner)->asVolume()->volume, context.progress));
            document.setVolume(placed.owner, all);
        }
    }
    if (context.layers.size() == 1) {
        // It may be the group that stands for the whole model, which is about to go.
        context.layers.clear();
    }
    return reached ? Status() : fail("the picture falls on no voxels that can be painted");
}

} // namespace

void addProjectingOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        takingLayersTogether(
            {"project-picture", "Project picture",
             "Paints voxels with a reference picture or a picture file, and keeps their materials.",
             Target::Voxels, true, OperationInput::Kind::Pictures}),
        ParameterTable<ProjectPictureParameters>()
            .add(&ProjectPictureParameters::reference,
                 {.name = "reference", .help = "The reference picture to project, exactly where it lies"})
            .add(&ProjectPictureParameters::side,
                 {.name = "side",
                  .help = "The side from which a file is projected. Right is +X",
                  .choices = {"front", "back", "right", "left", "top", "bottom"},
                  .showsWhen = unlessOn("reference")})
            .add(&ProjectPictureParameters::stretch, {.name = "stretch",
                                                      .help = "Stretch a file to the model's box. Otherwise "
                                                              "it keeps its shape, and its edges are cut off",
                                                      .showsWhen = unlessOn("reference")})
            .add(&ProjectPictureParameters::through,
                 {.name = "through",
                  .help = "Paint right through, and not only the voxels that are seen from there"})
            .add(&ProjectPictureParameters::opacity,
                 shareParameter("opacity", "How much of the old colours it covers")),
        runProjectPicture));
}

} // namespace tuff
