#include "engine/platform/process.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace tuff {
namespace {

std::atomic<void (*)()> stopRequested;

void stopOnce(int signal) {
    stopRequested.load()();
    std::signal(signal, SIG_DFL);
}

Path variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

Path settingsFolder() {
    const Path chosen = variable("XDG_CONFIG_HOME");
    // With no home it must not be relative, or the working folder could supply plugins.
    return (chosen.is_absolute() ? chosen : "/" / variable("HOME") / ".config") / "tuff";
}

void exec(const Path& program, char** arguments) {
    ::execv(program.c_str(), arguments);
}

Path sharedLibraryName(std::string_view name, int version) {
    return fmt::format("lib{}.so.{}", name, version);
}

void* loadSymbol(const Path& library, const char* name) {
    void* loaded = ::dlopen(library.c_str(), RTLD_LAZY);
    return loaded ? ::dlsym(loaded, name) : nullptr;
}

void onTerminationSignal(void (*stop)()) {
    stopRequested = stop;
    std::signal(SIGINT, stopOnce);
    std::signal(SIGTERM, stopOnce);
    // It stays ignored under nohup.
    if (std::signal(SIGHUP, stopOnce) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
}

void surviveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool standardErrorIsTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

bool hasDisplay() {
    return !variable("DISPLAY").empty() || !variable("WAYLAND_DISPLAY").empty();
}

} // namespace tuff
