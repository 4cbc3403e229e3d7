#pragma once

#include "engine/operations/builtin/builtin.hpp"

namespace tuff {

/// The voxels of the layer that are on show, selected or not.
Result<Volume> shownVoxels(const OperationContext& context);

/// The voxels that an operation on a model changes: the selected voxels of a layer, or else all that are on
/// show.
struct Operand {
    EditTarget target;
    /// The cells in which the operation may work.
    Selection cells;
    Volume voxels;
    /// The layer without those voxels, and with whatever they had covered.
    Volume rest;

    static Result<Operand> of(OperationContext& context);

    /// Writes the layer with `changed` in place of the voxels, as far as `cells` allow.
    Status replace(OperationContext& context, const Volume& changed) const;
    /// Lays `moved` over the rest, wherever it is. A selection follows it, and remembers what it covers.
    Status putDown(OperationContext& context, const Volume& moved, bool select) const;
    /// The same for voxels that were reshaped: the layer's bounds grow, so that none is cut off.
    Status putDownWhole(OperationContext& context, const Volume& moved) const;
};

/// Runs an edit that reshapes voxels. If that is all of a layer, the layer first leaves its linked copies,
/// with a warning. To change a part of the voxels is to edit what the copies share.
Status reshapeAlone(OperationContext& context, const std::function<Status()>& edit);

} // namespace tuff
