#include "engine/generate/caves/caves.hpp"
#include "engine/generate/land/land.hpp"

namespace tuff {

const GeneratorRegistry& builtinGenerators() {
    static const GeneratorRegistry all = [] {
        GeneratorRegistry registry;
        addCellCaves(registry);
        addTunnels(registry);
        addSurface(registry);
        addIslands(registry);
        return registry;
    }();
    return all;
}

} // namespace tuff
