#include "engine/document/layer_arranging.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/document/entities.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/pivot.hpp"
#include "engine/volume/transform.hpp"

#include <ranges>
#include <set>

namespace tuff {
namespace {

/// The map from the metres of one layer to those of another. None stands for the world.
AffineMap mapBetween(const Document& document, LayerId from, LayerId to) {
    return from == to ? AffineMap()
                      : layerToWorld(document, to).inverse().after(layerToWorld(document, from));
}

LayerId parentIdOf(const Document& document, LayerId id) {
    const Layer* parent = parentOf(document, id);
    return parent ? parent->id : LayerId::None;
}

/// A layer of the document, with the grid and the pose that keep it in place under another parent.
Result<Layer> rehomed(const Document& document, Layer layer, const AffineMap& toNewParent) {
    if (!layer.pivotPlaced() && !exactAxesOf(toNewParent.matrix)) {
        // Once the pose turns, the pivot is no longer taken from the voxels.
        carryPivot(layer, pivotInUse(document, layer.id));
    }
    if (moveInParent(layer, toNewParent) == Fit::Sheared) {
        return wouldShear(layer);
    }
    return layer;
}

Layer withoutAttached(Layer layer) {
    layer.attached.clear();
    return layer;
}

void renumber(Layer& layer, const std::map<LayerId, LayerId>& ids) {
    layer.id = ids.at(layer.id);
    if (auto* link = std::get_if<LinkContent>(&layer.content); link && ids.contains(link->source)) {
        link->source = ids.at(link->source);
    }
    for (Shared<Layer>& child : layer.children()) {
        Layer copy = *child;
        renumber(copy, ids);
        child = Shared(std::move(copy));
    }
}

/// Gives a linked copy what it shows as its own. The layers of a group get new ids. Returns the layer that
/// further copies can link to.
LayerId unlink(Document& document, LayerId link) {
    const Layer source = copyOfLayer(document, withoutAttached(*ownerOf(document, *document.find(link))));
    LayerId holder = link;
    document.changeLayer(link, [&](Layer& layer) { holder = takeContent(layer, source); });
    return holder;
}

/// The links from outside a layer to it or to anything in it, by their source.
std::map<LayerId, std::vector<LayerId>> linksInto(const Document& document, LayerId id) {
    std::set<LayerId> within;
    forEachLayer({Shared(withoutAttached(*document.find(id)))},
                 [&](const Layer& layer) { within.insert(layer.id); });
    std::map<LayerId, std::vector<LayerId>> links;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asLink() && !within.contains(layer.id) && within.contains(layer.asLink()->source)) {
            links[layer.asLink()->source].push_back(layer.id);
        }
    });
    return links;
}

/// The layer of voxels that some siblings merge into, without an id.
Result<Layer> mergedLayer(const Document& document, const GroupContent& parts, Warnings& warnings,
                          Progress& progress) {
    const Layer& lowest = *parts.children.back();
    std::vector<PlacedVolume> placed =
        placeLayers(document, parts, {.residual = layerToParent(lowest).inverse()});
    const bool wantsGrid = !lowest.pose.atRest() || entitiesOf(lowest) > 0;
    const bool keepsGrid = wantsGrid && std::ranges::none_of(placed, [](const PlacedVolume& one) {
                               return one.placement.residual.has_value();
                           });
    TUFF_TRY(flat, flatten(document, keepsGrid ? placed : placeLayers(document, parts), progress));
    std::ranges::copy(flat.warnings, std::back_inserter(warnings));

    Layer merged{.name = lowest.name, .content = VolumeContent{flat.volume}, .voxelSize = flat.voxelSize};
    const bool sameGrid = keepsGrid || (lowest.transform == GridTransform() && lowest.pose.atRest());
    if (const auto extras = lowest.attachments.find(minecraftAttachment);
        extras != lowest.attachments.end() && sameGrid && lowest.voxelSize == flat.voxelSize) {
        merged.attachments.insert(*extras);
    }
    warnOfLostEntities(entitiesIn(parts.children) - entitiesOf(merged), warnings);
    if (keepsGrid) {
        merged.voxelSize = lowest.voxelSize;
        merged.pivot = lowest.pivot;
        merged.pivotOnOrigin = lowest.pivotOnOrigin;
        merged = inGridOf(lowest, merged);
        setVoxelSizeInPlace(merged, flat.voxelSize);
    } else if (lowest.pivotPlaced()) {
        Placement lowestGrid = Placement().of(lowest);
        lowestGrid.voxelSize = ownerOf(document, lowest)->voxelSize;
        movePivot(merged, pivotNear(Placement{.voxelSize = flat.voxelSize}.toGrid(
                              lowestGrid.toWorld(Real3(lowest.pivot) / 2.0))));
    }
    return merged;
}

/// Copies of the layers among `parts` that merging them would lose, placed for the parent of the parts.
Result<std::vector<Layer>> leftOverFromMerging(Document& document, const GroupContent& parts) {
    const std::vector<PlacedVolume> placed = placeLayers(document, parts);
    std::vector<const Layer*> unmerged;
    forEachLayer(parts.children, [&](const Layer& layer) {
        if (layer.asVolume() ? std::ranges::count(placed, layer.id, &PlacedVolume::owner) == 0
                             : isHelper(layer)) {
            unmerged.push_back(&layer);
        }
    });
    const LayerId parent = parentIdOf(document, parts.children.front()->id);
    std::vector<Layer> copies;
    for (const Layer* layer : unmerged) {
        TUFF_TRY(moved,
                 rehomed(document, *layer, mapBetween(document, parentIdOf(document, layer->id), parent)));
        moved.children().clear();
        moved.visible = moved.visible && !moved.asVolume();
        copies.push_back(copyOfLayer(document, moved));
    }
    return copies;
}

} // namespace

const Layer* parentOf(const Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    return path.size() < 2 ? nullptr : path[path.size() - 2];
}

bool hasLinks(const Document& document, LayerId id) {
    return !linksTo(document, id).empty();
}

bool keepsBase(const Layer& layer) {
    bool found = false;
    forEachLayer({Shared(withoutAttached(layer))}, [&](const Layer& any) {
        found = found || std::ranges::any_of(any.attachments, [](const auto& named) {
                    return named.second.volume.has_value();
                });
    });
    return found;
}

Status checkUnlocked(const Layer& layer) {
    if (layer.locked) {
        return fail("\"{}\" is locked; unlock it first", layer.name);
    }
    for (const Shared<Layer>& child : layer.children()) {
        TUFF_CHECK(checkUnlocked(*child));
    }
    return {};
}

Status moveLayer(Document& document, LayerId id, LayerPosition position, LayerId other) {
    if (document.isWithin(other, id)) {
        return id == other && position != LayerPosition::Into
                   ? Status()
                   : fail("\"{}\" cannot go inside itself", document.find(id)->name);
    }
    const bool into = position == LayerPosition::Into;
    TUFF_TRY(layer, rehomed(document, *document.find(id),
                            mapBetween(document, parentIdOf(document, id),
                                       into ? other : parentIdOf(document, other))));
    const Shared moved(layer);
    document.changeSiblings(
        id, [](LayerList& siblings, std::ptrdiff_t index) { siblings.erase(siblings.begin() + index); });
    if (into) {
        document.changeLayer(other, [&](Layer& parent) {
            LayerList& children = parent.children();
            children.insert(children.begin(), moved);
        });
    } else {
        document.changeSiblings(other, [&](LayerList& siblings, std::ptrdiff_t index) {
            siblings.insert(siblings.begin() + index + (position == LayerPosition::Below ? 1 : 0), moved);
        });
    }
    return {};
}

Status ungroup(Document& document, LayerId id) {
    const Layer& group = *document.find(id);
    if (isHelper(group)) {
        return fail("\"{}\" is {}, not a group", group.name, helperKindOf(group));
    }
    const GroupContent& content = *group.asGroup();
    LayerList freed;
    for (int i = 0; i < std::ssize(content.children); ++i) {
        TUFF_TRY(child, rehomed(document, *content.children[i], layerToParent(group)));
        child.visible = child.visible && group.visible && (!content.flipbook || i == content.currentFrame);
        freed.emplace_back(std::move(child));
    }
    document.changeSiblings(id, [&](LayerList& siblings, std::ptrdiff_t index) {
        siblings.insert(siblings.erase(siblings.begin() + index), freed.begin(), freed.end());
    });
    return {};
}

Layer copyOfLayer(Document& document, const Layer& layer) {
    std::map<LayerId, LayerId> ids;
    forEachLayer({Shared(layer)}, [&](const Layer& inner) { ids[inner.id] = document.takeLayerId(); });
    Layer copy = layer;
    renumber(copy, ids);
    return copy;
}

bool makeIndependent(Document& document, LayerId id) {
    bool linked = document.find(id)->asLink() != nullptr;
    if (linked) {
        unlink(document, id);
    }
    // A group that was handed on may hold further links into the layer, hence the loop.
    for (auto links = linksInto(document, id); !links.empty(); links = linksInto(document, id)) {
        linked = true;
        for (const auto& [source, copies] : links) {
            const LayerId heir = unlink(document, copies.front());
            for (const LayerId copy : std::span(copies).subspan(1)) {
                document.changeLayer(copy, [&](Layer& layer) { layer.content = LinkContent{heir}; });
            }
        }
    }
    return linked;
}

Status turnGrid(Document& document, LayerId owner, const AxisMap& axes, const Progress& progress) {
    const GridTransform turn{axes};
    const VolumeContent content = *document.find(owner)->asVolume();
    TUFF_TRY(voxels, transformedWithBlocks(content.volume, turn, document.palette->blocks, progress));
    TUFF_TRY(selected, transformed(document.selection.cells(), turn, progress));
    TUFF_TRY(covered,
             transformedWithBlocks(document.covered.voxels, turn, document.palette->blocks, progress));
    document.selection = Selection::fromMarks(selected);
    document.covered.voxels = covered;
    document.changeLayer(owner, [&](Layer& layer) {
        layer.content = VolumeContent{voxels, content.bounds ? turn.box(*content.bounds) : content.bounds};
    });
    std::vector<LayerId> showing = linksTo(document, owner);
    showing.push_back(owner);
    for (const LayerId id : showing) {
        document.changeLayer(id, [&](Layer& layer) {
            layer.transform = layer.transform.after(turn.inverse());
            layer.pivot = axes(layer.pivot);
            moveAttached(layer, asAffine(axes));
        });
    }
    return {};
}

Result<LayerId> mergeLayers(Document& document, const std::vector<LayerId>& ids, Warnings& warnings,
                            Progress& progress) {
    GroupContent parts;
    std::vector<LayerId> attached;
    for (const LayerId id : ids) {
        TUFF_CHECK(checkEditable(document, id));
        const Layer& layer = *document.find(id);
        if (isHelper(layer)) {
            return fail("\"{}\" is {}, which has no voxels", layer.name, helperKindOf(layer));
        }
        TUFF_CHECK(checkUnlocked(*parts.children.emplace_back(withoutAttached(layer))));
        std::ranges::transform(layer.attached, std::back_inserter(attached), &Layer::id);
        if (keepsBase(layer)) {
            warnings.push_back(fmt::format("cut the link between \"{}\" and its source", layer.name));
        }
    }
    TUFF_TRY(layer, mergedLayer(document, parts, warnings, progress));
    const LayerId merged = layer.id = document.takeLayerId();
    TUFF_TRY(leftOver, leftOverFromMerging(document, parts));
    insertAbove(document, ids.front(), std::move(layer));
    for (Layer& kept : leftOver) {
        insertAbove(document, ids.front(), std::move(kept));
    }
    for (const LayerId child : std::views::reverse(attached)) {
        TUFF_CHECK(moveLayer(document, child, LayerPosition::Into, merged));
    }
    for (const LayerId id : ids) {
        removeLayer(document, id);
    }
    return merged;
}

} // namespace tuff
