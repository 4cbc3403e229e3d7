#include "app/cli/commands.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"

namespace tuff::cli {

Status runFracture(const ConvertCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(plain,
             outputFormat({.output = command.files.output, .to = command.files.to}, toolbox, Document()));
    if (const Format* breakable =
            isBreakable(*plain) ? plain : toolbox.formats.find(breakableName(plain->name))) {
        ConvertCommand exporting = command;
        exporting.files.to = breakable->name;
        return runConvert(exporting, toolbox, terminal);
    }
    ApplyCommand cutting{command, toolbox.operations.find("fracture")};
    for (const Parameter& parameter : cutting.operation->parameters) {
        cutting.arguments.insert(cutting.conversion.files.formatOptions.extract(parameter.name));
    }
    return runApply(cutting, toolbox, terminal);
}

} // namespace tuff::cli
