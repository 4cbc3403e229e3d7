#include "engine/platform/process.hpp"

#include "engine/platform/posix/calls.hpp"
#include "engine/platform/private_files.hpp"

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

} // namespace

Path modulePath(const std::string& name) {
    return installedFolder() / "lib" / "tuff" / "modules" / (name + ".so");
}

Path helperPath(const std::string& name) {
    return installedFolder() / "libexec" / name;
}

std::vector<std::string> programArguments(int count, char** words) {
    return {words + std::min(count, 1), words + count};
}

Path pathInVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

Path native::homeFolder() {
    return pathInVariable("HOME");
}

Path settingsFolder() {
    const Path chosen = pathInVariable("XDG_CONFIG_HOME");
    // With no home it must not be relative, or the working folder could supply plugins.
    return (chosen.is_absolute() ? chosen : "/" / native::homeFolder() / ".config") / "tuff";
}

Path stateFolder() {
    if (const Path chosen = pathInVariable("XDG_STATE_HOME"); chosen.is_absolute()) {
        return chosen / "tuff";
    }
    const Path home = native::homeFolder();
    return home.is_absolute() ? home / ".local/state/tuff" : Path();
}

Path minecraftSavesFolder() {
    return native::homeFolder() / ".minecraft" / "saves";
}

void exec(const Path& program, const std::vector<std::string>& arguments) {
    ::execv(program.c_str(), native::argumentVector(program, arguments).data());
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

bool writeTo(Stream stream, std::string_view text) {
    return native::writeAll(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO, bytesOf(text));
}

bool standardErrorIsTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void giveWindowThePen(std::uintptr_t) {}

} // namespace tuff
