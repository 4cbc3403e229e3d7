#include "engine/parameters/typed_options.hpp"

#include "engine/core/spelling.hpp"

namespace tuff {

Result<Values> parseOptions(const std::vector<Parameter>& parameters, const TypedOptions& typed,
                            const std::string& owner) {
    Values values;
    for (const auto& [name, text] : typed) {
        const auto parameter = findInEitherSpelling(parameters, name, &Parameter::name);
        if (parameter == parameters.end()) {
            return failUsage("<{}> does not apply to {}", name, owner);
        }
        TUFF_TRY(value, parseValue(*parameter, text));
        values[parameter->name] = value;
    }
    TUFF_CHECK(checkArguments(parameters, values));
    return values;
}

} // namespace tuff
