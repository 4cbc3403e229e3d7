#pragma once

#include "tuff/core/error.hpp"
#include "tuff/core/value.hpp"

#include <optional>

namespace tuff {

enum class ParameterType { Flag, Integer, Real, Text, Choice, Colour, Point, Points, Reals };

/// Describes one input of an operation or a format. Flags, forms and reference pages derive from it.
struct Parameter {
    /// Lower case with underscores; `foo_bar` is the flag `--foo-bar`.
    std::string name;
    std::string help;
    /// Hard limits of a number, both included.
    double minimum = -1e9;
    double maximum = 1e9;
    /// The ends of a slider, where they lie inside the hard limits.
    std::optional<double> sliderMinimum;
    std::optional<double> sliderMaximum;
    std::string unit;
    /// The names of an enum's values, in order. Text that has choices is any of them, with commas between.
    std::vector<std::string> choices;
    bool required = false;

    /// These two are filled in from the member that the parameter is bound to.
    ParameterType type = ParameterType::Flag;
    std::optional<Value> defaultValue;

    std::string flag() const;
    /// What may be given, such as "1 to 64 voxels" or "add, erase, paint".
    std::string accepted() const;
};

/// Reads a value as it is typed on a command line, and checks it.
Result<Value> parseValue(const Parameter& parameter, std::string_view text);
/// The inverse of parseValue.
std::string formatValue(const Value& value);

/// Fails on an unknown name, a wrong type, a value beyond its limits or a missing required one.
Status checkArguments(const std::vector<Parameter>& parameters, const Values& arguments);

} // namespace tuff
