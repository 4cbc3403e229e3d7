#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/magica/magica.hpp"

namespace tuff::magica {
namespace {

constexpr const char* attachmentName = "magicavoxel";

} // namespace

ObjectExtras ObjectExtras::of(const Layer& layer) {
    ObjectExtras notes;
    const auto found = layer.attachments.find(attachmentName);
    if (found == layer.attachments.end()) {
        return notes;
    }
    const Values& values = found->second.values;
    if (const auto* number = findValue<std::int64_t>(values, "layer")) {
        notes.layer = static_cast<int>(*number);
    }
    const auto* hidden = findValue<bool>(values, "hidden");
    notes.hiddenItself = hidden && *hidden;
    const auto* corners = findValue<std::vector<Int3>>(values, "canvas");
    if (corners && corners->size() == 2 && Box::everything().contains(corners->front()) &&
        Box::everything().contains(corners->back())) {
        notes.canvas = {corners->front(), corners->back()};
    }
    ByteReader reader(carried(layer.attachments, attachmentName));
    notes.attributes = {readDictionary(reader), readDictionary(reader)};
    return notes;
}

void ObjectExtras::attachTo(Layer& target) const {
    Values values{{"hidden", hiddenItself}};
    if (layer) {
        values["layer"] = std::int64_t{*layer};
    }
    if (!canvas.empty()) {
        values["canvas"] = std::vector{canvas.min, canvas.max};
    }
    target.attachments[attachmentName] = {.values = std::move(values)};
    Bytes dictionaries;
    for (const Dictionary& dictionary :
         attributes == ObjectExtras().attributes ? std::span<const Dictionary>() : attributes) {
        appendDictionary(dictionaries, dictionary);
    }
    carry(target.attachments, attachmentName, dictionaries);
}

void keepSceneExtras(Document& document, const Scene& scene) {
    Bytes chunks = scene.leadingChunks;
    appendBytes(chunks, encodeSceneExtras(scene));
    Bytes file = fileHeader(scene.version, chunks.size());
    appendBytes(file, chunks);
    carry(document.attachments, attachmentName, file);
}

Scene sceneExtrasOf(const Document& document) {
    Scene kept = parseScene(carried(document.attachments, attachmentName)).value_or(Scene());
    kept.models.clear();
    kept.nodes.clear();
    return kept;
}

} // namespace tuff::magica

void tuff::addMagicaVoxelFormat(FormatRegistry& registry) {
    const Keeps keeps{.layers = true,
                      .hiddenLayers = true,
                      .surfaces = true,
                      .frames = true,
                      .tree = true,
                      .colours = "255"};
    registry.add(withLayerWriter(
        {"magicavoxel-vox", "MagicaVoxel scene", ".vox", keeps, startingWith(magica::magic), magica::read},
        magica::write));
}
