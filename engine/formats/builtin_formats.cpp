#include "tuff/formats/builtin_formats.hpp"

namespace tuff {
namespace {

bool isSlab6(const Source& source) {
    ByteReader reader(source.bytes());
    double cells = 1;
    for (int axis = 0; axis < 3; ++axis) {
        cells *= reader.u32();
    }
    return extensionOf(source.path()) == ".vox" && cells + 768 == static_cast<double>(reader.remaining());
}

/// Formats that Tuff cannot read, but can name in its error.
void addNamedFormats(FormatRegistry& registry) {
    using namespace std::string_view_literals;
    registry.add({"westwood-vxl",
                  "Westwood (Command & Conquer) unit",
                  ".vxl",
                  {},
                  startingWith("Voxel Animation\0"sv)});
    registry.add({"slab6-vox", "Slab6 model", ".vox", {}, isSlab6});
    registry.add({"goxel-gox", "Goxel scene", ".gox", {}, startingWith("GOX ")});
    registry.add({"kv6", "Voxlap sprite", ".kv6", {}, startingWith("Kvxl")});
}

} // namespace

FormatRegistry builtinFormats() {
    FormatRegistry registry;
    addNativeFormat(registry);
    addMagicaVoxelFormat(registry);
    addPvoxFormat(registry);
    addNamedFormats(registry);
    addMeshFormats(registry);
    addSlicesFormat(registry);
    addSheetFormat(registry);
    // Last, because an Ace of Spades map has no signature.
    addVxlFormats(registry);
    return registry;
}

} // namespace tuff
