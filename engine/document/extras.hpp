#pragma once

#include "engine/document/layer.hpp"

#include <array>
#include <string_view>

// A layer's extras are properties that the user gives it for a game, such as its health. Each is a flag, a
// number or a text.

namespace tuff {

inline constexpr std::string_view extrasAttachment = "extras";

/// The names under which exports store data of their own.
inline constexpr std::array<std::string_view, 8> reservedExtras{
    "breakable", "collider", "liquid", "marker", "piece", "player_height", "player_width", "trigger"};

/// Leaves out whatever a file holds there that no operation could have set.
Values extrasOf(const Layer& layer);

/// A linked copy has the extras of its source, `owner`, unless it has its own of the same name.
inline Values extrasOf(const Layer& layer, const Layer& owner) {
    Values extras = extrasOf(layer);
    extras.merge(extrasOf(owner));
    return extras;
}

/// Calls `visit` with an extra's value as a bool, a std::int64_t, a double or a std::string.
template <class Visit>
void visitExtra(const Value& value, Visit visit) {
    if (const auto* flag = std::get_if<bool>(&value)) {
        visit(*flag);
    } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        visit(*whole);
    } else if (const auto* real = std::get_if<double>(&value)) {
        visit(*real);
    } else {
        visit(std::get<std::string>(value));
    }
}

void setExtras(Layer& layer, const Values& extras);

} // namespace tuff
