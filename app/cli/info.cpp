#include "app/cli/commands.hpp"
#include "app/cli/game_data_info.hpp"
#include "engine/animation/clips.hpp"
#include "engine/core/text.hpp"
#include "engine/document/block_voxels.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/volume/measure.hpp"

#include <nlohmann/json.hpp>

// The commands that print what a file holds.
namespace tuff::cli {

namespace {

struct ListedLayer {
    const Layer* layer = nullptr;
    const Layer* parent = nullptr;
};

/// The layers that have a pose, and the parents and children that no group accounts for.
void listPosedLayers(const LayerList& layers, const Layer* parent, std::vector<ListedLayer>& listed) {
    for (const Shared<Layer>& layer : layers) {
        if (!layer->pose.atRest() || !layer->attached.empty() || (parent && !parent->asGroup())) {
            listed.push_back({layer.get(), parent});
        }
        listPosedLayers(layer->children(), layer.get(), listed);
    }
}

std::string posesAsJson(const std::vector<ListedLayer>& listed) {
    using Json = nlohmann::ordered_json;
    const auto numbers = [](Real3 vector) { return Json{vector.x, vector.y, vector.z}; };
    Json all = Json::array();
    for (const auto& [layer, parent] : listed) {
        Json children = Json::array();
        std::ranges::transform(layer->children(), std::back_inserter(children), &Layer::name);
        all.push_back({{"id", static_cast<std::uint32_t>(layer->id)},
                       {"name", layer->name},
                       {"position", numbers(layer->pose.position)},
                       {"rotation", numbers(layer->pose.rotation)},
                       {"scale", numbers(layer->pose.scale)},
                       {"parent", parent ? Json(parent->name) : Json()},
                       {"children", children}});
    }
    return all.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string posesAsText(const std::vector<ListedLayer>& listed) {
    const auto numbers = [](Real3 vector) { return fmt::format("{},{},{}", vector.x, vector.y, vector.z); };
    std::string text = listed.empty() ? "" : "poses:\n";
    for (const auto& [layer, parent] : listed) {
        text += fmt::format("  \"{}\": position {}, rotation {}, scale {}{}\n", layer->name,
                            numbers(layer->pose.position), numbers(layer->pose.rotation),
                            numbers(layer->pose.scale),
                            parent ? fmt::format(", child of \"{}\"", parent->name) : "");
    }
    return text;
}

/// The members `clips` and `clip_details`.
std::string clipsAsJson(const ClipList& clips) {
    using Json = nlohmann::ordered_json;
    Json names = Json::array();
    Json details = Json::array();
    for (const Shared<Clip>& clip : clips) {
        Json events = Json::array();
        for (const ClipEvent& event : clip->events) {
            events.push_back({{"name", event.name}, {"time", event.time}});
        }
        names.push_back(clip->name);
        details.push_back({{"name", clip->name},
                           {"length", clip->length},
                           {"rate", clip->frameRate},
                           {"looping", loopingNames[static_cast<int>(clip->looping)]},
                           {"tracks", clip->tracks.size()},
                           {"events", events}});
    }
    const auto text = [](const Json& json) {
        return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    };
    return fmt::format(R"("clips": {}, "clip_details": {})", text(names), text(details));
}

std::string clipsAsText(const ClipList& clips) {
    std::string text = clips.empty() ? "" : "clips:\n";
    for (const Shared<Clip>& clip : clips) {
        text += fmt::format("  \"{}\": {:.6g} s, {} frames a second, {}{}\n", clip->name, clip->length,
                            clip->frameRate, loopingNames[static_cast<int>(clip->looping)],
                            clip->events.empty() ? "" : ", " + countOf(clip->events.size(), "event"));
    }
    return text;
}

std::string itemsAsJson(const std::vector<BuildItem>& items) {
    nlohmann::ordered_json all = nlohmann::ordered_json::array();
    for (const BuildItem& item : items) {
        all.push_back({{"name", item.name}, {"count", item.count}, {"stacks", item.stacks()}});
    }
    return all.dump();
}

std::string itemsAsText(const std::vector<BuildItem>& items) {
    std::string text = items.empty() ? "" : "blocks:\n";
    for (const BuildItem& item : items) {
        const std::string count = groupDigits(item.count);
        text += fmt::format("  {}: {}{}\n", item.name, count,
                            item.stacks() == count ? "" : fmt::format(" ({})", item.stacks()));
    }
    return text;
}

} // namespace

Status runPalette(const PaletteCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const Files files{.input = command.input, .output = command.output};
    TUFF_CHECK(checkNotInput(files, files.output));
    TUFF_TRY(entries, loadColours(files, toolbox, terminal));
    if (files.output.empty()) {
        std::string text;
        for (const PaletteEntry& entry : entries) {
            text +=
                fmt::format("{}{}{}\n", hexColour(entry.colour), entry.name.empty() ? "" : " ", entry.name);
        }
        return terminal.printResult(text);
    }
    TUFF_TRY(losses, savePalette(entries, files.output));
    terminal.warn(files.output, losses);
    return {};
}

Status runInfo(const InfoCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(loaded, loadInput(command.files, toolbox, terminal));
    rewindFlipbooks(loaded.document);
    TUFF_TRY(flat, inFile(command.files.input, flatten(loaded.document, Terminal::progress())));
    terminal.warn(command.files.input, flat.warnings);
    Terminal::progress().start("Measuring");
    TUFF_TRY(hash, contentHash(flat.volume, Terminal::progress()));
    std::size_t layers = 0;
    forEachLayer(loaded.document.layers, [&](const Layer& layer) { layers += layer.asGroup() ? 0 : 1; });

    const Int3 size = flat.volume.bounds().size();
    constexpr std::string_view asJson =
        R"({{"format": "{}", "voxels": {}, "size": [{}, {}, {}], "colours": {}, "layers": {}, )"
        R"("voxel_size": {}, "content_hash": "{:016x}", "poses": {}, {}, {}, "blocks": {}}})"
        "\n";
    constexpr std::string_view asText = "format: {}\nvoxels: {}\nsize: {} x {} x {}\ncolours: {}\nlayers: "
                                        "{}\nvoxel_size: {} m\ncontent_hash: {:016x}\n{}{}{}{}";
    TUFF_TRY(items, itemsOfDocument(loaded.document, Terminal::progress()));
    const ClipList clips = clipsOf(loaded.document);
    std::vector<ListedLayer> posed;
    listPosedLayers(loaded.document.layers, nullptr, posed);
    return terminal.printResult(fmt::format(
        fmt::runtime(command.json ? asJson : asText), loaded.format->name, flat.volume.solidCount(), size.x,
        size.y, size.z, countColours(flat.volume), layers, flat.voxelSize.metres(), hash,
        command.json ? posesAsJson(posed) : posesAsText(posed),
        command.json ? clipsAsJson(clips) : clipsAsText(clips),
        command.json
            ? gameDataAsJson(withLatestState(command.files.input, loaded.document, toolbox), toolbox.formats)
            : gameDataAsText(loaded.document),
        command.json ? itemsAsJson(items) : itemsAsText(items)));
}

} // namespace tuff::cli
