#include "app/cli/commands.hpp"
#include "engine/core/process.hpp"

namespace tuff::cli {

Status runRender(const Request& request, const Toolbox&, Terminal&) {
    const Path renderer = installedFolder() / "libexec" / "tuff-render";
    becomeProgram(renderer, request.arguments);
    return inFile<void>(renderer.string(),
                        fail("cannot be started, and render needs it; it is built with the editor"));
}

} // namespace tuff::cli
