#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/magica/magica.hpp"
#include "engine/formats/magica/render_settings.hpp"
#include "engine/formats/magica/timeline.hpp"
#include "engine/formats/magica/track_reader.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/volume/volume_writer.hpp"

#include <algorithm>

namespace tuff::magica {
namespace {

/// A scene turns a model about its centre. A model without a scene stands on the ground.
Int3 originOf(const Model& model, const Scene& scene) {
    return model.size / 2 * Int3(1, 1, scene.nodes.empty() ? 0 : 1);
}

/// The frames at which a shape's flipbook has frames. A key that only closes a free loop is left out.
std::vector<int> frameStartsOf(const SceneNode& shape) {
    std::vector<int> starts(shape.models.size());
    std::ranges::transform(shape.models, starts.begin(), [](const auto& key) { return key.first; });
    if (starts.size() > 1 && cyclesFreely(shape) &&
        shape.models.rbegin()->second == std::next(shape.models.rbegin())->second) {
        starts.pop_back();
    }
    return starts;
}

std::int64_t loopedKeysOf(const SceneNode& node) {
    const auto count = static_cast<std::int64_t>(node.transforms.size() + node.models.size());
    return node.loops && count > 1 ? count : 0;
}

std::size_t countOutsideSize(const Model& model) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < model.voxels.size(); i += 4) {
        count +=
            Box{Int3(0), model.size}.contains(Int3(model.voxels[i], model.voxels[i + 1], model.voxels[i + 2]))
                ? 0
                : 1;
    }
    return count;
}

/// Without those that a layer holds by itself.
Dictionary otherAttributes(const SceneNode& node) {
    Dictionary others = node.attributes;
    std::erase_if(others, [&](const auto& entry) {
        return entry.first == "_hidden" || (entry.first == "_loop" && loopedKeysOf(node) > 0) ||
               (entry.first == "_name" && entry.second == node.name);
    });
    return others;
}

Volume buildVolume(const Model& model, const Scene& scene) {
    const Int3 origin = originOf(model, scene);
    VolumeWriter writer;
    for (std::size_t i = 0; i < model.voxels.size(); i += 4) {
        const Int3 cell = Int3(model.voxels[i], model.voxels[i + 1], model.voxels[i + 2]) - origin;
        if (const MaterialId index = model.voxels[i + 3]; index != 0) {
            writer.set({cell.x, cell.z, -1 - cell.y}, scene.palette.voxel(index));
        }
    }
    return writer.commit();
}

/// Makes a layer for each transform. The first use of a model or a group holds it, and the others link to
/// that.
class LayerBuilder {
public:
    LayerBuilder(const Scene& scene, std::vector<Volume> volumes)
        : scene_(scene), volumes_(std::move(volumes)), tracks_(scene) {}

    Result<Document> build() {
        TUFF_TRY(root, scene_.nodes.empty() ? looseModels() : layerFor(0, 0));
        const GroupContent* group = root.asGroup();
        if (group && !group->flipbook && root.visible && root.transform == GridTransform() &&
            !tracks_.moves(root.id)) {
            document_.layers = group->children;
        } else {
            document_.layers.emplace_back(std::move(root));
        }
        document_.palette = Shared(scene_.palette);
        keepSceneExtras(document_, scene_);
        stageOf(scene_, defaultVoxelSize).storeIn(document_);
        document_.clips = tracks_.clips();
        return std::move(document_);
    }

private:
    /// With no scene graph, several models are the frames of an animation.
    Result<Layer> looseModels() {
        SceneNode shape{.kind = SceneNode::Kind::Shape, .loops = true};
        for (int model = 0; model < std::ssize(volumes_); ++model) {
            shape.models[model] = model;
        }
        Layer layer{document_.takeLayerId(), "Model"};
        TUFF_CHECK(fillWithShape(layer, shape, 0));
        return layer;
    }

    Result<const SceneNode*> find(int id) const {
        const auto found = scene_.nodes.find(id);
        if (found == scene_.nodes.end()) {
            return fail("the scene refers to object {}, which is missing", id);
        }
        return &found->second;
    }

    Status checkLimits(int depth) const {
        if (depth > deepestLayerNesting || document_.nextLayerId > mostLayers) {
            return fail("the scene has more than {} objects or {} levels, or a group that holds itself",
                        groupDigits(mostLayers), deepestLayerNesting);
        }
        return {};
    }

    Result<Layer> layerFor(int id, int depth) {
        TUFF_CHECK(checkLimits(depth));
        TUFF_TRY(node, find(id));
        const int contentId = node->kind == SceneNode::Kind::Transform ? node->children.front() : id;
        TUFF_TRY(content, find(contentId));
        Layer layer{document_.takeLayerId(), node->name};
        const auto onLayer = scene_.layers.find(node->layer);
        const auto layerSays = [&](std::string_view key) {
            return onLayer == scene_.layers.end() ? std::string_view() : lookUp(onLayer->second, key);
        };
        const bool hidden = node->hidden || content->hidden;
        layer.visible = !hidden && layerSays("_hidden") != "1";
        ObjectExtras{.layer = node->layer,
                     .hiddenItself = hidden,
                     .attributes = {otherAttributes(*node), otherAttributes(*content)},
                     .loopedKeys = {loopedKeysOf(*node), loopedKeysOf(*content)}}
            .attachTo(layer);

        layer.transform = restPlaceOf(*node);
        layer.pivotOnOrigin = node->transforms.size() > 1;
        TUFF_CHECK(tracks_.addPlaces(layer.id, *node));
        TUFF_CHECK(changesHandedness(*node) ? fillWithMirrorImages(layer, contentId, *content, depth)
                                            : fill(layer, contentId, *content, depth));
        if (layer.name.empty() && content->kind == SceneNode::Kind::Shape) {
            // MagicaVoxel's layers are named by their numbers until someone renames them.
            const std::string stem = cleanText(shortened(layerSays("_name"), 256));
            layer.name = fmt::format("{} {}", stem.empty() || parseNumber<int>(stem) ? "Object" : stem,
                                     ++unnamedObjects_);
        } else if (layer.name.empty()) {
            layer.name = fmt::format("Group {}", unnamedGroups_ += depth > 0 ? 1 : 0);
        }
        return layer;
    }

    Status fill(Layer& layer, int id, const SceneNode& content, int depth) {
        return content.kind == SceneNode::Kind::Shape ? fillWithShape(layer, content, depth)
                                                      : fillWithGroup(layer, id, content, depth);
    }

    Status fillWithMirrorImages(Layer& layer, int id, const SceneNode& content, int depth) {
        Layer plain{document_.takeLayerId(), "Plain"};
        TUFF_CHECK(fill(plain, id, content, depth + 1));
        const Layer mirrored{.id = document_.takeLayerId(),
                             .name = "Mirrored",
                             .content = LinkContent{plain.asLink() ? plain.asLink()->source : plain.id},
                             .transform = {mirrorImage}};
        layer.content = GroupContent{{Shared(std::move(plain)), Shared(mirrored)}, true};
        return {};
    }

    /// A shape that changes its model becomes a flipbook.
    Status fillWithShape(Layer& layer, const SceneNode& shape, int depth) {
        const std::vector<int> starts = frameStartsOf(shape);
        if (starts.size() <= 1) {
            return starts.empty() ? Status() : fillWithModel(layer, shape.models.begin()->second);
        }
        GroupContent flipbook{.flipbook = true};
        for (std::size_t i = 0; i < starts.size(); ++i) {
            TUFF_CHECK(checkLimits(depth));
            Layer frame{document_.takeLayerId(), fmt::format("Frame {}", i + 1)};
            const int last = i + 1 < starts.size() ? starts[i + 1] - 1 : lastKeyOf(shape);
            frame.frameMilliseconds = (std::min(last - starts[i], 999'999) + 1) * millisecondsPerFrame;
            TUFF_CHECK(fillWithModel(frame, shape.models.at(starts[i])));
            flipbook.children.emplace_back(std::move(frame));
        }
        layer.content = std::move(flipbook);
        return tracks_.addModels(layer.id, shape);
    }

    Status fillWithGroup(Layer& layer, int id, const SceneNode& node, int depth) {
        if (const auto known = groupHolders_.find(id); known != groupHolders_.end()) {
            layer.content = LinkContent{known->second};
            return {};
        }
        GroupContent group;
        // A transform that stands where a group should becomes a group of one.
        for (const int child : node.kind == SceneNode::Kind::Group ? node.children : std::vector{id}) {
            TUFF_TRY(inner, layerFor(child, depth + 1));
            group.children.emplace_back(std::move(inner));
        }
        // Before version 200 the later object wins an overlap, and in Tuff the first does.
        if (scene_.version < animatedVersion) {
            std::ranges::reverse(group.children);
        }
        layer.content = std::move(group);
        groupHolders_[id] = layer.id;
        return {};
    }

    Status fillWithModel(Layer& layer, int model) {
        if (model < 0 || model >= std::ssize(volumes_)) {
            return fail("the scene refers to model {}, which is missing", model);
        }
        if (const auto [holder, isFirst] = modelHolders_.emplace(model, layer.id); isFirst) {
            layer.content = VolumeContent{volumes_[model]};
            const Model& stored = scene_.models[model];
            ObjectExtras notes = ObjectExtras::of(layer);
            notes.canvas =
                fromZUp.box(Box{Int3(0), glm::max(stored.size, 1)}.moved(-originOf(stored, scene_)));
            notes.attachTo(layer);
        } else {
            layer.content = LinkContent{holder->second};
        }
        return {};
    }

    const Scene& scene_;
    std::vector<Volume> volumes_;
    TrackReader tracks_;
    Document document_;
    std::map<int, LayerId> modelHolders_;
    std::map<int, LayerId> groupHolders_;
    int unnamedObjects_ = 0;
    int unnamedGroups_ = 0;
};

} // namespace

Result<Document> read(const ReadContext& context) {
    TUFF_TRY(scene, parseScene(context.source.bytes()));
    if (scene.models.empty() && scene.nodes.empty()) {
        return fail("the file holds no model");
    }
    std::size_t outside = 0;
    for (const Model& model : scene.models) {
        outside += countOutsideSize(model);
    }
    if (outside > 0) {
        context.warnings.push_back(fmt::format("found {} outside the size that the file states, and kept {}",
                                               countOf(outside, "voxel"), outside == 1 ? "it" : "them"));
    }
    std::vector<Volume> volumes(scene.models.size());
    TUFF_CHECK(parallelFor("Reading", volumes.size(), context.progress,
                           [&](std::size_t i) { volumes[i] = buildVolume(scene.models[i], scene); }));
    return LayerBuilder(scene, std::move(volumes)).build();
}

} // namespace tuff::magica
