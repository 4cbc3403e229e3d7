#pragma once

#include "engine/core/registry.hpp"
#include "engine/field/field.hpp"
#include "engine/parameters/parameter_table.hpp"

#include <memory>

namespace tuff {

using FieldPointer = std::unique_ptr<const Field>;

/// Makes fields. It knows nothing of documents, and nothing else knows how it works.
struct Generator {
    /// The name must never change, as scripts and documents depend on it.
    std::string name;
    std::string title;
    std::string help;
    /// The field for a site and arguments changes only with this.
    int version = 1;
    std::vector<Parameter> parameters;
    std::function<Result<FieldPointer>(const FieldSite&, const Values&)> build;
    /// The generator's own defaults for the options that all generators take.
    Values defaults;
};

using GeneratorRegistry = Registry<Generator>;

/// The generators that ship with Tuff.
const GeneratorRegistry& builtinGenerators();

} // namespace tuff
