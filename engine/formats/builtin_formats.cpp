#include "tuff/formats/builtin_formats.hpp"

namespace tuff {

FormatRegistry builtinFormats(const GeneratorRegistry& generators) {
    using namespace std::string_view_literals;
    FormatRegistry registry;
    addNativeFormat(registry);
    addMagicaVoxelFormat(registry);
    addPvoxFormat(registry);
    // Tuff cannot read it, but can name it in its error.
    registry.add({"westwood-vxl",
                  "Westwood (Command & Conquer) unit",
                  ".vxl",
                  {},
                  startingWith("Voxel Animation\0"sv)});
    addGoxelFormat(registry);
    addSlabFormats(registry);
    addQubicleFormat(registry);
    addVoxel3dFormat(registry);
    addMeshFormats(registry, generators);
    addSlicesFormat(registry);
    addSheetFormat(registry);
    // Last, because an Ace of Spades map has no signature.
    addVxlFormats(registry);
    return registry;
}

} // namespace tuff
