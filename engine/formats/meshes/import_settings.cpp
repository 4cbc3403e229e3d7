#include "engine/formats/meshes/import_settings.hpp"

#include "engine/core/hash.hpp"

namespace tuff {
namespace {

constexpr const char* godotScriptName = "tuff_import.gd";
constexpr std::string_view godotScript =
#include "godot/tuff_import.gd.inc"
    ;

/// Godot's settings with the import script, unless they name one.
std::string withImportScript(std::string settings) {
    constexpr std::string_view key = "import_script/path=\"";
    constexpr std::string_view section = "[params]";
    const std::size_t found = settings.find(key);
    if (found != std::string::npos) {
        return settings.insert(found + key.size(),
                               settings[found + key.size()] == '"' ? godotScriptName : "");
    }
    const std::size_t heading = settings.find(section);
    return heading == std::string::npos
               ? settings
               : settings.insert(heading + section.size(), fmt::format("\n{}{}\"", key, godotScriptName));
}

} // namespace

void addGodotImportSettings(Sink& sink, const std::string& sceneFile, bool needsScript) {
    // Compressed positions open pinholes between tiles, and 30 samples a second, thinned out, cut the corners
    // of quick motions.
    constexpr std::string_view common =
        "[remap]\n\nimporter=\"scene\"\n\n[params]\n"
        "meshes/force_disable_compression=true\n"
        "animation/fps=60\n"
        R"(_subresources={"nodes": {"PATH:AnimationPlayer": {"optimizer/enabled": false}}})"
        "\n";
    // Image handling 3 is "Embed as Uncompressed". Settings that name no FBX importer get one that is not
    // installed.
    const std::string usual = std::string(common) + (extensionOf(sceneFile) == ".fbx"
                                                         ? "fbx/importer=0\nfbx/embedded_image_handling=3\n"
                                                         : "gltf/embedded_image_handling=3\n");
    const std::string name = sceneFile + ".import";
    const bool exists = sink.hasSibling(name);
    const std::string before = exists ? std::string(textOf(sink.readSibling(name).value_or(Bytes()))) : usual;
    const std::string settings = needsScript ? withImportScript(before) : before;
    if (!exists || settings != before) {
        sink.sibling(name).write(bytesOf(settings));
    }
    if (needsScript && !sink.hasSibling(godotScriptName) && !sink.writesSibling(godotScriptName)) {
        sink.sibling(godotScriptName).write(bytesOf(godotScript));
    }
}

Status addTextureForUnity(Sink& sink, const std::string& name, ByteView png) {
    FileReplacement& texture = sink.sibling(name);
    texture.write(png);
    // Point filtering, clamped, with no mipmaps and no compression. Unity fills in the rest.
    constexpr std::string_view settings = R"(fileFormatVersion: 2
guid: {:016x}{:016x}
TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: 0
    sRGBTexture: 1
  maxTextureSize: 4096
  textureSettings:
    serializedVersion: 2
    filterMode: 0
    aniso: 0
    wrapU: 1
    wrapV: 1
    wrapW: 1
  nPOTScale: 0
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 4096
    textureFormat: -1
    textureCompression: 0
)";
    if (!sink.hasSibling(name + ".meta")) {
        sink.sibling(name + ".meta")
            .write(bytesOf(fmt::format(settings, hashBytes(bytesOf(name)), hashBytes(png))));
    }
    return texture.sync();
}

} // namespace tuff
