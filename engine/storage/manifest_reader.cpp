#include "engine/document/working_state.hpp"
#include "engine/storage/block_json.hpp"
#include "engine/storage/clip_json.hpp"
#include "engine/storage/json.hpp"
#include "engine/storage/manifest.hpp"
#include "engine/volume/measure.hpp"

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

Pose readPose(const Json& json) {
    return {jsonVector(json.at("position")), jsonVector(json.at("rotation")), jsonVector(json.at("scale"))};
}

/// A number stands for the clip that was at that place in the previous manifest.
ClipList readClips(const Json& list, const ClipList& previous) {
    ClipList clips;
    for (const Json& json : jsonArray(list)) {
        clips.push_back(json.is_number() ? previous[jsonInteger(json, 0, std::ssize(previous) - 1)]
                                         : Shared(jsonClip(json)));
    }
    return clips;
}

void indexLayers(const LayerList& layers, std::map<LayerId, Shared<Layer>>& index) {
    for (const Shared<Layer>& layer : layers) {
        index.emplace(layer->id, layer);
        indexLayers(layer->children(), index);
    }
}

struct ManifestReader {
    const NodeTable& nodes;
    const Blobs& blobs;
    Missing& missing;
    std::map<LayerId, Shared<Layer>> previousLayers;

    /// Clears `whole` if voxels are missing.
    Volume volume(const Json& json, bool& whole) const {
        const auto level = static_cast<int>(jsonInteger(json.at("level"), 1, Volume::highestLevel));
        const Json& root = json.at("root");
        const NodeTable::Entry found =
            nodes.find({NodeReference::Kind{jsonInteger<std::uint32_t>(root.at(0))},
                        jsonInteger<std::uint32_t>(root.at(1))},
                       level);
        whole = whole && found.whole;
        return {found.node, level};
    }

    std::optional<Shared<Bytes>> blob(const Json& json) const {
        const std::size_t number = jsonInteger<std::uint32_t>(json);
        missing.blobsWritten = std::max(missing.blobsWritten, number + 1);
        return number < blobs.size() ? std::optional(blobs[number]) : std::nullopt;
    }

    BlockTable blocks(const Json& json) const {
        const std::optional<Shared<Bytes>> data = json.contains("blob") ? blob(json["blob"]) : std::nullopt;
        if (json.contains("blob") && !data) {
            missing.attachments.push_back(LayerId::None);
        }
        return jsonBlockTable(json, data ? data->get() : nullptr);
    }

    Attachments attachments(const Json& json, LayerId owner) const {
        Attachments all;
        for (const auto& [name, item] : json.items()) {
            Attachment attachment{jsonInteger<int>(item.at("version"))};
            for (const auto& [key, value] : item.at("values").items()) {
                attachment.values[key] = readValue(value);
            }
            bool whole = true;
            if (item.contains("blob")) {
                attachment.bytes = blob(item["blob"]);
                whole = attachment.bytes.has_value();
            }
            if (item.contains("volume")) {
                attachment.volume = volume(item["volume"], whole);
            }
            if (whole) {
                all[name] = std::move(attachment);
            } else {
                missing.attachments.push_back(owner);
            }
        }
        return all;
    }

    decltype(Layer::content) content(const Json& json, LayerId id, int depth) {
        if (json.contains("children")) {
            return GroupContent{layers(json["children"], depth + 1), json.at("flipbook").get<bool>(),
                                jsonInteger<int>(json.at("current_frame"))};
        }
        if (json.contains("link")) {
            return LinkContent{LayerId{jsonInteger<std::uint32_t>(json["link"])}};
        }
        bool whole = true;
        VolumeContent voxels{volume(json.at("volume"), whole)};
        if (!whole) {
            missing.voxels.push_back(id);
        }
        if (json.contains("bounds")) {
            voxels.bounds = Box{jsonPoint(json["bounds"].at("min")), jsonPoint(json["bounds"].at("max"))};
        }
        return voxels;
    }

    LayerList layers(const Json& list, int depth) {
        if (depth > deepestLayerNesting) {
            throw BadJsonValue("layers are nested too deeply");
        }
        LayerList result;
        for (const Json& json : jsonArray(list)) {
            if (json.is_number()) {
                // Each may be taken once, so that no manifest can multiply the layers.
                auto unchanged = previousLayers.extract(LayerId{jsonInteger<std::uint32_t>(json)});
                if (!unchanged) {
                    throw BadJsonValue("it refers to a layer that is not there");
                }
                result.push_back(std::move(unchanged.mapped()));
                continue;
            }
            Layer layer{LayerId{jsonInteger<std::uint32_t>(json.at("id"))}};
            layer.name = jsonText(json.at("name"));
            layer.content = content(json, layer.id, depth);
            layer.visible = json.at("visible").get<bool>();
            layer.locked = json.at("locked").get<bool>();
            layer.voxelSize = {jsonInteger<std::int64_t>(json.at("voxel_size_um"))};
            layer.transform = {{jsonPoint(json.at("axes")), jsonPoint(json.at("signs"))},
                               jsonPoint(json.at("offset"))};
            layer.pivot = jsonPoint(json.at("pivot"));
            layer.frameMilliseconds = jsonInteger<int>(json.at("frame_ms"));
            layer.attachments = attachments(json.at("attachments"), layer.id);
            layer.pose = json.contains("pose") ? readPose(json["pose"]) : Pose();
            layer.pivotOnOrigin = json.value("pivot_on_origin", false);
            layer.attached = json.contains("attached") ? layers(json["attached"], depth + 1) : LayerList();
            result.emplace_back(std::move(layer));
        }
        return result;
    }

    Selection selection(const Json& json) const {
        bool whole = true;
        const Volume cells = volume(json, whole);
        if (!whole) {
            missing.selection = true;
            return {};
        }
        if (!cells.empty() && distinctVoxels(cells) != std::vector{Selection::mark}) {
            throw BadJsonValue("the selection holds colours");
        }
        return Selection::fromMarks(cells);
    }
};

/// A file from before selections had layers gets the layer that it would be opened on.
LayerId selectionLayerFor(const Json& json, Document& document) {
    if (document.selection.empty()) {
        return LayerId::None;
    }
    if (json.contains("selection_layer")) {
        const LayerId stated{jsonInteger<std::uint32_t>(json["selection_layer"])};
        if (stated == LayerId::None || document.find(stated)) {
            return stated;
        }
    }
    document.selectionLayer = LayerId::None;
    return validate(document) ? storedActiveLayer(document) : LayerId::None;
}

} // namespace

Result<Document> readManifest(ByteView text, const ManifestSources& sources) {
    Missing unwanted;
    ManifestReader reader{sources.nodes, sources.blobs, sources.missing ? *sources.missing : unwanted};
    Document document = sources.previous ? *sources.previous : Document();
    indexLayers(document.layers, reader.previousLayers);
    Result<Document> result = readingJson(text, [&](const Json& json) -> Result<Document> {
        const auto stated = [&](const char* key) { return !sources.previous || json.contains(key); };
        document.layers = reader.layers(json.at("layers"), 0);
        if (stated("palette")) {
            Palette palette = jsonPalette(json.at("palette"), Palette::standard());
            palette.blocks =
                json.contains("blocks") ? reader.blocks(json["blocks"]) : document.palette->blocks;
            document.palette = Shared(std::move(palette));
        }
        if (stated("selection")) {
            document.selection = reader.selection(json.at("selection"));
        }
        if (stated("attachments")) {
            document.attachments = reader.attachments(json.at("attachments"), LayerId::None);
            document.workingState = document.attachments;
            std::erase_if(document.attachments,
                          [](const auto& named) { return isWorkingState(named.first); });
            std::erase_if(document.workingState,
                          [](const auto& named) { return !isWorkingState(named.first); });
        }
        document.clips = json.contains("clips") ? readClips(json["clips"], document.clips) : ClipList();
        document.nextLayerId = jsonInteger<std::uint32_t>(json.at("next_layer_id"));
        document.selectionLayer = selectionLayerFor(json, document);
        if (!unwanted.voxels.empty() || !unwanted.attachments.empty() || unwanted.selection) {
            return fail("it refers to voxels or data that are not there");
        }
        return document;
    });
    if (!result) {
        return prefixed(result.error(), "the file is damaged: ");
    }
    return result;
}

} // namespace tuff::native
