#include "engine/formats/magica/graph.hpp"

#include "engine/core/hash.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/volume/fill.hpp"

#include <set>
#include <unordered_map>

namespace tuff::magica {
namespace {

using Kind = SceneNode::Kind;
constexpr int latestKey = 1'000'000'000;

/// What an object shows from a frame on.
struct Key {
    int frame = 0;
    GridTransform transform;
    /// Null for nothing.
    const Layer* owner = nullptr;
};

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

GridTransform inFileFrame(const GridTransform& transform, Int3 origin) {
    return toZUp.after(transform.after({.offset = origin})).after(fromZUp);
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
        : scene_(scene), document_(document), progress_(progress), index_(document.index()) {}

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
        if (!mergedFrames_.empty()) {
            warnings.push_back(
                fmt::format("merged the layers within {}", countOf(mergedFrames_.size(), "frame")));
        }
        if (!hiddenFrames_.empty()) {
            warnings.push_back(fmt::format("left {} empty", countOf(hiddenFrames_.size(), "hidden frame")));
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
        const std::vector<Key> keys = keysOf(layer);
        TUFF_TRY(content, addContent(keys));
        scene_.nodes[content.node].attributes.insert(notes.attributes[1].begin(), notes.attributes[1].end());
        SceneNode& node = scene_.nodes[id];
        node.children = {content.node};
        for (const Key& key : keys) {
            const GridTransform place = inFileFrame(key.transform, content.origin);
            // MagicaVoxel glides between keys, so a further key holds the old place until the last moment.
            if (key.frame > 0 && node.transforms.rbegin()->second.offset != place.offset) {
                node.transforms.emplace(key.frame - 1, node.transforms.rbegin()->second);
            }
            node.transforms[key.frame] = place;
        }
        dropRepeats(node.transforms);
        return id;
    }

    std::vector<Key> keysOf(const Layer& layer) {
        const Layer& owner = *ownerOf(index_, layer);
        const GroupContent* group = owner.asGroup();
        if (!group || !group->flipbook || group->children.empty()) {
            return {{0, layer.transform, &owner}};
        }
        const auto duration = [](const Shared<Layer>& frame) { return frame->frameMilliseconds; };
        const bool fits = std::ranges::all_of(
            group->children, [](int time) { return time % millisecondsPerFrame == 0; }, duration);
        const std::int64_t unit =
            fits ? millisecondsPerFrame : duration(std::ranges::min(group->children, {}, duration));
        lostSpeed_ = lostSpeed_ || !fits;
        const auto longest = static_cast<std::int64_t>(latestKey / group->children.size());

        std::vector<Key> keys;
        int next = 0;
        for (const Shared<Layer>& frame : group->children) {
            keys.push_back({next, layer.transform.after(frame->transform),
                            frame->visible ? ownerOf(index_, *frame) : nullptr});
            next += static_cast<int>(std::min((duration(frame) + unit / 2) / unit, longest));
            if (!frame->visible) {
                hiddenFrames_.insert(frame->id);
            }
        }
        // A closing key says how long the animation is.
        if (keys.back().frame < next - 1) {
            keys.push_back({next - 1, keys.back().transform, keys.back().owner});
        }
        return keys;
    }

    Result<Content> addContent(const std::vector<Key>& keys) {
        const Layer* first = keys.front().owner;
        const GroupContent* group = first ? first->asGroup() : nullptr;
        if (!group || (group->flipbook && !group->children.empty()) ||
            std::ranges::count(keys, first, &Key::owner) < std::ssize(keys)) {
            return addShapes(keys);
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

    Result<Content> addShapes(const std::vector<Key>& keys) {
        std::vector<Volume> volumes;
        Box canvas;
        for (const Key& key : keys) {
            TUFF_TRY(volume, volumeOf(key.owner));
            volumes.push_back(volume);
            canvas = canvas.joined(key.owner ? ObjectExtras::of(*key.owner).canvas : Box())
                         .joined(volume.bounds());
        }
        TUFF_TRY(parts, splitIntoParts(volumes, largestModel));
        if (parts.size() <= 1) {
            canvas = Box{canvas.min, canvas.min + largestModel}.contains(canvas) ? canvas : Box();
            const Box tight = parts.empty() ? Box{Int3(0), Int3(1)} : parts.front();
            return addShape(keys, volumes, canvas.empty() ? tight : canvas);
        }
        if (scene_.nodes.size() + 2 * parts.size() * keys.size() > 2 * mostLayers) {
            return fail("the model would need more than {} objects", groupDigits(mostLayers));
        }
        const int group = addNode({Kind::Group});
        for (const Box& part : parts) {
            TUFF_CHECK(progress_.status());
            std::vector<int>& children = scene_.nodes[group].children;
            children.push_back(
                addNode({.name = fmt::format("Part {}", children.size() + 1), .layer = usualLayer_}));
            const Content shape = addShape(keys, volumes, part);
            scene_.nodes[children.back()].children = {shape.node};
            scene_.nodes[children.back()].transforms[0] = inFileFrame({}, shape.origin);
        }
        return Content{group};
    }

    Content addShape(const std::vector<Key>& keys, const std::vector<Volume>& volumes, const Box& box) {
        SceneNode shape{Kind::Shape};
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const auto [model, isNew] = models_.try_emplace(
                {keys[i].owner ? keys[i].owner->id : LayerId::None, box}, static_cast<int>(pieces_.size()));
            if (isNew) {
                pieces_.push_back({cropped(volumes[i], box), box});
            }
            shape.models[keys[i].frame] = model->second;
        }
        dropRepeats(shape.models);
        return {addNode(std::move(shape)), centreOf(box)};
    }

    struct ModelKey {
        LayerId owner;
        Box box;

        bool operator==(const ModelKey&) const = default;
    };

    Scene& scene_;
    const Document& document_;
    Progress& progress_;
    std::map<LayerId, const Layer*> index_;
    std::vector<Piece> pieces_;
    std::unordered_map<ModelKey, int, BytewiseHash> models_;
    std::map<LayerId, int> groups_;
    int usualLayer_ = 0;
    std::set<LayerId> mergedFrames_;
    std::set<LayerId> hiddenFrames_;
    bool lostSpeed_ = false;
};

} // namespace

Result<std::vector<Piece>> addGraph(Scene& scene, const Document& document, Warnings& warnings,
                                    Progress& progress) {
    return GraphBuilder(scene, document, progress).build(warnings);
}

} // namespace tuff::magica
