#include "engine/formats/voxedit/clips.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/transform.hpp"

#include <set>

// A rig is a tree of nodes that name their models' files. Its clips are the files NAME.CLIP.vxa beside it.
namespace tuff::voxedit {
namespace {

constexpr int newestRig = 10;

class RigParser {
public:
    explicit RigParser(const ReadContext& context)
        : context_(context), reader_(context.source.bytes()), version_(readVersion(reader_, "VXR")) {}

    Result<Document> run() {
        if (version_ < 1 || version_ > newestRig) {
            return fail("this is not a VoxEdit rig of version 1 to {}", newestRig);
        }
        const std::string usualClip = version_ >= 7 ? cleanText(readText(reader_)) : "";
        reader_.take(version_ <= 3 ? 4 : 0);
        const std::uint32_t roots = reader_.u32();
        version_ >= 8 ? skipTemplate() : void();
        TUFF_CHECK(readNodes(roots, -1, 0));
        version_ <= 3 ? readModelNames() : void();
        if (reader_.overrun()) {
            return fail("the file is cut short");
        }
        TUFF_CHECK(loadModels());
        TUFF_CHECK(version_ > 3 ? loadClips() : Status());
        std::ranges::stable_partition(scene_.clips,
                                      [&](const SceneClip& clip) { return clip.name == usualClip; });
        return documentOfScene(scene_, surfaces_.finish(context_.warnings), context_.progress);
    }

private:
    struct ModelUse {
        std::string file;
        /// -1 along each axis that it is mirrored in.
        Int3 mirror{1};
    };

    /// The template's name, and the mesh that was baked for a rig that does not move.
    void skipTemplate() {
        constexpr std::uint64_t quadBytes = 80;
        readText(reader_);
        for (std::uint32_t left = version_ < 10 && reader_.u8() != 0 ? reader_.u32() : 0;
             left > 0 && !reader_.overrun(); --left) {
            reader_.u64();
            reader_.take(reader_.u32());
            reader_.take(reader_.u8() != 0 ? reader_.u32() : 0);
            reader_.take(quadBytes * reader_.u32());
        }
    }

    Status readNodes(std::uint32_t count, int parent, int depth) {
        for (; count > 0 && !reader_.overrun(); --count) {
            TUFF_CHECK(checkRoomForNode(depth, scene_.nodes.size()));
            const auto index = static_cast<int>(scene_.nodes.size());
            scene_.nodes.push_back({cleanText(readText(reader_)), parent});
            uses_.push_back(version_ <= 3 ? readOldNode(index) : readNode());
            TUFF_CHECK(readNodes(reader_.u32(), index, depth + 1));
        }
        return {};
    }

    /// Up to version 3 a rig holds its one clip itself.
    ModelUse readOldNode(std::size_t index) {
        reader_.u32();
        scene_.clips.resize(1);
        scene_.clips[0].name = cleanText(readText(reader_));
        std::vector<NodeKey<PivotPose>> keys = readPoseKeys(reader_, version_);
        std::ranges::for_each(keys, [](NodeKey<PivotPose>& key) { key.value.translation.x *= -1; });
        scene_.clips[0].motions[index] = NodeMotion::of(std::move(keys));
        return {};
    }

    void readModelNames() {
        std::map<std::string, std::size_t> byName;
        std::ranges::for_each(scene_.nodes, [&, i = std::size_t{0}](const SceneNode& node) mutable {
            byName.emplace(node.name, i++);
        });
        for (std::uint32_t left = reader_.u32(); left > 0 && !reader_.overrun(); --left) {
            const auto node = byName.find(cleanText(readText(reader_)));
            const std::string_view file = readText(reader_);
            node == byName.end() ? void() : void(uses_[node->second].file = file);
        }
    }

    /// Its flags for the game and its limits for inverse kinematics are passed over.
    ModelUse readNode() {
        version_ >= 10 ? void(readText(reader_)) : void();
        ModelUse use{std::string(readText(reader_))};
        if (version_ == 4) {
            return use;
        }
        reader_.take((version_ >= 10 ? 128 : 0) + (version_ >= 9 ? 2 : 0) + (version_ >= 6 ? 6 : 0));
        for (int axis = 0; axis < 3; ++axis) {
            use.mirror[axis] = reader_.u8() != 0 ? -1 : 1;
        }
        reader_.take(4);
        if (version_ >= 9) {
            readText(reader_);
            reader_.take(9);
        }
        reader_.take(version_ >= 9 ? std::uint64_t{12} * reader_.u32() : 13);
        return use;
    }

    /// A model's visible layers as one.
    Result<Model> loadModel(const std::string& file) {
        TUFF_TRY(bytes, context_.source.readNamed(file, Source::Reach::Inside));
        TUFF_TRY(model, parseModel(bytes, surfaces_, voxels_, context_.progress).map_error([&](Error error) {
            return prefixed(std::move(error), "\"{}\": ", cleanText(shortened(file, 200))).value();
        }));
        Volume merged;
        for (const Model::Part& layer : model.layers) {
            TUFF_TRY(more, overlay(layer.visible ? layer.voxels : Volume(), merged, context_.progress));
            merged = more;
        }
        model.layers = {{.voxels = merged}};
        return model;
    }

    Status loadModels() {
        std::map<std::string, Model> models;
        middles_.resize(uses_.size());
        for (std::size_t i = 0; i < uses_.size(); ++i) {
            const ModelUse& use = uses_[i];
            if (use.file.empty()) {
                continue;
            }
            if (!models.contains(use.file)) {
                TUFF_TRY(loaded, loadModel(use.file));
                models[use.file] = std::move(loaded);
            }
            const Model& model = models[use.file];
            const AxisMap mirror{.sign = use.mirror};
            TUFF_TRY(voxels, transformed(model.layers[0].voxels, {mirror}, context_.progress));
            scene_.nodes[i].voxels = voxels;
            scene_.nodes[i].pivot = mirror(model.pivot);
            middles_[i] = mirror(Real3(model.size) / 2.0);
        }
        return {};
    }

    Status loadClips() {
        const Path& path = context_.source.path();
        const std::string start = asciiLower(utf8Of(path.stem())) + ".";
        std::set<std::string> names;
        for (const Path& entry : entriesOf(path.parent_path())) {
            const std::string name = utf8Of(entry.filename());
            asciiLower(name).starts_with(start) && extensionOf(entry) == ".vxa" ? void(names.insert(name))
                                                                                : void();
        }
        if (names.size() > mostClips) {
            return fail("the rig has more than {} clips", groupDigits(mostClips));
        }
        for (const std::string& name : names) {
            TUFF_TRY(bytes, context_.source.readNamed(name, Source::Reach::Inside));
            if (Result<SceneClip> clip = parseClip(bytes, scene_.nodes, middles_)) {
                scene_.clips.push_back(std::move(*clip));
            } else {
                context_.warnings.push_back(
                    fmt::format("left out the clip \"{}\", as {}", cleanText(name), clip.error().cause));
            }
        }
        if (scene_.clips.empty() && scene_.nodes.size() > 1) {
            context_.warnings.emplace_back(
                "found no .vxa clip beside the rig, so its parts lie on one point");
        }
        return {};
    }

    const ReadContext& context_;
    ByteReader reader_;
    int version_;
    NodeScene scene_;
    /// By node.
    std::vector<ModelUse> uses_;
    std::vector<Real3> middles_;
    SurfaceEntries surfaces_;
    double voxels_ = 0;
};

} // namespace

Result<Document> readRig(const ReadContext& context) {
    return RigParser(context).run();
}

} // namespace tuff::voxedit
