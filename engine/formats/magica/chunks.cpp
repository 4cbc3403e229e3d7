#include "engine/formats/carried.hpp"
#include "engine/formats/magica/scene.hpp"

#include <algorithm>

namespace tuff::magica {
namespace {

void appendNumbers(Bytes& out, std::initializer_list<std::int32_t> numbers) {
    for (const std::int32_t number : numbers) {
        appendValue(out, number);
    }
}

Dictionary keyAt(int frame, std::size_t keyCount) {
    return keyCount > 1 ? Dictionary{{"_f", std::to_string(frame)}} : Dictionary();
}

void appendTransform(Bytes& out, const SceneNode& node) {
    appendNumbers(out, {node.children.front(), -1, node.layer, static_cast<int>(node.transforms.size())});
    for (const auto& [frame, transform] : node.transforms) {
        Dictionary key = keyAt(frame, node.transforms.size());
        if (const AxisMap& axes = transform.axes; axes != AxisMap()) {
            const Int3 negated = glm::max(-axes.sign, 0);
            key["_r"] = std::to_string(axes.source.x | axes.source.y << 2 | negated.x << 4 | negated.y << 5 |
                                       negated.z << 6);
        }
        if (const Int3 offset = transform.offset; offset != Int3(0)) {
            key["_t"] = fmt::format("{} {} {}", offset.x, offset.y, offset.z);
        }
        appendDictionary(out, key);
    }
}

} // namespace

void appendDictionary(Bytes& out, const Dictionary& dictionary) {
    appendNumbers(out, {static_cast<int>(dictionary.size())});
    for (const auto& [key, value] : dictionary) {
        for (const std::string_view text : {std::string_view(key), std::string_view(value)}) {
            appendNumbers(out, {static_cast<int>(text.size())});
            appendBytes(out, bytesOf(text));
        }
    }
}

void appendChunk(Bytes& out, std::string_view id, ByteView content) {
    appendBytes(out, bytesOf(id));
    appendNumbers(out, {static_cast<int>(content.size()), 0});
    appendBytes(out, content);
}

Bytes fileHeader(int version, std::size_t chunkBytes) {
    Bytes out(magic.begin(), magic.end());
    appendNumbers(out, {version});
    appendBytes(out, bytesOf(std::string_view("MAIN")));
    appendNumbers(out, {0, static_cast<int>(chunkBytes)});
    return out;
}

Bytes encodeNodes(const Scene& scene) {
    Bytes out;
    for (const auto& [id, node] : scene.nodes) {
        Dictionary attributes = node.attributes;
        const bool animated = node.models.size() > 1 || node.transforms.size() > 1;
        std::erase_if(attributes, [&](const auto& entry) {
            return entry.first == "_hidden" || (animated && entry.first == "_loop");
        });
        if (!node.name.empty()) {
            attributes["_name"] = std::string(nameToWrite(node.name, lookUp(attributes, "_name")));
        }
        if (node.hidden) {
            attributes["_hidden"] = "1";
        }
        if (animated && node.loops) {
            attributes["_loop"] = "1";
        }
        Bytes content;
        appendNumbers(content, {id});
        appendDictionary(content, attributes);
        if (node.kind == SceneNode::Kind::Transform) {
            appendTransform(content, node);
        } else if (node.kind == SceneNode::Kind::Group) {
            appendNumbers(content, {static_cast<int>(node.children.size())});
            appendBytes(content, bytesOf(node.children));
        } else {
            appendNumbers(content, {static_cast<int>(node.models.size())});
            for (const auto& [frame, model] : node.models) {
                appendNumbers(content, {model});
                appendDictionary(content, keyAt(frame, node.models.size()));
            }
        }
        appendChunk(out, std::array{"nTRN", "nGRP", "nSHP"}[static_cast<int>(node.kind)], content);
    }
    return out;
}

Bytes encodeSceneExtras(const Scene& scene) {
    Bytes out;
    const auto appendAll = [&](std::string_view name, const std::map<int, Dictionary>& all,
                               std::initializer_list<int> end) {
        for (const auto& [id, dictionary] : all) {
            Bytes content;
            appendNumbers(content, {id});
            appendDictionary(content, dictionary);
            appendNumbers(content, end);
            appendChunk(out, name, content);
        }
    };
    appendAll("LAYR", scene.layers, {-1});

    std::array<std::uint32_t, 256> colours{};
    for (int id = 1; id <= Palette::size; ++id) {
        const std::uint32_t alpha = scene.alphas.contains(id) ? scene.alphas.at(id) : 255;
        colours[id - 1] = (Voxel(1, scene.palette.entries[id].colour).bits() & 0xFFFFFF) | alpha << 24;
    }
    appendChunk(out, "RGBA", bytesOf(colours));
    if (!std::ranges::is_sorted(scene.palette.order)) {
        std::array<MaterialId, 256> slots{};
        std::ranges::copy(scene.palette.order, slots.begin());
        appendChunk(out, "IMAP", slots);
    }
    appendAll("MATL", scene.materials, {});
    for (const Dictionary& settings : scene.renderSettings) {
        Bytes content;
        appendDictionary(content, settings);
        appendChunk(out, "rOBJ", content);
    }
    appendAll("rCAM", scene.cameras, {});
    appendBytes(out, scene.otherChunks);
    return out;
}

} // namespace tuff::magica
