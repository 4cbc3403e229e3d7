#include "app/cli/commands.hpp"
#include "engine/platform/process.hpp"

namespace tuff::cli {

Status runRender(const RenderCommand& command, const Toolbox&, Terminal&) {
    const Path renderer = helperPath("tuff-render");
    exec(renderer, command.words);
    return inFile<void>(utf8Of(renderer),
                        fail("cannot be started, and render needs it; it is built with the editor"));
}

} // namespace tuff::cli
