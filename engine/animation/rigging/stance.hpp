#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/skeleton.hpp"

#include <array>
#include <optional>

namespace tuff {

/// The way that a character looks.
enum class Facing { PlusZ, PlusX, MinusZ, MinusX };
inline constexpr std::array facingNames{"+z", "+x", "-z", "-x"};

/// The turn about Y that takes +Z to that way.
AxisMap turnTowards(Facing facing);

RigTemplate guessTemplate(const Figure& figure);

/// `namedLeft` points to the side that the layers' names call left, or is zero. It counts only where neither
/// toes nor a face tell front from back.
Facing guessFacing(const Figure& figure, RigTemplate kind, Real3 namedLeft);

} // namespace tuff
