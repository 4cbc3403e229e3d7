#pragma once

#include "app/cli/commands.hpp"

namespace tuff::cli {

/// Serves `import-sprite` and `rebuild-sprite`. The first takes its picture from the command's source.
Result<Document> applyPictures(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal,
                               Document document, const Values& arguments);

} // namespace tuff::cli
