#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/magica/clip_choice.hpp"
#include "engine/formats/magica/magica.hpp"

namespace tuff::magica {
namespace {

constexpr const char* attachmentName = "magicavoxel";
constexpr std::array loopedKeysNames{"looped_places", "looped_models"};

/// Removes the option from `arguments`, and leaves those of any writer of layers.
std::optional<std::string> takeClipName(Values& arguments) {
    const auto* given = findValue<std::string>(arguments, "clip");
    std::optional<std::string> name = given ? std::optional(*given) : std::nullopt;
    if (name) {
        arguments.erase("clip");
    }
    return name;
}

/// Lets a format that `withLayerWriter` has completed choose a clip.
Format withClipOption(Format format) {
    format.writeParameters.push_back(
        {.name = "clip",
         .help =
             "The clip to write, which is baked into frames if keys cannot hold it. Without it, the first "
             "clip is written if they can",
         .type = ParameterType::Text});
    format.keepsWith = [inner = format.keepsWith, usual = format.keeps](Values arguments) {
        return takeClipName(arguments) ? usual : inner(arguments);
    };
    format.write = [inner = format.write](const WriteContext& context, Values arguments) -> Status {
        const std::optional<std::string> name = takeClipName(arguments);
        const bool merge = arguments.contains("merge") && arguments.at("merge") == Value(true);
        if (merge && !name) {
            return inner(context, arguments);
        }
        TUFF_TRY(document, withOneClip(context, name, merge));
        if (merge) {
            arguments.erase("merge");
        }
        return inner({document, context.sink, context.progress, context.warnings}, arguments);
    };
    return format;
}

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
    for (std::size_t node = 0; node < loopedKeysNames.size(); ++node) {
        const auto* count = findValue<std::int64_t>(values, loopedKeysNames[node]);
        notes.loopedKeys[node] = count ? *count : 0;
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
    for (std::size_t node = 0; node < loopedKeysNames.size(); ++node) {
        if (loopedKeys[node] > 0) {
            values[loopedKeysNames[node]] = loopedKeys[node];
        }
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
                      .colours = "255",
                      .clips = true,
                      .stage = true};
    registry.add(magica::withClipOption(withLayerWriter(
        {"magicavoxel-vox", "MagicaVoxel scene", ".vox", keeps, startingWith(magica::magic), magica::read},
        magica::write)));
}
