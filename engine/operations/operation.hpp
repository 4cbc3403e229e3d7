#pragma once

#include "tuff/core/parameter_table.hpp"
#include "tuff/core/progress.hpp"
#include "tuff/core/registry.hpp"
#include "tuff/document/document.hpp"

#include <any>

namespace tuff {

/// What an operation works on, and so what it may write.
enum class Target {
    /// The voxels of one layer, and the selection.
    Voxels,
    /// One layer, which may be moved, removed or given neighbours.
    Layer,
    Document,
};

/// What an operation leaves behind.
struct Outcome {
    Document document;
    /// The layer to work on next: the target, unless the operation made a new one.
    LayerId layer = LayerId::None;
    /// For the undo list. It starts as the operation's title.
    std::string label;
};

/// An operation changes the members that it inherits.
struct OperationContext : Outcome {
    Progress& progress;
    /// Lasts from run to run while one edit is previewed on one document, so that work can be reused.
    std::any& memory;
};

/// Something that a user can ask for by name.
struct Operation {
    /// Stable: scripts depend on it.
    std::string name;
    std::string title;
    std::string help;
    Target target = Target::Voxels;
    std::vector<Parameter> parameters;
    std::function<Status(OperationContext&, const Values&)> run;
};
using OperationRegistry = Registry<Operation>;

/// Completes an operation from its parameter table and its function.
template <class Struct>
Operation defineOperation(Operation operation, const ParameterTable<Struct>& table,
                          Status (*function)(OperationContext&, const Struct&)) {
    operation.parameters = table.parameters();
    operation.run = [table, function](OperationContext& context, const Values& arguments) -> Status {
        TUFF_TRY(bound, table.bind(arguments));
        return function(context, bound);
    };
    return operation;
}

/// An operation with all that it needs resolved. Running it again gives the same result.
struct OperationCall {
    std::string name;
    LayerId layer = LayerId::None;
    Values arguments;

    bool operator==(const OperationCall&) const = default;
};

/// Runs a call on a snapshot, on any thread. `memory` is as in OperationContext, and may be null.
Result<Outcome> runOperation(const OperationRegistry& registry, const OperationCall& call,
                             const Document& document, Progress& progress, std::any* memory = nullptr);

/// The operations that ship with Tuff.
OperationRegistry builtinOperations();

} // namespace tuff
