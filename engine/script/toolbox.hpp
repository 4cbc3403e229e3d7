#pragma once

#include "tuff/formats/format.hpp"
#include "tuff/generate/generator.hpp"
#include "tuff/operations/operation.hpp"

namespace tuff {

/// All that can be asked for by name: what ships with Tuff, and then what plugins add.
struct Toolbox {
    FormatRegistry formats = builtinFormats();
    OperationRegistry operations = builtinOperations();
    GeneratorRegistry generators = builtinGenerators();
};

} // namespace tuff
