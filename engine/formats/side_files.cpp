#include "engine/formats/side_files.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/pictures/sheet_json.hpp"
#include "engine/formats/pvox/index.hpp"
#include "engine/formats/stream.hpp"

#include <map>

namespace tuff {
namespace {

constexpr std::string_view checksumsHeading = "# Tuff checksums:";

std::string checksumWord(std::uint64_t hash) {
    return fmt::format(" {:016x}", hash);
}

/// Git on Windows changes line ends, which is no edit.
std::uint64_t hashOfLines(std::string text) {
    std::erase(text, '\r');
    return hashBytes(bytesOf(text));
}

bool isOwnMaterial(const Path& side, ByteView content, const Path& obj) {
    const std::string name = utf8Of(side.filename());
    const bool texture = extensionOf(side) == ".png";
    const std::string library = texture ? name.substr(0, name.rfind("_texture")) + ".mtl" : name;
    const Bytes listing = readFile(side.parent_path() / library).value_or(Bytes());
    const std::string_view text = textOf(listing);
    if (const std::size_t end = text.find('\n');
        text.starts_with(checksumsHeading) && end != std::string::npos) {
        const std::uint64_t hash =
            texture ? hashBytes(content) : hashOfLines(std::string(text.substr(end + 1)));
        return text.substr(0, end).find(checksumWord(hash)) != std::string::npos;
    }
    const Bytes model = readFile(obj).value_or(Bytes());
    const std::vector<std::string_view> lines = splitText(textOf(model).substr(0, 1024), "\r\n");
    return lines.size() > 1 && lines[0].starts_with(objHeading) && !lines[0].ends_with(objHasChecksums) &&
           lines[1] == "mtllib " + library && (!texture || text.find(name) != std::string::npos);
}

} // namespace

std::string withChecksums(const std::string& materials, const std::vector<std::uint64_t>& textureHashes) {
    std::string heading = std::string(checksumsHeading) + checksumWord(hashOfLines(materials));
    for (const std::uint64_t hash : textureHashes) {
        heading += checksumWord(hash);
    }
    return heading + "\n" + materials;
}

bool isOwnSideFile(const Path& side, const Path& main) {
    // A program that saves a mesh puts its own name in place of these.
    static const std::map<std::string, std::string_view> signatures{{".glb", R"("generator":"Tuff )"},
                                                                    {".gltf", R"("generator":"Tuff )"},
                                                                    {".fbx", fbxSignature},
                                                                    {".obj", objHeading},
                                                                    {".ply", "\ncomment Tuff "},
                                                                    {".stl", "Tuff "}};
    const Bytes content = readFile(side).value_or(Bytes());
    const std::string extension = extensionOf(side);
    if (const auto signature = signatures.find(extension); signature != signatures.end()) {
        return textOf(content).find(signature->second) != std::string::npos;
    }
    // Godot's settings are replaced only by themselves with a line more.
    if (extension == ".import") {
        return true;
    }
    if (extension == ".png" && extensionOf(main) == ".fbx") {
        const std::string stem = utf8Of(side.stem());
        const Bytes model = readFile(side.parent_path() /
                                     (stem.substr(0, stem.rfind(fbxTextureMark)) + utf8Of(main.extension())))
                                .value_or(Bytes());
        return !content.empty() && textOf(model).find(textOf(content)) != std::string::npos;
    }
    if (extension == ".mtl" || extension == ".png") {
        const std::string stem = utf8Of(side.stem());
        // Each level of detail and each layer has an OBJ file of its own.
        const Path own =
            side.parent_path() / (stem.substr(0, stem.rfind("_texture")) + utf8Of(main.extension()));
        return isOwnMaterial(side, content, own);
    }
    // A PVOX file and its index are one model, as are a sprite sheet and its list of frames.
    return extension == ".json" &&
           (extensionOf(main) == ".png" ? textOf(content).find(sheetJsonSignature) != std::string::npos
                                        : Source(side, content).text().and_then(pvox::readIndex).has_value());
}

} // namespace tuff
