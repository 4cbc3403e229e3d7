#include "commands.hpp"

#include <unistd.h>

namespace tuff::cli {

Status runRender(const Request& request, const Toolbox&, Terminal&) {
    const Path renderer = programFolder() / "tuff-render";
    execv(renderer.c_str(), request.arguments);
    return inFile<void>(renderer.string(),
                        fail("cannot be started, and render needs it; it is built with the editor"));
}

} // namespace tuff::cli
