#include "engine/document/layer_arranging.hpp"

#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/pivot.hpp"
#include "engine/volume/transform.hpp"

#include <set>

namespace tuff {
namespace {

Placement parentPlacement(const Document& document, LayerId id) {
    const Layer* parent = parentOf(document, id);
    return placementOf(document, parent ? parent->id : LayerId::None);
}

/// The layer with the transform that keeps it in place when its parent's grid changes.
Layer rehomed(Layer layer, const Placement& from, const Placement& to) {
    const Placement world = from.of(layer);
    const AxisMap back = to.axes.inverse();
    const Real3 offset =
        Real3(back(world.origin - to.origin)) / static_cast<double>(layer.voxelSize.micrometres);
    layer.transform = {back.after(world.axes), glm::clamp(glm::round(offset), -1e9, 1e9)};
    return layer;
}

void renumber(Layer& layer, const std::map<LayerId, LayerId>& ids) {
    layer.id = ids.at(layer.id);
    if (auto* link = std::get_if<LinkContent>(&layer.content); link && ids.contains(link->source)) {
        link->source = ids.at(link->source);
    } else if (auto* group = std::get_if<GroupContent>(&layer.content)) {
        for (Shared<Layer>& child : group->children) {
            Layer copy = *child;
            renumber(copy, ids);
            child = Shared(std::move(copy));
        }
    }
}

/// Gives a linked copy what it shows as its own. The layers of a group get new ids.
void unlink(Document& document, LayerId link) {
    const Layer source = copyOfLayer(document, Layer(*ownerOf(document, *document.find(link))));
    document.changeLayer(link, [&](Layer& layer) { takeContent(layer, source); });
}

/// The links from outside a layer to it or to anything in it, by their source.
std::map<LayerId, std::vector<LayerId>> linksInto(const Document& document, LayerId id) {
    std::set<LayerId> within;
    forEachLayer({Shared(*document.find(id))}, [&](const Layer& layer) { within.insert(layer.id); });
    std::map<LayerId, std::vector<LayerId>> links;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asLink() && !within.contains(layer.id) && within.contains(layer.asLink()->source)) {
            links[layer.asLink()->source].push_back(layer.id);
        }
    });
    return links;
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
    return std::ranges::any_of(layer.attachments,
                               [](const auto& named) { return named.second.volume.has_value(); }) ||
           (layer.asGroup() && std::ranges::any_of(layer.asGroup()->children, [](const Shared<Layer>& child) {
                return keepsBase(*child);
            }));
}

Status checkUnlocked(const Layer& layer) {
    if (layer.locked) {
        return fail("\"{}\" is locked; unlock it first", layer.name);
    }
    for (const Shared<Layer>& child : layer.asGroup() ? layer.asGroup()->children : LayerList()) {
        TUFF_CHECK(checkUnlocked(*child));
    }
    return {};
}

Status moveLayer(Document& document, LayerId id, LayerPosition position, LayerId other) {
    if (std::ranges::count(document.pathTo(other), id, &Layer::id) > 0) {
        return id == other ? Status() : fail("a group cannot go inside itself");
    }
    const bool into = position == LayerPosition::Into;
    if (into && !document.find(other)->asGroup()) {
        return fail("\"{}\" is not a group", document.find(other)->name);
    }
    const Shared moved(rehomed(*document.find(id), parentPlacement(document, id),
                               into ? placementOf(document, other) : parentPlacement(document, other)));
    document.changeSiblings(
        id, [](LayerList& siblings, std::ptrdiff_t index) { siblings.erase(siblings.begin() + index); });
    if (into) {
        document.changeLayer(other, [&](Layer& group) {
            LayerList& children = std::get<GroupContent>(group.content).children;
            children.insert(children.begin(), moved);
        });
    } else {
        document.changeSiblings(other, [&](LayerList& siblings, std::ptrdiff_t index) {
            siblings.insert(siblings.begin() + index + (position == LayerPosition::Below ? 1 : 0), moved);
        });
    }
    return {};
}

void ungroup(Document& document, LayerId id) {
    document.changeSiblings(id, [](LayerList& siblings, std::ptrdiff_t index) {
        const Shared<Layer> group = siblings[index];
        siblings.erase(siblings.begin() + index);
        const GroupContent& content = *group->asGroup();
        for (int i = 0; i < std::ssize(content.children); ++i) {
            Layer child = rehomed(*content.children[i], Placement().of(*group), {});
            child.visible =
                child.visible && group->visible && (!content.flipbook || i == content.currentFrame);
            siblings.emplace(siblings.begin() + index + i, std::move(child));
        }
    });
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
            const LayerId heir = copies.front();
            unlink(document, heir);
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
    TUFF_TRY(voxels, transformed(content.volume, turn, progress));
    TUFF_TRY(selected, transformed(document.selection.cells(), turn, progress));
    TUFF_TRY(covered, transformed(document.covered.voxels, turn, progress));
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
        });
    }
    return {};
}

Result<LayerId> mergeLayers(Document& document, const std::vector<LayerId>& ids, Warnings& warnings,
                            Progress& progress) {
    GroupContent parts;
    for (const LayerId id : ids) {
        TUFF_CHECK(checkEditable(document, id));
        TUFF_CHECK(checkUnlocked(*document.find(id)));
        parts.children.emplace_back(*document.find(id));
        if (keepsBase(*parts.children.back())) {
            warnings.push_back(
                fmt::format("cut the link between \"{}\" and its source", parts.children.back()->name));
        }
    }
    const std::vector<PlacedVolume> placed = placeLayers(document, parts);
    TUFF_TRY(flat, flatten(document, placed, progress));
    std::ranges::copy(flat.warnings, std::back_inserter(warnings));

    const Layer& lowest = *parts.children.back();
    Placement lowestGrid = Placement().of(lowest);
    lowestGrid.voxelSize = ownerOf(document, lowest)->voxelSize;
    const LayerId merged = document.takeLayerId();
    insertAbove(document, ids.front(),
                {.id = merged,
                 .name = lowest.name,
                 .content = VolumeContent{flat.volume},
                 .voxelSize = flat.voxelSize,
                 .pivot = lowest.pivot == Int3(0) ? lowest.pivot
                                                  : pivotNear(Placement{.voxelSize = flat.voxelSize}.toGrid(
                                                        lowestGrid.toWorld(Real3(lowest.pivot) / 2.0)))});
    forEachLayer(parts.children, [&](const Layer& layer) {
        if (layer.asVolume() && std::ranges::count(placed, layer.id, &PlacedVolume::owner) == 0) {
            Layer hidden = rehomed(copyOfLayer(document, layer), parentPlacement(document, layer.id),
                                   parentPlacement(document, merged));
            hidden.visible = false;
            insertAbove(document, ids.front(), std::move(hidden));
        }
    });
    for (const LayerId id : ids) {
        removeLayer(document, id);
    }
    return merged;
}

} // namespace tuff
