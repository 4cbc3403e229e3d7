#include "engine/formats/builtin_formats.hpp"

namespace tuff {

FormatRegistry builtinFormats(const GeneratorRegistry& generators) {
    FormatRegistry registry;
#define TUFF_CALL(add) add(registry);
    TUFF_FORMAT_FILES(TUFF_CALL)
#undef TUFF_CALL
    addMeshFormats(registry, generators);
    addSlicesFormat(registry);
    addSheetFormat(registry);
    // Last, because an Ace of Spades map has no signature.
    addVxlFormats(registry);
    return registry;
}

} // namespace tuff
