#include "engine/platform/other_programs.hpp"

#include "engine/platform/posix/calls.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

#ifdef __APPLE__
extern char** environ;
#endif

namespace tuff {

std::optional<Path> findProgram(std::string_view name) {
    const char* folders = std::getenv("PATH");
    for (const std::string_view folder : splitText(folders ? folders : "", ":")) {
        Path path = Path(folder) / name;
        if (std::error_code error; path.is_absolute() && std::filesystem::is_regular_file(path, error) &&
                                   ::access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

Result<bool> runProgram(const Path& program, const std::vector<std::string>& arguments, const Path& log,
                        const Progress& progress) {
    const std::vector<char*> pointers = native::argumentVector(program, arguments);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                       0600);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int problem = ::posix_spawn(&child, program.c_str(), &actions, nullptr, pointers.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (problem != 0) {
        return fail("{} cannot be started: {}", cleanText(utf8Of(program)),
                    std::generic_category().message(problem));
    }
    int status = -1;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        if (progress.cancelled()) {
            ::kill(child, SIGKILL);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    TUFF_CHECK(progress.status());
    return status == 0;
}

ScratchFolder::ScratchFolder(const Path& parent) {
    std::error_code error;
    std::string name = utf8Of(std::filesystem::absolute(parent / ".tuff-XXXXXX", error));
    path_ = ::mkdtemp(name.data())
                ? Result<Path>(name)
                : fail("no folder can be made beside it: {}", std::generic_category().message(errno));
}

} // namespace tuff
