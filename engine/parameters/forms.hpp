#pragma once

#include "engine/parameters/parameter.hpp"

#include <span>

// Works out what a form shows from the descriptions of its parameters, so that no form tests a parameter's
// name.
namespace tuff {

/// Whether there is such a value, and it is true, not zero or not empty.
bool isOn(const Values& values, std::string_view name);
/// Whether a choice has that value.
bool isChosen(const Values& values, std::string_view name, std::string_view choice);

// These make a Parameter::showsWhen. Their arguments are string literals.
ValuesPredicate whileOn(const char* name);
ValuesPredicate unlessOn(const char* name);
ValuesPredicate whileChosen(const char* name, const char* choice);
ValuesPredicate unlessChosen(const char* name, const char* choice);

/// The parameter with another `showsWhen`.
Parameter shownWhen(ValuesPredicate predicate, Parameter parameter);
/// The parameter with a label of its own.
Parameter labelled(const char* label, Parameter parameter);

/// "Tile size" for tile_size or tile-size.
std::string labelFromName(std::string name);
std::string labelOf(const Parameter& parameter);
std::string labelOf(const Parameter& parameter, const std::string& choice);
/// What the parameter's field shows while it is empty.
std::string placeholderOf(const Parameter& parameter);

/// The rows that a form shows for these values, in order. Only the first shown row of a group has its
/// `group`.
std::vector<Parameter> shownParameters(const std::vector<Parameter>& parameters, const Values& values);
/// Drops the values of the hidden rows that are `droppedWhenHidden`. Other hidden rows keep theirs for later.
Values withoutHidden(const std::vector<Parameter>& parameters, Values values);
/// Sets a value and erases those that its parameter excludes, or erases it if there is no `value`.
void setValue(const std::vector<Parameter>& parameters, Values& values, const std::string& name,
              std::optional<Value> value);

/// An error's cause and remedy, without its file, with a label for each parameter that they mention. A label
/// comes from `parameters` if they describe that one, and otherwise from its name.
std::string labelledError(const Error& error, std::span<const Parameter> parameters = {});
/// A warning or a note, or several that were joined, with labels as in `labelledError`.
std::string labelledWarning(std::string_view warning, std::span<const Parameter> parameters = {});

} // namespace tuff
