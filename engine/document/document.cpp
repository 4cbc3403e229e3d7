#include "engine/document/document.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"

#include <algorithm>
#include <set>

namespace tuff {
namespace {

bool findPath(const LayerList& layers, LayerId id, std::vector<const Layer*>& path) {
    for (const Shared<Layer>& layer : layers) {
        path.push_back(layer.get());
        if (layer->id == id || findPath(layer->children(), id, path)) {
            return true;
        }
        path.pop_back();
    }
    return false;
}

void changeAlong(LayerList& layers, std::span<const Layer* const> path,
                 const std::function<void(LayerList&, std::ptrdiff_t)>& change) {
    const auto place = std::ranges::find(layers, path.front(), &Shared<Layer>::get);
    if (path.size() == 1) {
        change(layers, place - layers.begin());
        return;
    }
    Layer copy = **place;
    changeAlong(copy.children(), path.subspan(1), change);
    if (auto* group = std::get_if<GroupContent>(&copy.content)) {
        keepFrameInRange(*group);
    }
    *place = Shared(std::move(copy));
}

bool fieldsInRange(const Layer& layer) {
    const Box reach = Box::everything().grown(coordinateLimit + 1);
    const VolumeContent* volume = layer.asVolume();
    const GroupContent* group = layer.asGroup();
    const bool soundBounds = !volume || !volume->bounds ||
                             (!volume->bounds->empty() && Box::everything().contains(*volume->bounds));
    const bool soundFrame = !group || group->currentFrame == 0 ||
                            (group->currentFrame > 0 && group->currentFrame < std::ssize(group->children));
    return soundBounds && soundFrame && layer.transform.axes.valid() &&
           reach.contains(layer.transform.offset) && reach.contains(layer.pivot) &&
           layer.voxelSize >= smallestVoxelSize && layer.voxelSize <= largestVoxelSize &&
           layer.frameMilliseconds > 0 && (!group || layer.attached.empty());
}

/// Bounds on how much the poses along a path stretch any direction.
struct ScaleRange {
    double least = 1;
    double most = 1;
};

/// A cycle of links shows up as nesting without end.
Status checkExpanded(const LayerList& layers, const std::map<LayerId, const Layer*>& index, int depth,
                     ScaleRange outer, std::size_t& count) {
    if (depth > deepestLayerNesting) {
        return fail("layers are nested more than {} deep, or a group holds a link to itself",
                    deepestLayerNesting);
    }
    for (const Shared<Layer>& layer : layers) {
        if (++count > mostLayers) {
            return fail("there are more than {} layers", groupDigits(mostLayers));
        }
        const Real3 own = layer->pose.scale;
        const ScaleRange scale{outer.least * std::min({own.x, own.y, own.z}),
                               outer.most * std::max({own.x, own.y, own.z})};
        if (scale.least < smallestPoseScale * smallestPoseScale ||
            scale.most > largestPoseScale * largestPoseScale) {
            return fail("\"{}\" and its parents together scale it more than a million times", layer->name);
        }
        const Layer* shown = layer.get();
        if (const LinkContent* link = layer->asLink()) {
            const auto source = index.find(link->source);
            if (source == index.end() || source->second->asLink()) {
                return fail("layer \"{}\" links to a layer that is missing or is a link itself", layer->name);
            }
            shown = source->second;
        }
        if (const GroupContent* group = shown->asGroup()) {
            TUFF_CHECK(checkExpanded(group->children, index, depth + 1, scale, count));
        }
        if (!layer->attached.empty()) {
            TUFF_CHECK(checkExpanded(layer->attached, index, depth + 1, scale, count));
        }
    }
    return {};
}

/// Whether `other` stands for `layer` in another frame of the flipbook around it.
bool isCounterpartOf(const Document& document, LayerId layer, LayerId other) {
    const Layer* flipbook = flipbookAround(document, layer);
    const std::vector<const Layer*> path = document.pathTo(other);
    const auto place = std::ranges::find(path, flipbook);
    return path.end() - place > 1 && counterpartIn(document, place[1]->id, layer) == other;
}

} // namespace

Document Document::withVolume(Volume volume, std::string name) {
    Document document;
    document.layers.emplace_back(
        Layer{document.takeLayerId(), std::move(name), VolumeContent{std::move(volume)}});
    return document;
}

const Layer* Document::find(LayerId id) const {
    const std::vector<const Layer*> path = pathTo(id);
    return path.empty() ? nullptr : path.back();
}

std::vector<const Layer*> Document::pathTo(LayerId id) const {
    std::vector<const Layer*> path;
    findPath(layers, id, path);
    return path;
}

bool Document::isWithin(LayerId id, LayerId ancestor) const {
    return std::ranges::count(pathTo(id), ancestor, &Layer::id) > 0;
}

std::map<LayerId, const Layer*> Document::index() const {
    std::map<LayerId, const Layer*> byId;
    forEachLayer(layers, [&](const Layer& layer) { byId.emplace(layer.id, &layer); });
    return byId;
}

const Selection& Document::selectionIn(LayerId id) const {
    static const Selection none;
    if (selection.empty() || selectionLayer == LayerId::None || selectionLayer == id) {
        return selection;
    }
    const Layer* own = find(selectionLayer);
    const Layer* other = find(id);
    const bool masks =
        own && other &&
        (ownerOf(*this, *own) == ownerOf(*this, *other) || isCounterpartOf(*this, selectionLayer, id));
    return masks ? selection : none;
}

void Document::copySelectionFrom(const Document& other) {
    selection = other.selection;
    selectionLayer = other.selectionLayer;
    covered = other.covered;
}

void Document::changeSiblings(LayerId id, const std::function<void(LayerList&, std::ptrdiff_t)>& change) {
    const std::vector<const Layer*> path = pathTo(id);
    TUFF_ASSERT(!path.empty());
    changeAlong(layers, path, change);
}

void Document::changeLayer(LayerId id, const std::function<void(Layer&)>& change) {
    changeSiblings(id, [&](LayerList& siblings, std::ptrdiff_t position) {
        Layer copy = *siblings[position];
        change(copy);
        siblings[position] = Shared(std::move(copy));
    });
}

void Document::setVolume(LayerId id, Volume volume) {
    changeLayer(id, [&](Layer& layer) { std::get<VolumeContent>(layer.content).volume = std::move(volume); });
}

void settleSelection(Document& document) {
    if (document.selection.empty() ||
        (document.selectionLayer != LayerId::None && !document.find(document.selectionLayer))) {
        document.selection = {};
        document.selectionLayer = LayerId::None;
        document.covered = {};
    }
}

Status validate(const Document& document) {
    if (!document.palette->valid()) {
        return fail("the palette has a value out of range");
    }
    const std::map<LayerId, const Layer*> index = document.index();
    Status status;
    std::set<LayerId> seen;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.id == LayerId::None || layer.id >= LayerId{document.nextLayerId} ||
            !seen.insert(layer.id).second) {
            status = fail("layer \"{}\" has an id that is not its own", layer.name);
        } else if (!fieldsInRange(layer)) {
            status = fail("layer \"{}\" has a value out of range", layer.name);
        } else if (!layer.pose.valid()) {
            status = fail("the pose of \"{}\" is out of range; a scale runs from {} to {}, and a position up "
                          "to {} voxels",
                          layer.name, smallestPoseScale, largestPoseScale,
                          groupDigits(static_cast<std::uint64_t>(farthestPosePosition)));
        }
    });
    TUFF_CHECK(status);
    TUFF_CHECK(validateClips(document.clips, index));
    std::size_t count = 0;
    return checkExpanded(document.layers, index, 0, {}, count);
}

} // namespace tuff
