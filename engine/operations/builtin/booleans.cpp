#include "engine/core/text.hpp"
#include "engine/document/entities.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/marker.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/inheritance.hpp"
#include "engine/volume/combine.hpp"

#include <glm/geometric.hpp>

#include <set>

namespace tuff {
namespace {

enum class BooleanMode { Union, Subtract, Intersect };

struct BooleanParameters {
    std::optional<std::string> with;
    BooleanMode mode = BooleanMode::Union;
    bool keep = false;
};

/// Where a grid lies once another is taken for the world's, with voxels of `size`. `toCells` takes the
/// world's metres to that one's cells.
Placement placementInGrid(const Placement& placement, const AffineMap& toCells, Length size) {
    const AffineMap all = toCells.after(placement.toWorldMap());
    const Real3 origin = all.offset * static_cast<double>(size.micrometres);
    // Finer voxels count as scaled ones, since `flatten` keeps the thin parts of those.
    Placement inGrid{nearestAxisMap(all.matrix), glm::clamp(glm::round(origin), -1e17, 1e17),
                     std::max(placement.voxelSize, size)};
    const glm::dmat3 rest =
        all.matrix * asAffine(inGrid.axes.inverse()).matrix * (size.metres() / inGrid.voxelSize.metres());
    const glm::dmat3 departure = rest - glm::dmat3(1);
    if (glm::length(departure[0]) + glm::length(departure[1]) + glm::length(departure[2]) > 1e-9) {
        inGrid.residual = AffineMap{rest, (origin - Real3(inGrid.origin)) / 1e6};
    }
    return inGrid;
}

/// What a layer itself shows in the world, even if it is hidden. Its children are other objects.
std::vector<PlacedVolume> placeWithoutChildren(const Document& document, LayerId id) {
    Layer alone = *document.find(id);
    alone.visible = true;
    alone.attached.clear();
    const Layer* parent = parentOf(document, id);
    return placeLayers(document, {{Shared(std::move(alone))}},
                       placementOf(document, parent ? parent->id : LayerId::None));
}

/// The other layers' voxels, and what they do to one volume of the layer that stays.
class BooleanOperands {
public:
    BooleanOperands(const OperationContext& context, const std::vector<LayerId>& others, BooleanMode mode)
        : document_(context.document), progress_(context.progress), mode_(mode) {
        bool passed = false;
        forEachLayer(document_.layers, [&](const Layer& layer) {
            passed = passed || layer.id == context.layer;
            if (std::ranges::count(others, layer.id) > 0) {
                std::ranges::copy(placeWithoutChildren(document_, layer.id),
                                  std::back_inserter(passed ? below_ : above_));
            }
        });
    }

    /// In a union, a volume that is not the `receiver` only makes room for what covered it.
    Result<Volume> combine(const Volume& own, const AffineMap& toCells, Length size, bool receiver) {
        TUFF_TRY(above, inGrid(above_, toCells, size));
        TUFF_TRY(below, inGrid(below_, toCells, size));
        if (mode_ == BooleanMode::Union && receiver) {
            TUFF_TRY(lower, overlay(own, below, progress_));
            return overlay(above, lower, progress_);
        }
        TUFF_TRY(all, overlay(above, mode_ == BooleanMode::Union ? Volume() : below, progress_));
        TUFF_TRY(cells, occupancyOf(all, progress_));
        TUFF_TRY(shared, inside(own, cells, progress_));
        overlapped = overlapped || !shared.empty();
        return mode_ == BooleanMode::Intersect ? shared : outside(own, cells, progress_);
    }

    bool resampled = false;
    bool overlapped = false;

private:
    Result<Volume> inGrid(std::vector<PlacedVolume> volumes, const AffineMap& toCells, Length size) {
        for (PlacedVolume& placed : volumes) {
            const Placement& own = placed.placement = placementInGrid(placed.placement, toCells, size);
            resampled = resampled || own.residual || own.voxelSize != size ||
                        own.origin % size.micrometres != Long3(0);
        }
        TUFF_TRY(flat, flatten(document_, std::move(volumes), progress_, size));
        return flat.volume;
    }

    Document document_;
    Progress& progress_;
    BooleanMode mode_;
    /// Where voxels of a union overlap, those that are higher in the list stay, as they showed before.
    std::vector<PlacedVolume> above_;
    std::vector<PlacedVolume> below_;
};

Status combineWithLayer(OperationContext& context, BooleanOperands& operands) {
    TUFF_TRY(target, editTarget(context.document, context.layer));
    const Placement grid = placementOf(context.document, context.layer);
    TUFF_TRY(volume,
             operands.combine(target.content.volume, grid.toWorldMap().inverse(), grid.voxelSize, true));
    context.document.changeLayer(target.owner, [&](Layer& layer) {
        const std::optional<Box> bounds = target.content.bounds;
        layer.content = VolumeContent{volume, bounds ? bounds->joined(volume.bounds()) : bounds};
    });
    return {};
}

/// The parts that take in a union: the lowest, and if all are in frames, the lowest of each frame.
std::set<const GroupPart*> receiversOf(const std::vector<GroupPart>& parts) {
    std::map<LayerId, const GroupPart*> lowest;
    for (const GroupPart& part : parts) {
        if (part.shown) {
            lowest[part.frame] = &part;
        }
    }
    std::set<const GroupPart*> receivers;
    for (const auto& [frame, part] : lowest) {
        if (frame == LayerId::None || !lowest.contains(LayerId::None)) {
            receivers.insert(part);
        }
    }
    return receivers;
}

Status combineWithGroup(OperationContext& context, BooleanOperands& operands,
                        const std::vector<LayerId>& others) {
    const auto isOther = [&](const Layer* layer) { return std::ranges::count(others, layer->id) > 0; };
    const Placement grid = placementOf(context.document, context.layer);
    const std::string name = context.document.find(context.layer)->name;
    return editGroup(context, [&](std::vector<GroupPart>& parts) -> Status {
        // A layer that is kept may lie in the group, and must not cut itself.
        for (GroupPart& part : parts) {
            part.shown = part.shown && std::ranges::none_of(context.document.pathTo(part.layer), isOther);
        }
        const std::set<const GroupPart*> receivers = receiversOf(parts);
        if (receivers.empty()) {
            return fail("\"{}\" shows no layer of voxels", name);
        }
        for (GroupPart& part : parts) {
            if (part.shown) {
                const Length size =
                    std::max(smallestVoxelSize, Length::fromMetres(grid.voxelSize.metres() *
                                                                   glm::length(part.toGroup.matrix[0])));
                TUFF_TRY(volume,
                         operands.combine(part.volume, grid.toWorldMap().after(part.toGroup).inverse(), size,
                                          receivers.contains(&part)));
                part.volume = volume;
            }
        }
        return {};
    });
}

/// Lists the layers inside a group that give it no voxels: hidden ones, other frames, pictures and markers.
void listUnusedLayers(const Layer& layer, std::vector<std::pair<LayerId, bool>>& unused) {
    for (const Shared<Layer>& child : layer.children()) {
        const bool shown = child->visible && (!layer.isFlipbook() || &child - layer.children().data() ==
                                                                         layer.asGroup()->currentFrame);
        if (!shown || isHelper(*child)) {
            unused.emplace_back(child->id, shown);
        } else {
            listUnusedLayers(*child, unused);
        }
    }
}

/// Removes a layer. What it holds besides the voxels that were used stays where it is in the world.
Status useUpLayer(Document& document, LayerId id) {
    const Layer layer = *document.find(id);
    Layer alone = layer;
    alone.attached.clear();
    TUFF_CHECK(checkUnlocked(alone));
    std::vector<std::pair<LayerId, bool>> kept;
    listUnusedLayers(alone, kept);
    for (const Shared<Layer>& child : layer.attached) {
        kept.emplace_back(child->id, child->visible);
    }
    for (const auto& [child, shown] : kept) {
        TUFF_CHECK(moveLayer(document, child, LayerPosition::Above, id));
        document.changeLayer(child,
                             [visible = shown && layer.visible](Layer& moved) { moved.visible = visible; });
    }
    removeLayer(document, id);
    return {};
}

Status checkBooleanOperand(const Document& document, LayerId stays, const Layer& other) {
    if (other.id == stays) {
        return fail("\"{}\" cannot be combined with itself; name another layer in <with>", other.name);
    }
    if (other.asGroup() && std::ranges::count(document.pathTo(stays), &other) > 0) {
        return fail("\"{}\" is inside \"{}\", which would be used up", document.find(stays)->name,
                    other.name);
    }
    if (boundsOf(document, other.id).empty()) {
        return fail("\"{}\" has no voxels to combine with", other.name);
    }
    return {};
}

Status runBooleanWith(OperationContext& context, const std::vector<LayerId>& others,
                      const BooleanParameters& given) {
    Document& document = context.document;
    TUFF_CHECK(checkEditable(document, context.layer));
    std::vector<std::string> names;
    for (const LayerId id : others) {
        TUFF_CHECK(checkBooleanOperand(document, context.layer, *document.find(id)));
        names.push_back(fmt::format("\"{}\"", document.find(id)->name));
    }
    const std::string named = names.size() == 1 ? names.front() : countOf(names.size(), "layer");
    BooleanOperands operands(context, others, given.mode);
    const Document before = document;
    // This comes first, so that a linked copy which is used up is no reason to unlink.
    for (const LayerId id : others) {
        TUFF_CHECK(given.keep || !document.find(id) ? Status() : useUpLayer(document, id));
    }
    if (given.mode == BooleanMode::Union) {
        inheritGameData(before, document, context.layer);
        const std::uint64_t entities = entitiesIn(before.layers);
        warnOfLostEntities(entities - std::min(entities, entitiesIn(document.layers)), context.warnings);
    }
    const Layer layer = *document.find(context.layer);
    if (makeIndependent(document, context.layer)) {
        context.warnings.push_back(unlinkedWarning(layer));
    }
    TUFF_CHECK(targetsGroup(context) ? combineWithGroup(context, operands, others)
                                     : combineWithLayer(context, operands));
    if (operands.resampled) {
        context.warnings.push_back(fmt::format("resampled {} into the grid of \"{}\"", named, layer.name));
    }
    if (given.mode != BooleanMode::Union && !operands.overlapped) {
        context.warnings.push_back(fmt::format("\"{}\" did not overlap {}", layer.name, named));
    }
    return {};
}

/// Whole layers are combined, so the selection and clipping play no part.
Status runBoolean(OperationContext& context, const BooleanParameters& given) {
    const Document before = context.document;
    std::vector<LayerId> others(context.layers.begin() + 1, context.layers.end());
    if (given.with && !others.empty()) {
        return failUsage(
            "<with> goes with one layer; of several, the first stays and the others are used up");
    }
    if (given.with) {
        TUFF_TRY(other, layerNamed(before, *given.with));
        others = {other};
    } else if (others.empty()) {
        return failUsage("there is no second layer; name one in <with>");
    }
    context.label = std::array{"Union", "Subtract", "Intersect"}[static_cast<int>(given.mode)];
    context.layers = {context.layer};
    context.clip = Box::everything();
    context.document.selection = {};
    TUFF_CHECK(runBooleanWith(context, others, given));
    context.document.selection = before.selection;
    context.document.covered = {};
    return {};
}

} // namespace

void addBooleanOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        takingLayersTogether({"boolean", "Boolean",
                              "Joins another layer to a layer, cuts it out, or keeps what both have, as they "
                              "lie in the world. The other layer is used up. Of several layers, the first "
                              "stays and the others are used up.",
                              Target::Layer}),
        ParameterTable<BooleanParameters>()
            .add(&BooleanParameters::with, {.name = "with", .help = "The other layer or group"})
            .add(&BooleanParameters::mode, {.name = "mode",
                                            .help = "Join them, cut the other out, or keep what both have",
                                            .choices = {"union", "subtract", "intersect"}})
            .add(&BooleanParameters::keep,
                 {.name = "keep", .help = "Leave the other layer in place, to use it again"}),
        runBoolean));
}

} // namespace tuff
