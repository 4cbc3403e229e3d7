#pragma once

#include "app/cli/commands.hpp"

namespace tuff::cli {

/// Serves `import-sprite` and `rebuild-sprite`. The first takes its picture from `request.source`.
Result<Document> applyPictures(const Request& request, const Toolbox& toolbox, Terminal& terminal,
                               Document document, const Values& arguments);

Status runSprite(const Request& request, const Toolbox& toolbox, Terminal& terminal);
Status runHints(const Request& request, const Toolbox& toolbox, Terminal& terminal);

} // namespace tuff::cli
