#include "engine/formats/magica/graph.hpp"

#include "engine/core/hash.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/magica/timeline.hpp"
#include "engine/formats/magica/track_writer.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/transform.hpp"

#include <set>
#include <unordered_map>

namespace tuff::magica {
namespace {

using Kind = SceneNode::Kind;

/// A node's content, and where that has its origin in the layer's grid.
struct Content {
    int node = 0;
    Int3 origin{0};
};

/// Where MagicaVoxel has a model's origin.
Int3 centreOf(const Box& box) {
    const Box turned = toZUp.box(box);
    return fromZUp.axes(turned.min + turned.size() / 2);
}

GridTransform inFileFrame(const GridTransform& transform) {
    return toZUp.after(transform).after(fromZUp);
}

/// What never changes needs one key.
template <class T>
void dropRepeats(std::map<int, T>& keys) {
    if (std::ranges::all_of(keys, [&](const auto& key) { return key.second == keys.begin()->second; })) {
        keys.erase(std::next(keys.begin()), keys.end());
    }
}

class GraphBuilder {
public:
    GraphBuilder(Scene& scene, const Document& document, Progress& progress)
        : scene_(scene), document_(document), progress_(progress), index_(document.index()),
          tracks_(document) {}

    Result<std::vector<Piece>> build(Warnings& warnings) {
        prepareLayers();
        const int root = addNode({.transforms = {{0, {}}}});
        TUFF_TRY(group, addGroup(document_.layers));
        scene_.nodes[root].children = {group};
        if (pieces_.empty()) {
            // Readers expect at least one model.
            TUFF_TRY(empty, addTransform(Layer{.name = "Empty"}));
            scene_.nodes[group].children.push_back(empty);
        }
        setTimeline(scene_, tracks_.clip());
        if (!mergedFrames_.empty()) {
            warnings.push_back(
                fmt::format("merged the layers within {}", countOf(mergedFrames_.size(), "frame")));
        }
        if (hiddenFrames_ > 0) {
            warnings.push_back(fmt::format("left {} empty", countOf(hiddenFrames_, "hidden frame")));
        }
        if (lostSpeed_) {
            warnings.emplace_back(
                "left out the speed of the animation, and rounded its frames to multiples of the shortest");
        }
        return std::move(pieces_);
    }

private:
    /// One of MagicaVoxel's layers stays hidden only if all on it is. New objects go on the first that shows.
    void prepareLayers() {
        for (const auto& [id, layer] : index_) {
            const auto found = scene_.layers.find(ObjectExtras::of(*layer).layer.value_or(-1));
            if (found != scene_.layers.end() && layer->visible) {
                found->second.erase("_hidden");
            }
        }
        while (isHidden(usualLayer_)) {
            ++usualLayer_;
        }
        scene_.layers.try_emplace(usualLayer_);
    }

    bool isHidden(int layer) const {
        return scene_.layers.contains(layer) && lookUp(scene_.layers.at(layer), "_hidden") == "1";
    }

    int addNode(SceneNode node) {
        const int id = static_cast<int>(scene_.nodes.size());
        scene_.nodes.emplace(id, std::move(node));
        return id;
    }

    Result<int> addGroup(const LayerList& layers) {
        const int id = addNode({Kind::Group});
        for (std::size_t i = 0; i < layers.size(); ++i) {
            TUFF_TRY(child,
                     addTransform(*layers[scene_.version < animatedVersion ? layers.size() - 1 - i : i]));
            scene_.nodes[id].children.push_back(child);
        }
        return id;
    }

    Result<int> addTransform(const Layer& layer) {
        TUFF_CHECK(progress_.status());
        const ObjectExtras notes = ObjectExtras::of(layer);
        const int wanted = notes.layer.value_or(usualLayer_);
        const int onLayer = wanted == -1 || scene_.layers.contains(wanted) ? wanted : usualLayer_;
        const int id = addNode({.name = layer.name,
                                .hidden = !layer.visible && (notes.hiddenItself || !isHidden(onLayer)),
                                .layer = onLayer,
                                .attributes = notes.attributes[0]});
        ShownKeys shown = shownIn(*ownerOf(index_, layer));
        const bool cycles = shown.cycles;
        const std::map<int, GridTransform> inner = takeTransforms(shown);
        TUFF_TRY(content, addContent(shown, notes.loopedKeys[1]));
        scene_.nodes[content.node].attributes.insert(notes.attributes[1].begin(), notes.attributes[1].end());
        SceneNode& node = scene_.nodes[id];
        node.children = {content.node};
        for (const auto& [frame, place] : tracks_.placesOf(layer, inner, content.origin)) {
            node.transforms[frame] = inFileFrame(place);
        }
        node.loops = (cycles && !tracks_.moves(layer)) || rolledUp(node.transforms, notes.loopedKeys[0]);
        return id;
    }

    ShownKeys shownIn(const Layer& owner) {
        ShownKeys shown = tracks_.shownIn(owner);
        lostSpeed_ = lostSpeed_ || shown.lostSpeed;
        if (owner.isFlipbook() && flipbooks_.insert(owner.id).second) {
            hiddenFrames_ += std::ranges::count(owner.children(), false, &Layer::visible);
        }
        return shown;
    }

    /// Takes out the transforms that the object's own node can play. Those of frames that differ in both
    /// voxels and place stay, and go into their models.
    std::map<int, GridTransform> takeTransforms(ShownKeys& shown) {
        if (!shown.haveOneOwner() && !shown.haveOneTransform()) {
            return {{0, {}}};
        }
        std::map<int, GridTransform> transforms;
        for (auto& [frame, key] : shown.keys) {
            transforms[frame] = std::exchange(key.transform, {});
        }
        dropRepeats(transforms);
        // The node that shows one flipbook in several places is free to play that flipbook's frames.
        const Layer* owner = shown.keys.begin()->second.owner;
        if (owner && owner->isFlipbook() && shown.haveOneOwner()) {
            shown = shownIn(*owner);
        }
        return transforms;
    }

    template <class T>
    bool rolledUp(std::map<int, T>& keys, std::int64_t loopedKeys) const {
        return tracks_.clip() && rollUp(keys, loopedKeys, frameNear(tracks_.clip()->length));
    }

    Result<Content> addContent(const ShownKeys& shown, std::int64_t loopedKeys) {
        const Layer* first = shown.keys.begin()->second.owner;
        const GroupContent* group = first ? first->asGroup() : nullptr;
        if (!group || (group->flipbook && !group->children.empty()) ||
            std::ranges::any_of(shown.keys, [&](const auto& key) { return key.second != Shown{first}; })) {
            ShownKeys loop = shown;
            loop.cycles = shown.cycles || rolledUp(loop.keys, loopedKeys);
            return addShapes(loop);
        }
        if (!groups_.contains(first->id)) {
            TUFF_TRY(node, addGroup(group->children));
            groups_[first->id] = node;
        }
        return Content{groups_[first->id]};
    }

    /// Only models can be swapped from frame to frame, so a frame that is a group is merged.
    Result<Volume> volumeOf(const Layer* owner) {
        if (!owner || owner->asVolume()) {
            return owner ? owner->asVolume()->volume : Volume();
        }
        if (owner->asGroup()->children.size() > 1) {
            mergedFrames_.insert(owner->id);
        }
        return flatten(document_, placeLayers(document_, *owner->asGroup()), progress_)
            .map(&FlatModel::volume);
    }

    Result<Content> addShapes(const ShownKeys& shown) {
        std::vector<Volume> volumes;
        Box canvas;
        for (const auto& [frame, key] : shown.keys) {
            TUFF_TRY(own, volumeOf(key.owner));
            TUFF_TRY(volume,
                     key.transform == GridTransform() ? own : transformed(own, key.transform, progress_));
            volumes.push_back(volume);
            const Box declared = key.owner ? ObjectExtras::of(*key.owner).canvas : Box();
            canvas = canvas.joined(declared.empty() ? declared : key.transform.box(declared))
                         .joined(volume.bounds());
        }
        TUFF_TRY(parts, splitIntoParts(volumes, largestModel));
        if (parts.size() <= 1) {
            canvas = Box{canvas.min, canvas.min + largestModel}.contains(canvas) ? canvas : Box();
            const Box tight = parts.empty() ? Box{Int3(0), Int3(1)} : parts.front();
            return addShape(shown, volumes, canvas.empty() ? tight : canvas);
        }
        if (scene_.nodes.size() + 2 * parts.size() * shown.keys.size() > 2 * mostLayers) {
            return fail("the model would need more than {} objects", groupDigits(mostLayers));
        }
        const int group = addNode({Kind::Group});
        for (const Box& part : parts) {
            TUFF_CHECK(progress_.status());
            std::vector<int>& children = scene_.nodes[group].children;
            children.push_back(
                addNode({.name = fmt::format("Part {}", children.size() + 1), .layer = usualLayer_}));
            const Content shape = addShape(shown, volumes, part);
            scene_.nodes[children.back()].children = {shape.node};
            scene_.nodes[children.back()].transforms[0] = inFileFrame({.offset = shape.origin});
        }
        return Content{group};
    }

    Content addShape(const ShownKeys& shown, const std::vector<Volume>& volumes, const Box& box) {
        SceneNode shape{.kind = Kind::Shape, .loops = shown.cycles};
        for (const auto& [frame, key] : shown.keys) {
            const auto [model, isNew] =
                models_.try_emplace({key.owner ? key.owner->id : LayerId::None, key.transform, box},
                                    static_cast<int>(pieces_.size()));
            if (isNew) {
                pieces_.push_back({cropped(volumes[shape.models.size()], box), box});
            }
            shape.models[frame] = model->second;
        }
        dropRepeats(shape.models);
        return {addNode(std::move(shape)), centreOf(box)};
    }

    struct ModelKey {
        LayerId owner;
        GridTransform transform;
        Box box;

        bool operator==(const ModelKey&) const = default;
    };

    Scene& scene_;
    const Document& document_;
    Progress& progress_;
    std::map<LayerId, const Layer*> index_;
    TrackWriter tracks_;
    std::set<LayerId> flipbooks_;
    std::vector<Piece> pieces_;
    std::unordered_map<ModelKey, int, BytewiseHash> models_;
    std::map<LayerId, int> groups_;
    int usualLayer_ = 0;
    std::set<LayerId> mergedFrames_;
    std::size_t hiddenFrames_ = 0;
    bool lostSpeed_ = false;
};

} // namespace

Result<std::vector<Piece>> addGraph(Scene& scene, const Document& document, Warnings& warnings,
                                    Progress& progress) {
    return GraphBuilder(scene, document, progress).build(warnings);
}

} // namespace tuff::magica
