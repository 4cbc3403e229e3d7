#include "tuff/generate/caves/caves.hpp"

namespace tuff {

const GeneratorRegistry& builtinGenerators() {
    static const GeneratorRegistry all = [] {
        GeneratorRegistry registry;
        addCellCaves(registry);
        addTunnels(registry);
        return registry;
    }();
    return all;
}

} // namespace tuff
