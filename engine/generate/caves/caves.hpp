#pragma once

#include "engine/generate/caves/dressing.hpp"
#include "engine/generate/ramp.hpp"

namespace tuff {

void addCellCaves(GeneratorRegistry& registry);
void addTunnels(GeneratorRegistry& registry);

/// Completes a generator from the table of its shape, and a function of (FieldSite, Options) that makes the
/// bare field.
template <class Options, class Make>
Generator defineCave(Generator generator, ParameterTable<Options> table, Make make) {
    addDressing(table);
    generator.parameters = table.parameters();
    generator.build = [table = std::move(table), make](const FieldSite& site,
                                                       const Values& arguments) -> Result<FieldPointer> {
        TUFF_TRY(options, table.bind(arguments));
        TUFF_TRY(bare, make(site, options));
        return dressed(std::move(bare), site, options);
    };
    return generator;
}

} // namespace tuff
