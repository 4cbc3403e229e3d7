#include "app/cli/commands.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/volume/measure.hpp"

// The commands that print what a file holds.
namespace tuff::cli {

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
        R"("voxel_size": {}, "content_hash": "{:016x}"}})"
        "\n";
    constexpr std::string_view asText = "format: {}\nvoxels: {}\nsize: {} x {} x {}\ncolours: {}\nlayers: "
                                        "{}\nvoxel_size: {} m\ncontent_hash: {:016x}\n";
    return terminal.printResult(fmt::format(
        fmt::runtime(command.json ? asJson : asText), loaded.format->name, flat.volume.solidCount(), size.x,
        size.y, size.z, countColours(flat.volume), layers, flat.voxelSize.metres(), hash));
}

} // namespace tuff::cli
