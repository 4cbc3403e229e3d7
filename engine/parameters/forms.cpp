#include "engine/parameters/forms.hpp"

#include "engine/core/text.hpp"
#include "engine/parameters/arguments.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tuff {
namespace {

bool rowShows(const Parameter& parameter, const Values& all) {
    return parameter.inForms && (!parameter.showsWhen || parameter.showsWhen(all));
}

} // namespace

bool isOn(const Values& values, std::string_view name) {
    const auto found = values.find(name);
    const std::array off{Value(false), Value(0.0), Value(std::int64_t{0}), Value(std::string())};
    return found != values.end() && std::ranges::count(off, found->second) == 0;
}

bool isChosen(const Values& values, std::string_view name, std::string_view choice) {
    const auto* chosen = findValue<std::string>(values, name);
    return chosen && *chosen == choice;
}

ValuesPredicate whileOn(const char* name) {
    return [name](const Values& values) { return isOn(values, name); };
}

ValuesPredicate unlessOn(const char* name) {
    return [name](const Values& values) { return !isOn(values, name); };
}

ValuesPredicate whileChosen(const char* name, const char* choice) {
    return [name, choice](const Values& values) { return isChosen(values, name, choice); };
}

ValuesPredicate unlessChosen(const char* name, const char* choice) {
    return [name, choice](const Values& values) { return !isChosen(values, name, choice); };
}

Parameter shownWhen(ValuesPredicate predicate, Parameter parameter) {
    parameter.showsWhen = std::move(predicate);
    return parameter;
}

Parameter labelled(const char* label, Parameter parameter) {
    parameter.label = label;
    return parameter;
}

std::string labelFromName(std::string name) {
    std::ranges::replace(name, '_', ' ');
    std::ranges::replace(name, '-', ' ');
    return capitalised(std::move(name));
}

std::string labelOf(const Parameter& parameter) {
    return parameter.label.empty() ? labelFromName(parameter.name) : parameter.label;
}

std::string labelOf(const Parameter& parameter, const std::string& choice) {
    const auto own = parameter.choiceLabels.find(choice);
    return own == parameter.choiceLabels.end() ? labelFromName(choice) : own->second;
}

std::string placeholderOf(const Parameter& parameter) {
    if (!parameter.placeholder.empty() || !parameter.zeroMeans.empty()) {
        return parameter.placeholder.empty() ? parameter.zeroMeans : parameter.placeholder;
    }
    return parameter.type == ParameterType::Text ? "None" : "Automatic";
}

std::vector<Parameter> shownParameters(const std::vector<Parameter>& parameters, const Values& values) {
    const Values all = withDefaults(parameters, values);
    std::vector<Parameter> rows;
    std::string_view group;
    std::string_view headed;
    for (const Parameter& parameter : parameters) {
        group = parameter.group.empty() ? group : parameter.group;
        if (rowShows(parameter, all)) {
            rows.push_back(parameter);
            rows.back().group = std::exchange(headed, group) == group ? "" : group;
        }
    }
    return rows;
}

Values withoutHidden(const std::vector<Parameter>& parameters, Values values) {
    for (const Parameter& parameter : parameters) {
        if (parameter.droppedWhenHidden && !rowShows(parameter, withDefaults(parameters, values))) {
            values.erase(parameter.name);
        }
    }
    return values;
}

void setValue(const std::vector<Parameter>& parameters, Values& values, const std::string& name,
              std::optional<Value> value) {
    if (!value) {
        values.erase(name);
        return;
    }
    values[name] = std::move(*value);
    if (const auto found = std::ranges::find(parameters, name, &Parameter::name); found != parameters.end()) {
        for (const std::string& other : found->excludes) {
            values.erase(other);
        }
    }
}

std::string labelledError(const Error& error, std::span<const Parameter> parameters) {
    return labelledWarning(error.asWarning(), parameters);
}

std::string labelledWarning(std::string_view warning, std::span<const Parameter> parameters) {
    return worded(warning, [&](std::string_view name) {
        const auto found = std::ranges::find(parameters, name, &Parameter::name);
        return found == parameters.end() ? labelFromName(std::string(name)) : labelOf(*found);
    });
}

} // namespace tuff
