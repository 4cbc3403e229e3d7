#include "app/cli/commands.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"

namespace tuff::cli {

Status runFracture(const Request& request, const Toolbox& toolbox, Terminal& terminal) {
    Request own = request;
    own.formatOptions.clear();
    TUFF_TRY(plain, outputFormat(own, toolbox, Document()));
    own.formatOptions = request.formatOptions;
    if (const Format* breakable =
            isBreakable(*plain) ? plain : toolbox.formats.find(breakableName(plain->name))) {
        own.to = breakable->name;
        return runConvert(own, toolbox, terminal);
    }
    own.operation = toolbox.operations.find("fracture");
    for (const Parameter& parameter : own.operation->parameters) {
        own.operationOptions.insert(own.formatOptions.extract(parameter.name));
    }
    return runConvert(own, toolbox, terminal);
}

} // namespace tuff::cli
