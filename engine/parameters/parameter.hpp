#pragma once

#include "engine/core/error.hpp"
#include "engine/parameters/value.hpp"

#include <functional>
#include <map>
#include <optional>

namespace tuff {

/// A Seed is held as the integer with the same 64 bits, Colours as text, and a Vector as three reals.
enum class ParameterType {
    Flag,
    Integer,
    Real,
    Text,
    Choice,
    Colour,
    Point,
    Points,
    Reals,
    Seed,
    Colours,
    Vector
};

inline constexpr std::size_t mostListedColours = 16;

using ValuesPredicate = std::function<bool(const Values&)>;

/// Describes one input of an operation or a format. Flags, forms and reference pages derive from it.
struct Parameter {
    /// Lower case with underscores. Each front end derives its own spelling from it.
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
    /// A script may give a number or a flag in place of this text.
    bool takesScalars = false;

    // The members below say how a form shows it. See forms.hpp.

    /// Empty if the label is derived from the name.
    std::string label;
    /// The labels of the choices whose labels are not derived from their names.
    std::map<std::string, std::string> choiceLabels;
    /// A heading above this parameter and those that follow it, up to the next one with a heading.
    std::string group;
    /// Whether its row shows, given all the form's values and defaults. Null if it always does.
    ValuesPredicate showsWhen;
    /// While its row is hidden, its value would be refused or would still act, so a form drops that value.
    bool droppedWhenHidden = false;
    /// False for a parameter that only scripts and the editor's own code set.
    bool inForms = true;
    /// The parameters whose values a form erases when this one is set.
    std::vector<std::string> excludes;
    /// What its field shows while it has no value. Empty for the usual word.
    std::string placeholder;
    /// What its field shows in place of a 0 that is no amount, such as "All".
    std::string zeroMeans;

    /// ParameterTable fills in the type and the default from the member that the parameter is bound to.
    ParameterType type = ParameterType::Flag;
    std::optional<Value> defaultValue;

    /// What may be given, such as "1 to 64 voxels" or "add, erase, paint".
    std::string accepted() const;
    /// The inverse of parseValue.
    std::string format(const Value& value) const;
};

/// A real number from 0 to 1.
inline Parameter shareParameter(const char* name, const char* help) {
    return {.name = name, .help = help, .minimum = 0, .maximum = 1};
}

/// Reads a value as it is typed on a command line, and checks it.
Result<Value> parseValue(const Parameter& parameter, std::string_view text);
/// A value as it would be typed. A seed needs Parameter::format, as it is unsigned.
std::string formatValue(const Value& value);

/// These convert between a list of colours and its text.
std::optional<std::vector<Rgb>> parseColours(std::string_view text);
std::string formatColours(const std::vector<Rgb>& colours);

/// Fails on an unknown name, a wrong type, a value beyond its limits or a missing required one.
Status checkArguments(const std::vector<Parameter>& parameters, const Values& arguments);

} // namespace tuff
