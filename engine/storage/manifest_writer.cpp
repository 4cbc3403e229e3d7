#include "engine/storage/block_json.hpp"
#include "engine/storage/clip_json.hpp"
#include "engine/storage/json.hpp"
#include "engine/storage/manifest.hpp"

namespace tuff::native {
namespace {

/// A value under a key that names its type.
struct TypedValue {
    Json operator()(bool flag) const { return {{"flag", flag}}; }
    Json operator()(std::int64_t integer) const { return {{"integer", integer}}; }
    Json operator()(double real) const { return {{"real", real}}; }
    Json operator()(const std::string& text) const { return {{"text", text}}; }
    Json operator()(Rgb colour) const { return {{"colour", hexColour(colour)}}; }
    Json operator()(Int3 point) const { return {{"point", toJson(point)}}; }
    Json operator()(const std::vector<double>& reals) const { return {{"reals", reals}}; }
    Json operator()(const std::vector<Int3>& points) const {
        Json list = Json::array();
        for (const Int3 point : points) {
            list.push_back(toJson(point));
        }
        return {{"points", std::move(list)}};
    }
};

struct ManifestWriter {
    NodeTableWriter& nodes;
    Blobs& blobs;
    std::map<LayerId, const Layer*> previousLayers;

    Json write(const Volume& volume) const {
        const NodeReference root = nodes.add(volume);
        return {{"level", volume.level()}, {"root", {static_cast<std::uint32_t>(root.kind), root.value}}};
    }

    Json write(const Attachments& attachments) const {
        Json all = Json::object();
        for (const auto& [name, attachment] : attachments) {
            Json& json = all[name] = {{"version", attachment.version}, {"values", Json::object()}};
            for (const auto& [key, value] : attachment.values) {
                json["values"][key] = std::visit(TypedValue(), value);
            }
            if (attachment.bytes) {
                const auto known = std::ranges::find(blobs, attachment.bytes->get(), &Shared<Bytes>::get);
                json["blob"] = known - blobs.begin();
                if (known == blobs.end()) {
                    blobs.push_back(*attachment.bytes);
                }
            }
            if (attachment.volume) {
                json["volume"] = write(*attachment.volume);
            }
        }
        return all;
    }

    Json write(const Layer& layer) const {
        Json json{{"id", static_cast<std::uint32_t>(layer.id)},
                  {"name", layer.name},
                  {"visible", layer.visible},
                  {"locked", layer.locked},
                  {"voxel_size_um", layer.voxelSize.micrometres},
                  {"axes", toJson(layer.transform.axes.source)},
                  {"signs", toJson(layer.transform.axes.sign)},
                  {"offset", toJson(layer.transform.offset)},
                  {"pivot", toJson(layer.pivot)},
                  {"frame_ms", layer.frameMilliseconds},
                  {"attachments", write(layer.attachments)}};
        if (const Pose& pose = layer.pose; !pose.atRest()) {
            json["pose"] = {{"position", toJson(pose.position)},
                            {"rotation", toJson(pose.rotation)},
                            {"scale", toJson(pose.scale)}};
        }
        if (layer.pivotOnOrigin) {
            json["pivot_on_origin"] = true;
        }
        if (!layer.attached.empty()) {
            json["attached"] = write(layer.attached);
        }
        if (const VolumeContent* content = layer.asVolume()) {
            json["volume"] = write(content->volume);
            if (content->bounds) {
                json["bounds"] = {{"min", toJson(content->bounds->min)},
                                  {"max", toJson(content->bounds->max)}};
            }
        } else if (const GroupContent* group = layer.asGroup()) {
            json["children"] = write(group->children);
            json["flipbook"] = group->flipbook;
            json["current_frame"] = group->currentFrame;
        } else {
            json["link"] = static_cast<std::uint32_t>(layer.asLink()->source);
        }
        return json;
    }

    Json write(const LayerList& layers) const {
        Json list = Json::array();
        for (const Shared<Layer>& layer : layers) {
            const auto previous = previousLayers.find(layer->id);
            const bool same = previous != previousLayers.end() && previous->second == layer.get();
            list.push_back(same ? Json(static_cast<std::uint32_t>(layer->id)) : write(*layer));
        }
        return list;
    }
};

} // namespace

std::string writeManifest(const Document& document, NodeTableWriter& nodes, Blobs& blobs,
                          const Document* previous) {
    const ManifestWriter writer{nodes, blobs,
                                previous ? previous->index() : std::map<LayerId, const Layer*>()};
    Json json{{"layers", writer.write(document.layers)}, {"next_layer_id", document.nextLayerId}};
    if (!previous || previous->palette != document.palette) {
        json["palette"] = toJson(*document.palette);
    }
    if (document.palette->blocks != (previous ? previous->palette->blocks : BlockTable())) {
        json["blocks"] = blocksToJson(document.palette->blocks, blobs);
    }
    if (!previous || previous->selection != document.selection) {
        json["selection"] = writer.write(document.selection.cells());
    }
    if (!document.selection.empty()) {
        json["selection_layer"] = static_cast<std::uint32_t>(document.selectionLayer);
    }
    if (!previous || previous->attachments != document.attachments ||
        previous->workingState != document.workingState) {
        json["attachments"] = writer.write(document.attachments);
        json["attachments"].update(writer.write(document.workingState));
    }
    const ClipList none;
    const ClipList& known = previous ? previous->clips : none;
    for (const Shared<Clip>& clip : document.clips) {
        const auto same = std::ranges::find(known, clip.get(), &Shared<Clip>::get);
        json["clips"].push_back(same == known.end() ? toJson(*clip) : Json(same - known.begin()));
    }
    return dumpJson(json);
}

} // namespace tuff::native
