#pragma once

#include "engine/formats/format.hpp"
#include "engine/generate/generator.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/sprite/hints/hint_file.hpp"

namespace tuff {

/// The registries of everything that can be asked for by name: what ships with Tuff, and then what plugins
/// add.
struct Toolbox {
    Toolbox() = default;
    /// Worlds find their generators in the one that was given to the other two.
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;
    ~Toolbox() = default;

    /// The shape hints that come before the built-in ones.
    Path hintFile = userHintFile();
    GeneratorRegistry generators = builtinGenerators();
    FormatRegistry formats = builtinFormats(generators);
    OperationRegistry operations = builtinOperations(generators);
};

} // namespace tuff
