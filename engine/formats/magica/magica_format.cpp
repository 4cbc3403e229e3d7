#include "tuff/core/parallel.hpp"
#include "tuff/core/text.hpp"
#include "tuff/formats/builtin_formats.hpp"
#include "tuff/formats/magica/scene.hpp"
#include "tuff/volume/volume_writer.hpp"

namespace tuff {
namespace {

using namespace magica;

const GridTransform toTuff{{.source = {0, 2, 1}, .sign = {1, 1, -1}}};
const GridTransform fromTuff{toTuff.axes.inverse()};
constexpr int millisecondsPerFrame = 100;

/// A scene turns a model about its centre. A model without a scene stands on the ground.
Volume buildVolume(const Model& model, const Scene& scene) {
    const Int3 origin = model.size / 2 * Int3(1, 1, scene.nodes.empty() ? 0 : 1);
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
        : scene_(scene), volumes_(std::move(volumes)) {}

    Result<Document> build(Warnings& warnings) {
        TUFF_TRY(root, scene_.nodes.empty() ? looseModels() : layerFor(0, 0));
        const GroupContent* group = root.asGroup();
        if (group && !group->flipbook && root.visible && root.transform == GridTransform()) {
            document_.layers = group->children;
        } else {
            document_.layers.emplace_back(std::move(root));
        }
        document_.palette = Shared(scene_.palette);
        if (movingObjects_ > 0) {
            warnings.push_back(
                fmt::format("kept only the first position of {}", countOf(movingObjects_, "moving object")));
        }
        return std::move(document_);
    }

private:
    /// With no scene graph, several models are the frames of an animation.
    Result<Layer> looseModels() {
        std::map<int, int> frames;
        for (int model = 0; model < std::ssize(volumes_); ++model) {
            frames[model] = model;
        }
        Layer layer{document_.takeLayerId(), "Model"};
        TUFF_CHECK(fillWithShape(layer, frames));
        return layer;
    }

    Result<const SceneNode*> find(int id) const {
        const auto found = scene_.nodes.find(id);
        if (found == scene_.nodes.end()) {
            return fail("the scene refers to object {}, which is missing", id);
        }
        return &found->second;
    }

    Result<Layer> layerFor(int id, int depth) {
        if (depth > deepestLayerNesting || document_.nextLayerId > mostLayers) {
            return fail("the scene has more than {} objects or {} levels, or a group that holds itself",
                        groupDigits(mostLayers), deepestLayerNesting);
        }
        TUFF_TRY(node, find(id));
        Layer layer{document_.takeLayerId(), node->name};
        layer.visible = !node->hidden && !scene_.hiddenLayers.contains(node->layer);
        if (node->kind == SceneNode::Kind::Transform) {
            if (!node->transforms.empty()) {
                layer.transform = toTuff.after(node->transforms.begin()->second).after(fromTuff);
            }
            movingObjects_ += node->transforms.size() > 1 ? 1 : 0;
            id = node->children.front();
        }

        TUFF_TRY(content, find(id));
        layer.visible = layer.visible && !content->hidden;
        TUFF_CHECK(content->kind == SceneNode::Kind::Shape ? fillWithShape(layer, content->models)
                                                           : fillWithGroup(layer, id, *content, depth));
        if (layer.name.empty()) {
            layer.name = content->kind == SceneNode::Kind::Shape
                             ? fmt::format("Object {}", ++unnamedObjects_)
                             : fmt::format("Group {}", unnamedGroups_ += depth > 0 ? 1 : 0);
        }
        return layer;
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
        if (scene_.version < 200) {
            std::ranges::reverse(group.children);
        }
        layer.content = std::move(group);
        groupHolders_[id] = layer.id;
        return {};
    }

    Status fillWithShape(Layer& layer, const std::map<int, int>& keys) {
        if (keys.size() <= 1) {
            return keys.empty() ? Status() : fillWithModel(layer, keys.begin()->second);
        }
        GroupContent flipbook{.flipbook = true};
        for (auto key = keys.begin(); key != keys.end(); ++key) {
            Layer frame{document_.takeLayerId(), fmt::format("Frame {}", flipbook.children.size() + 1)};
            const int held = std::next(key) == keys.end() ? 1 : std::next(key)->first - key->first;
            frame.frameMilliseconds = std::min(held, 1'000'000) * millisecondsPerFrame;
            TUFF_CHECK(fillWithModel(frame, key->second));
            flipbook.children.emplace_back(std::move(frame));
        }
        layer.content = std::move(flipbook);
        return {};
    }

    Status fillWithModel(Layer& layer, int model) {
        if (model < 0 || model >= std::ssize(volumes_)) {
            return fail("the scene refers to model {}, which is missing", model);
        }
        if (const auto [holder, isFirst] = modelHolders_.emplace(model, layer.id); isFirst) {
            layer.content = VolumeContent{volumes_[model]};
        } else {
            layer.content = LinkContent{holder->second};
        }
        return {};
    }

    const Scene& scene_;
    std::vector<Volume> volumes_;
    Document document_;
    std::map<int, LayerId> modelHolders_;
    std::map<int, LayerId> groupHolders_;
    int unnamedObjects_ = 0;
    int unnamedGroups_ = 0;
    std::size_t movingObjects_ = 0;
};

Result<Document> read(const ReadContext& context) {
    TUFF_TRY(scene, parseScene(context.source.bytes()));
    if (scene.models.empty() && scene.nodes.empty()) {
        return fail("the file holds no model");
    }
    std::vector<Volume> volumes(scene.models.size());
    TUFF_CHECK(parallelFor("Reading", volumes.size(), context.progress,
                           [&](std::size_t i) { volumes[i] = buildVolume(scene.models[i], scene); }));
    return LayerBuilder(scene, std::move(volumes)).build(context.warnings);
}

} // namespace

void addMagicaVoxelFormat(FormatRegistry& registry) {
    registry.add({"magicavoxel-vox",
                  "MagicaVoxel scene",
                  ".vox",
                  {.layers = true, .hiddenLayers = true, .surfaces = true},
                  startingWith(magic),
                  read});
}

} // namespace tuff
