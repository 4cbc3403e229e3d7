#include "tuff/formats/json.hpp"
#include "tuff/formats/native/outline.hpp"
#include "tuff/volume/measure.hpp"

namespace tuff::native {
namespace {

/// JSON has no numbers that are not finite, and writes them as null.
double readReal(const Json& json) {
    return json.is_null() ? std::nan("") : json.get<double>();
}

Value readValue(const Json& json) {
    if (json.contains("flag")) {
        return json["flag"].get<bool>();
    }
    if (json.contains("integer")) {
        return jsonInteger<std::int64_t>(json["integer"]);
    }
    if (json.contains("real")) {
        return readReal(json["real"]);
    }
    if (json.contains("reals")) {
        std::vector<double> reals;
        std::ranges::transform(jsonArray(json["reals"]), std::back_inserter(reals), readReal);
        return reals;
    }
    if (json.contains("text")) {
        return json["text"].get<std::string>();
    }
    if (json.contains("colour")) {
        return jsonColour(json["colour"]);
    }
    if (json.contains("point")) {
        return jsonPoint(json["point"]);
    }
    std::vector<Int3> points;
    std::ranges::transform(jsonArray(json.at("points")), std::back_inserter(points), jsonPoint);
    return points;
}

struct OutlineReader {
    const NodeTable& nodes;
    const Blobs& blobs;

    Volume volume(const Json& json) const {
        const auto level = static_cast<int>(jsonInteger(json.at("level"), 1, Volume::highestLevel));
        const Json& root = json.at("root");
        const Result<Node> node = nodes.find({NodeReference::Kind{jsonInteger<std::uint32_t>(root.at(0))},
                                              jsonInteger<std::uint32_t>(root.at(1))},
                                             level);
        if (!node) {
            throw BadJsonValue("a volume refers to voxels that are not there");
        }
        return {*node, level};
    }

    Attachments attachments(const Json& json) const {
        Attachments all;
        for (const auto& [name, item] : json.items()) {
            Attachment& attachment = all[name];
            attachment.version = jsonInteger<int>(item.at("version"));
            for (const auto& [key, value] : item.at("values").items()) {
                attachment.values[key] = readValue(value);
            }
            if (item.contains("blob")) {
                attachment.bytes = blobs[jsonInteger(item["blob"], 0, std::ssize(blobs) - 1)];
            }
            if (item.contains("volume")) {
                attachment.volume = volume(item["volume"]);
            }
        }
        return all;
    }

    decltype(Layer::content) content(const Json& json, int depth) const {
        if (json.contains("children")) {
            return GroupContent{layers(json["children"], depth + 1), json.at("flipbook").get<bool>(),
                                jsonInteger<int>(json.at("current_frame"))};
        }
        if (json.contains("link")) {
            return LinkContent{LayerId{jsonInteger<std::uint32_t>(json["link"])}};
        }
        VolumeContent voxels{volume(json.at("volume"))};
        if (json.contains("bounds")) {
            voxels.bounds = Box{jsonPoint(json["bounds"].at("min")), jsonPoint(json["bounds"].at("max"))};
        }
        return voxels;
    }

    LayerList layers(const Json& list, int depth) const {
        if (depth > deepestLayerNesting) {
            throw BadJsonValue("layers are nested too deeply");
        }
        LayerList result;
        for (const Json& json : jsonArray(list)) {
            Layer layer{LayerId{jsonInteger<std::uint32_t>(json.at("id"))}};
            layer.name = jsonText(json.at("name"));
            layer.content = content(json, depth);
            layer.visible = json.at("visible").get<bool>();
            layer.locked = json.at("locked").get<bool>();
            layer.voxelSize = {jsonInteger<std::int64_t>(json.at("voxel_size_um"))};
            layer.transform = {{jsonPoint(json.at("axes")), jsonPoint(json.at("signs"))},
                               jsonPoint(json.at("offset"))};
            layer.pivot = jsonPoint(json.at("pivot"));
            layer.frameMilliseconds = jsonInteger<int>(json.at("frame_ms"));
            layer.attachments = attachments(json.at("attachments"));
            result.emplace_back(std::move(layer));
        }
        return result;
    }

    Selection selection(const Json& json) const {
        const Volume cells = volume(json);
        if (!cells.empty() && distinctVoxels(cells) != std::vector{Selection::mark}) {
            throw BadJsonValue("the selection holds colours");
        }
        return Selection::fromMarks(cells);
    }
};

} // namespace

Result<Document> readOutline(ByteView text, const NodeTable& nodes, const Blobs& blobs) {
    const OutlineReader reader{nodes, blobs};
    Result<Document> result = readingJson(text, [&](const Json& json) -> Result<Document> {
        Document document;
        document.layers = reader.layers(json.at("layers"), 0);
        document.palette = Shared(jsonPalette(json.at("palette"), Palette::standard()));
        document.selection = reader.selection(json.at("selection"));
        document.attachments = reader.attachments(json.at("attachments"));
        document.nextLayerId = jsonInteger<std::uint32_t>(json.at("next_layer_id"));
        return document;
    });
    if (!result) {
        return fail("the file is damaged: {}", result.error().cause);
    }
    return result;
}

} // namespace tuff::native
