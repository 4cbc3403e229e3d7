#include "engine/animation/rigging/character.hpp"

#include "engine/animation/rigging/part_names.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/object_bounds.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <ranges>

namespace tuff {
namespace {

std::vector<LayerId> layersWithVoxels(const Document& document, const LayerList& layers) {
    std::vector<LayerId> ids;
    for (const Shared<Layer>& layer : layers) {
        const auto holdsVoxels = [](const PlacedVolume& placed) { return !placed.volume.empty(); };
        if (layer->visible && std::ranges::any_of(placeObject(document, layer->id), holdsVoxels)) {
            ids.push_back(layer->id);
        }
    }
    return ids;
}

bool holdsBodyParts(const Layer& group) {
    bool found = false;
    forEachLayer(group.children(),
                 [&](const Layer& layer) { found = found || PartName::of(layer.name).ofBody(); });
    return found;
}

void collectParts(const Document& document, LayerId id, std::vector<LayerId>& parts) {
    const Layer& layer = *document.find(id);
    const bool named = PartName::of(layer.name).kind != PartName::Kind::Unknown;
    if (layer.isFlipbook() || (layer.asGroup() && named && !holdsBodyParts(layer))) {
        parts.push_back(id);
        return;
    }
    if (!layer.asGroup() && !boundsOf(document, id).empty()) {
        parts.push_back(id);
    }
    for (const LayerId child : layersWithVoxels(document, layer.children())) {
        collectParts(document, child, parts);
    }
}

WorldBox ownBoundsOf(const Document& document, LayerId id) {
    return WorldBox::of(boundsOf(document, id), placementOf(document, id));
}

/// A layer that has most of the voxels and reaches from the ground nearly to the top.
LayerId wholeBodyAmong(const Document& document, const std::vector<LayerId>& parts) {
    const auto voxelsOf = [&](LayerId id) {
        const Layer& owner = *ownerOf(document, *document.find(id));
        return owner.asVolume() ? static_cast<double>(owner.asVolume()->volume.solidCount()) : 0;
    };
    const LayerId largest = std::ranges::max(parts, {}, voxelsOf);
    const WorldBox own = ownBoundsOf(document, largest);
    double voxels = 0;
    double low = own.min.y;
    double high = own.max.y;
    for (const LayerId id : parts) {
        const PartName name = PartName::of(document.find(id)->name);
        if (id != largest && name.ofLimb()) {
            return LayerId::None;
        }
        if (id == largest || name.kind != PartName::Kind::Gear) {
            voxels += voxelsOf(id);
            low = std::min(low, ownBoundsOf(document, id).min.y);
            high = std::max(high, ownBoundsOf(document, id).max.y);
        }
    }
    const bool tall = own.max.y - own.min.y >= 0.6 * (high - low) && own.min.y - low < 0.05 * (high - low);
    return tall && voxelsOf(largest) > 0.6 * voxels ? largest : LayerId::None;
}

Result<LayerId> takeFrameOut(Document& document, const Layer& flipbook, std::vector<std::string>& notes) {
    const int shown = flipbook.asGroup()->currentFrame;
    Layer copy = copyOfLayer(document, *flipbook.children()[shown]);
    copy.name = flipbook.name;
    document.changeLayer(flipbook.id, [&](Layer& layer) { layer.children().emplace_back(copy); });
    TUFF_CHECK(moveLayer(document, copy.id, LayerPosition::Above, flipbook.id));
    const std::string name = freeLayerName(document, flipbook.name + " frames");
    document.changeLayer(flipbook.id, [&](Layer& layer) {
        layer.visible = false;
        layer.name = name;
    });
    notes.push_back(fmt::format("rigged frame {} of the flipbook, and kept all its frames hidden in \"{}\"",
                                shown + 1, name));
    return copy.id;
}

Result<std::vector<LayerId>> scopeOf(const Document& document, const std::vector<LayerId>& layers) {
    std::vector<LayerId> scope =
        layers.empty() ? layersWithVoxels(document, document.layers) : outermostOf(document, layers);
    const std::vector<CharacterRig> rigs = rigsOf(document);
    std::string rigged;
    std::erase_if(scope, [&](LayerId id) {
        const auto found = std::ranges::find_if(rigs, [&](const CharacterRig& rig) {
            return document.isWithin(id, rig.root) || document.isWithin(rig.root, id);
        });
        rigged = found == rigs.end() ? rigged : document.find(found->root)->name;
        return found != rigs.end();
    });
    if (!rigged.empty() && (scope.empty() || !layers.empty())) {
        return fail("\"{}\" is already rigged; move its pivots, or merge its layers to rig it anew", rigged);
    }
    for (const LayerId id : scope) {
        TUFF_CHECK(checkEditable(document, id));
        TUFF_CHECK(checkUnlocked(*document.find(id)));
    }
    return scope;
}

std::vector<LayerId> partsInScope(const Document& document, const std::vector<LayerId>& scope) {
    std::vector<LayerId> parts;
    for (const LayerId id : scope) {
        const Layer& layer = *document.find(id);
        const bool opens = scope.size() == 1 && layer.asGroup() && !layer.isFlipbook();
        for (const LayerId inner : opens ? layersWithVoxels(document, layer.children()) : std::vector{id}) {
            collectParts(document, inner, parts);
        }
    }
    return parts;
}

/// Whether a layer touches a part, or is named as one and lies near. Something flat below it is the floor.
bool belongsWith(const Document& document, LayerId layer, LayerId part) {
    const WorldBox own = objectBounds(document, part);
    const WorldBox other = objectBounds(document, layer);
    const bool named = PartName::of(document.find(layer)->name).kind != PartName::Kind::Unknown;
    const double margin = (named ? 3.5 : 0.5) * placementOf(document, part).voxelSize.metres();
    const Real3 size = other.max - other.min;
    const bool floor = !named && std::min(size.x, size.z) > 4 * size.y && other.max.y <= own.min.y + margin;
    return !floor && glm::all(glm::lessThan(other.min, own.max + margin)) &&
           glm::all(glm::lessThan(own.min, other.max + margin));
}

} // namespace

Result<CharacterLayers> findCharacter(Document& document, const std::vector<LayerId>& layers,
                                      std::vector<std::string>& notes) {
    TUFF_TRY(scope, scopeOf(document, layers));
    std::vector<LayerId> parts = partsInScope(document, scope);
    if (parts.empty()) {
        return fail("there are no voxels to rig");
    }
    if (const Layer* flipbook = flipbookAround(document, parts.front());
        flipbook &&
        std::ranges::all_of(parts, [&](LayerId id) { return flipbookAround(document, id) == flipbook; })) {
        revealFrame(document, parts.front());
        TUFF_TRY(frame, takeFrameOut(document, Layer(*flipbookAround(document, parts.front())), notes));
        return findCharacter(document, {frame}, notes);
    }
    const LayerId body = wholeBodyAmong(document, parts);
    if (body != LayerId::None) {
        makeIndependent(document, body);
    }
    if (scope.size() == 1 &&
        (document.find(scope.front())->asGroup() || (body == LayerId::None && parts.size() == 1))) {
        // A linked copy of a group opens up, and others keep what they show.
        const bool opened = document.find(scope.front())->asLink() != nullptr;
        if (makeIndependent(document, scope.front()) && opened) {
            return findCharacter(document, scope, notes);
        }
    }
    return CharacterLayers{scope, parts, body};
}

Result<LayerId> gatherCharacter(Document& document, const CharacterLayers& character, Facing facing) {
    const LayerId first = character.scope.front();
    // The group takes its grid from the body, or else from what holds the parts.
    LayerId base = character.body;
    if (base == LayerId::None) {
        const Layer* around = character.scope.size() == 1 ? document.find(first) : parentOf(document, first);
        base = around ? around->id : LayerId::None;
    }
    Layer root{.id = document.takeLayerId(), .name = "Character", .content = GroupContent()};
    if (const LayerId named = character.scope.size() == 1 ? first : character.body; named != LayerId::None) {
        root.name = document.find(named)->name;
    }
    root.voxelSize =
        placementOf(document, character.body == LayerId::None ? character.parts.front() : character.body)
            .voxelSize;
    root.transform.axes = placementOf(document, base).axes.inverse().after(turnTowards(facing));
    if (base == LayerId::None) {
        insertAbove(document, first, root);
    } else {
        document.changeLayer(base, [&](Layer& layer) { layer.children().emplace_back(root); });
        TUFF_CHECK(moveLayer(document, root.id, LayerPosition::Above, first));
    }
    for (const LayerId part : character.parts | std::views::reverse) {
        TUFF_CHECK(moveLayer(document, part, LayerPosition::Into, root.id));
    }
    return root.id;
}

std::vector<LayerId> characterAround(const Document& document, LayerId layer) {
    const std::vector<const Layer*> path = document.pathTo(layer);
    if (path.empty() || rigAround(document, layer)) {
        return path.empty() ? std::vector<LayerId>() : std::vector{layer};
    }
    const auto outermost =
        std::ranges::find_if(path, [&](const Layer* one) { return !one->asGroup() || one->id == layer; });
    const Layer* group = outermost == path.begin() ? nullptr : *(outermost - 1);
    std::vector<LayerId> touching{(*outermost)->id};
    if ((*outermost)->asGroup() || (group && group->isFlipbook())) {
        return PartName::of((*outermost)->name).ofBody() && group ? characterAround(document, group->id)
                                                                  : touching;
    }
    std::vector<LayerId> others = layersWithVoxels(document, group ? group->children() : document.layers);
    const std::size_t all = others.size();
    std::erase_if(others, [&](LayerId id) { return id == touching.front() || rigAround(document, id); });
    if (boundsOf(document, layer).empty()) {
        return others.empty() ? touching : others;
    }
    for (std::size_t i = 0; i < touching.size(); ++i) {
        const auto joined = std::ranges::stable_partition(
            others, [&](LayerId id) { return !belongsWith(document, id, touching[i]); });
        touching.insert(touching.end(), joined.begin(), joined.end());
        others.erase(joined.begin(), joined.end());
    }
    return group && touching.size() == all && all > 1 ? characterAround(document, group->id) : touching;
}

} // namespace tuff
