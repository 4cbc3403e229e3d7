#include "engine/parameters/arguments.hpp"

#include "engine/core/spelling.hpp"

namespace tuff {

bool namesParameter(const std::vector<Parameter>& parameters, std::string_view typed) {
    return findInEitherSpelling(parameters, typed, &Parameter::name) != parameters.end();
}

Values valuesFor(const std::vector<Parameter>& parameters, Values values) {
    std::erase_if(values, [&](const auto& value) {
        return std::ranges::count(parameters, value.first, &Parameter::name) == 0;
    });
    return values;
}

Values withDefaults(const std::vector<Parameter>& parameters, Values values) {
    for (const Parameter& parameter : parameters) {
        if (parameter.defaultValue) {
            values.emplace(parameter.name, *parameter.defaultValue);
        }
    }
    return values;
}

} // namespace tuff
