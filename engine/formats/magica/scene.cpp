#include "engine/formats/magica/scene.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/magica/materials.hpp"

#include <algorithm>
#include <numeric>

namespace tuff::magica {
namespace {

Palette defaultPalette() {
    Palette palette;
    std::iota(palette.order.begin(), palette.order.end(), MaterialId{1});
    const auto cubeLevel = [](int step) { return static_cast<std::uint8_t>(255 - 51 * (step % 6)); };
    for (int n = 0; n < 215; ++n) {
        palette.entries[n + 1].colour = {cubeLevel(n / 36), cubeLevel(n / 6), cubeLevel(n)};
    }
    constexpr std::array<std::uint8_t, 10> levels{0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    for (int i = 0; i < 10; ++i) {
        palette.entries[216 + i].colour = {levels[i], 0, 0};
        palette.entries[226 + i].colour = {0, levels[i], 0};
        palette.entries[236 + i].colour = {0, 0, levels[i]};
        palette.entries[246 + i].colour = {levels[i], levels[i], levels[i]};
    }
    return palette;
}

Result<GridTransform> transformOf(const Dictionary& key) {
    const int code = parseNumber<int>(lookUp(key, "_r", "4")).value_or(0);
    GridTransform transform;
    transform.axes.source = {code & 3, code >> 2 & 3, 3 - (code & 3) - (code >> 2 & 3)};
    const std::vector<std::string_view> offset = splitText(lookUp(key, "_t", "0 0 0"), " ");
    bool sound = offset.size() == 3;
    for (int axis = 0; axis < 3 && sound; ++axis) {
        transform.axes.sign[axis] = (code >> (4 + axis) & 1) != 0 ? -1 : 1;
        transform.offset[axis] = parseNumber<int>(offset[axis]).value_or(coordinateLimit);
    }
    if (!sound || !transform.axes.valid() || !Box::everything().contains(transform.offset)) {
        return fail("an object has a rotation or a position that is not valid");
    }
    return transform;
}

/// A MATT chunk, as the MATL chunk that has replaced it.
Dictionary readOldMaterial(ByteReader& content) {
    constexpr std::array types{"_diffuse", "_metal", "_glass", "_emit"};
    constexpr std::array properties{"_plastic", "_rough", "_spec", "_ior", "_att", "_flux", "_glow"};
    const std::uint32_t type = content.u32();
    Dictionary material{{"_type", types[type < types.size() ? type : 0]},
                        {"_weight", fmt::format("{}", content.read<float>())}};
    const std::uint32_t present = content.remaining() >= 4 ? content.u32() : 0;
    for (std::size_t i = 0; i < properties.size() && content.remaining() >= 4; ++i) {
        if ((present >> i & 1) != 0) {
            material[properties[i]] = fmt::format("{}", content.read<float>());
        }
    }
    return material;
}

struct FileChunk {
    std::string_view id;
    ByteView content;
    ByteView children;
    ByteView whole;
};

FileChunk readFileChunk(ByteReader& reader) {
    const ByteView start = reader.rest();
    const std::string_view id = reader.text(4);
    const std::uint32_t contentSize = reader.u32();
    const std::uint32_t childrenSize = reader.u32();
    return {id, reader.take(contentSize), reader.take(childrenSize),
            start.first(start.size() - reader.remaining())};
}

class SceneParser {
public:
    explicit SceneParser(int version) : scene_{.version = version, .palette = defaultPalette()} {}

    Status readChunk(const FileChunk& chunk, ByteReader& content) {
        const std::string_view id = chunk.id;
        const bool leads = std::exchange(leading_, false);
        if (id == "SIZE") {
            return readSize(content);
        }
        if (id == "XYZI") {
            return readVoxels(content);
        }
        if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            return readNode(id, content);
        }
        if (id == "TDCZ") {
            return fail("this is a Teardown model, which cannot be opened; save it from MagicaVoxel instead");
        }
        if (id == "RGBA") {
            readColours(content);
        } else if (id == "IMAP") {
            readOrder(content);
        } else if (id == "MATL" || id == "MATT") {
            readMaterial(id, content);
        } else if (id == "LAYR") {
            const int layer = content.i32();
            scene_.layers[layer] = readDictionary(content);
        } else if (id == "rOBJ") {
            scene_.renderSettings.push_back(readDictionary(content));
        } else if (id == "rCAM") {
            const int camera = content.i32();
            scene_.cameras[camera] = readDictionary(content);
        } else if (id != "PACK") {
            appendBytes(leads ? scene_.leadingChunks : scene_.otherChunks, chunk.whole);
            leading_ = leads;
            readMeta(chunk);
        }
        return {};
    }

    Result<Scene> finish() {
        if (size_) {
            return fail("the last model has a size but no voxels");
        }
        Palette& palette = scene_.palette;
        for (int id = Palette::size; id > 0; --id) {
            if (palette.entries[id].surface == Surface()) {
                palette.defaultMaterial = static_cast<MaterialId>(id);
            }
        }
        return std::move(scene_);
    }

private:
    void readMeta(const FileChunk& chunk) {
        if (ByteReader content(chunk.content); chunk.id == "META") {
            scene_.meta = readDictionary(content);
        }
    }

    Status readSize(ByteReader& content) {
        // Some programs declare more than a voxel's bytes can reach.
        constexpr int longestSide = 65'536;
        const auto size = content.read<Int3>();
        if (size_ || !Box{Int3(0), Int3(longestSide + 1)}.contains(size)) {
            return fail("model {} has no voxels, or a size outside 0 to {}", scene_.models.size() + 1,
                        groupDigits(longestSide));
        }
        size_ = size;
        return {};
    }

    Status readVoxels(ByteReader& content) {
        if (!size_) {
            return fail("model {} has no size", scene_.models.size() + 1);
        }
        scene_.models.push_back({*size_, content.take(std::uint64_t{4} * content.u32())});
        size_.reset();
        return {};
    }

    Status readNode(std::string_view id, ByteReader& content) {
        const auto [place, isNew] = scene_.nodes.try_emplace(content.i32());
        if (!isNew) {
            return fail("two objects have the id {}", place->first);
        }
        SceneNode& node = place->second;
        const Dictionary& attributes = node.attributes = readDictionary(content);
        node.name = cleanText(lookUp(attributes, "_name"));
        node.hidden = lookUp(attributes, "_hidden") == "1";
        node.loops = lookUp(attributes, "_loop") == "1";
        if (id == "nTRN") {
            node.children.push_back(content.i32());
            content.i32();
            node.layer = content.i32();
        } else {
            node.kind = id == "nGRP" ? SceneNode::Kind::Group : SceneNode::Kind::Shape;
        }
        for (std::uint32_t left = content.u32(); left > 0 && !content.overrun(); --left) {
            TUFF_CHECK(readItem(node, content));
        }
        return {};
    }

    /// One child of a group, or one key of a transform or a shape.
    static Status readItem(SceneNode& node, ByteReader& content) {
        if (node.kind == SceneNode::Kind::Group) {
            node.children.push_back(content.i32());
            return {};
        }
        const int model = node.kind == SceneNode::Kind::Shape ? content.i32() : 0;
        const Dictionary key = readDictionary(content);
        const int frame = std::max(0, parseNumber<int>(lookUp(key, "_f")).value_or(0));
        if (node.kind == SceneNode::Kind::Shape) {
            node.models.emplace(frame, model);
        } else {
            TUFF_TRY(transform, transformOf(key));
            node.transforms.emplace(frame, transform);
        }
        return {};
    }

    void readColours(ByteReader& content) {
        for (int id = 1; id <= Palette::size; ++id) {
            scene_.palette.entries[id].colour = content.read<Rgb>();
            if (const std::uint8_t alpha = content.u8(); alpha != 255) {
                scene_.alphas[id] = alpha;
            }
        }
    }

    /// The order only affects the display, so one that is not a permutation is ignored.
    void readOrder(ByteReader& content) {
        std::vector<MaterialId> order;
        std::ranges::remove_copy(content.take(256), std::back_inserter(order), 0);
        if (std::ranges::is_permutation(order, scene_.palette.order)) {
            std::ranges::copy(order, scene_.palette.order.begin());
        }
    }

    void readMaterial(std::string_view id, ByteReader& content) {
        const int index = content.i32();
        const Surface surface = surfaceOf(scene_.materials[index] = id == "MATL" ? readDictionary(content)
                                                                                 : readOldMaterial(content));
        if (index >= 1 && index <= Palette::size) {
            scene_.palette.entries[index].surface = surface;
        }
    }

    Scene scene_;
    /// Of the model whose voxels come next.
    std::optional<Int3> size_;
    /// No chunk so far is one that Tuff uses.
    bool leading_ = true;
};

} // namespace

Dictionary readDictionary(ByteReader& reader) {
    Dictionary dictionary;
    for (std::uint32_t left = reader.u32(); left > 0 && !reader.overrun(); --left) {
        const std::string_view key = reader.text(reader.u32());
        dictionary[std::string(key)] = reader.text(reader.u32());
    }
    return dictionary;
}

std::string_view lookUp(const Dictionary& dictionary, std::string_view key, std::string_view otherwise) {
    const auto found = dictionary.find(key);
    return found == dictionary.end() ? otherwise : found->second;
}

void rewriteMeta(Scene& scene) {
    Bytes content;
    appendDictionary(content, scene.meta);
    const Bytes leading = std::exchange(scene.leadingChunks, {});
    const Bytes others = std::exchange(scene.otherChunks, {});
    if (!scene.meta.empty()) {
        appendChunk(scene.leadingChunks, "META", content);
    }
    for (const auto& [old, kept] :
         {std::pair(&leading, &scene.leadingChunks), std::pair(&others, &scene.otherChunks)}) {
        for (ByteReader reader(*old); reader.remaining() > 0;) {
            const FileChunk chunk = readFileChunk(reader);
            appendBytes(*kept, chunk.id == "META" ? ByteView() : chunk.whole);
        }
    }
}

Result<Scene> parseScene(ByteView file) {
    ByteReader reader(file);
    if (reader.text(magic.size()) != magic) {
        return fail("this is not a MagicaVoxel file, nor a whole Slab6 model");
    }
    SceneParser parser(reader.i32());
    const FileChunk main = readFileChunk(reader);
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    if (main.id != "MAIN") {
        return fail("the file is damaged: it has no MAIN chunk");
    }

    for (ByteReader children(main.children); children.remaining() > 0;) {
        const FileChunk chunk = readFileChunk(children);
        ByteReader content(chunk.content);
        const Status status = children.overrun() ? Status() : parser.readChunk(chunk, content);
        if (children.overrun() || content.overrun()) {
            return fail("the file is damaged: its \"{}\" chunk is cut short", cleanText(chunk.id));
        }
        TUFF_CHECK(status);
    }
    return parser.finish();
}

} // namespace tuff::magica
