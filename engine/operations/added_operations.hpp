#pragma once

#include "engine/generate/generator.hpp"
#include "engine/operations/operation.hpp"

// Makes operations of what is added to Tuff, whether in C++ or by a plugin.
namespace tuff {

/// The operations that ship with Tuff, whose worlds may use all these generators. They must outlive it.
OperationRegistry builtinOperations(const GeneratorRegistry& generators);

/// "generate-NAME". The generator must outlive it.
Operation operationFor(const Generator& generator);

/// The cells of a brush's tip that is `size` cells across, from (0, 0, 0) up, for its own arguments.
using MakeTip = std::function<Result<std::vector<Int3>>(int size, const Values&, Progress&)>;

inline constexpr int widestShapedBrush = 128;

/// Completes an operation that drags a tip of any shape through a list of cells. It takes the parameters of
/// `brush` but for `shape` and `softness`, after those that it has.
Operation shapedBrush(Operation operation, int usualSize, MakeTip makeTip);
/// The parameters that were given to `shapedBrush`, without those that it gives to every brush.
std::vector<Parameter> tipParametersOf(const Operation& brush);

} // namespace tuff
