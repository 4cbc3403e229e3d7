#include "engine/formats/meshes/godot_import.hpp"

namespace tuff {

void addGodotImportSettings(Sink& sink, const std::string& sceneFile) {
    // Compressed positions open pinholes between tiles. Image handling 3 is "Embed as Uncompressed".
    constexpr std::string_view settings = "[remap]\n\n"
                                          "importer=\"scene\"\n\n"
                                          "[params]\n\n"
                                          "meshes/force_disable_compression=true\n"
                                          "gltf/embedded_image_handling=3\n";
    if (const std::string name = sceneFile + ".import"; !sink.hasSibling(name)) {
        sink.sibling(name).write(bytesOf(settings));
    }
}

} // namespace tuff
