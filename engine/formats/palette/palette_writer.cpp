#include "engine/core/text.hpp"
#include "engine/formats/palette/palette_file.hpp"
#include "engine/formats/stream.hpp"
#include "engine/image/image.hpp"

#include <algorithm>
#include <map>

namespace tuff {
namespace {

Result<Bytes> encodePalette(const std::vector<PaletteEntry>& entries, const Path& path) {
    const std::string extension = extensionOf(path);
    if (std::ranges::count(writablePaletteExtensions(), extension) == 0) {
        return failUsage("the name must end in one of {}", joinText(writablePaletteExtensions(), ", "));
    }
    Image strip{static_cast<int>(entries.size()), 1};
    std::map<std::string, std::string> texts{
        {".gpl", fmt::format("GIMP Palette\nName: {}\n#\n", cleanText(utf8Of(path.stem())))},
        {".pal", fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", entries.size())}};
    for (const PaletteEntry& entry : entries) {
        const Rgb colour = entry.colour;
        strip.pixels.push_back({colour});
        texts[".gpl"] += fmt::format("{:3} {:3} {:3}\t{}\n", colour.r, colour.g, colour.b,
                                     entry.name.empty() ? "Untitled" : cleanText(entry.name));
        texts[".pal"] += fmt::format("{} {} {}\r\n", colour.r, colour.g, colour.b);
        texts[".hex"] += hexColour(colour).substr(1) + "\n";
    }
    return extension == ".png" ? encodePng(strip) : Bytes(texts[extension].begin(), texts[extension].end());
}

} // namespace

std::vector<std::string> writablePaletteExtensions() {
    return {".gpl", ".hex", ".pal", ".png"};
}

Result<Warnings> savePalette(const std::vector<PaletteEntry>& entries, const Path& path) {
    TUFF_TRY(file, inFile(utf8Of(path), encodePalette(entries, path)));
    TUFF_CHECK(replaceFile(path, file));
    Warnings losses;
    if (extensionOf(path) != ".gpl" &&
        !std::ranges::all_of(entries, &std::string::empty, &PaletteEntry::name)) {
        losses.emplace_back("left out the names, which only .gpl keeps");
    }
    if (std::ranges::count(entries, Surface(), &PaletteEntry::surface) < std::ssize(entries)) {
        losses.emplace_back("left out roughness, metal, glow and glass");
    }
    return losses;
}

} // namespace tuff
