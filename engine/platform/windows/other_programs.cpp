#include "engine/platform/other_programs.hpp"

#include "engine/platform/process.hpp"
#include "engine/platform/windows/calls.hpp"

namespace tuff {
namespace {

/// As CommandLineToArgvW reads it: backslashes are doubled only before a quotation mark.
std::wstring quotedArgument(std::wstring_view word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\') += letter;
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// A program that ends with this object, or with this process.
class ChildProgram {
public:
    /// `streams` are its input, output and error.
    ChildProgram(const Path& program, const std::vector<std::string>& arguments,
                 std::array<HANDLE, 3> streams, DWORD flags) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        ::SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

        std::wstring line = quotedArgument(program.native());
        for (const std::string& argument : arguments) {
            line += L' ' + quotedArgument(native::utf16Of(argument));
        }
        for (HANDLE stream : streams) {
            ::SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        }
        STARTUPINFOW start{.cb = sizeof start,
                           .dwFlags = STARTF_USESTDHANDLES,
                           .hStdInput = streams[0],
                           .hStdOutput = streams[1],
                           .hStdError = streams[2]};
        PROCESS_INFORMATION made{};
        if (::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags | CREATE_SUSPENDED,
                             nullptr, nullptr, &start, &made) != 0) {
            process_ = std::make_unique<native::File>(made.hProcess);
            ::AssignProcessToJobObject(job_.get(), made.hProcess);
            ::ResumeThread(native::File(made.hThread).get());
        }
    }

    bool started() const { return process_ != nullptr; }
    bool endsWithin(DWORD milliseconds) const {
        return ::WaitForSingleObject(process_->get(), milliseconds) != WAIT_TIMEOUT;
    }
    void terminate() const { ::TerminateProcess(process_->get(), 1); }
    DWORD exitStatus() const {
        DWORD status = 1;
        ::GetExitCodeProcess(process_->get(), &status);
        return status;
    }

private:
    native::File job_{::CreateJobObjectW(nullptr, nullptr)};
    std::unique_ptr<native::File> process_;
};

} // namespace

std::optional<Path> findProgram(std::string_view name) {
    std::string folders = native::utf8OfWide(pathInVariable("PATH").native());
    std::erase(folders, '"');
    for (const std::string_view folder : splitText(folders, ";")) {
        if (Path path = Path(folder) / fmt::format("{}.exe", name); isAbsolute(path) && isFile(path)) {
            return path;
        }
    }
    return std::nullopt;
}

Result<bool> runProgram(const Path& program, const std::vector<std::string>& arguments, const Path& log,
                        const Progress& progress) {
    const native::File nothing(native::openShared(LR"(\\.\NUL)", GENERIC_READ));
    const native::File output(native::openShared(log, GENERIC_WRITE, CREATE_ALWAYS));
    const ChildProgram child(program, arguments, {nothing.get(), output.get(), output.get()},
                             CREATE_NO_WINDOW);
    if (!child.started()) {
        const std::string cause = native::lastError();
        return fail("{} cannot be started: {}", cleanText(utf8Of(program)), cause);
    }
    while (!child.endsWithin(10)) {
        if (progress.cancelled()) {
            child.terminate();
        }
    }
    TUFF_CHECK(progress.status());
    return child.exitStatus() == 0;
}

void exec(const Path& program, const std::vector<std::string>& arguments) {
    const ChildProgram child(program, arguments,
                             {::GetStdHandle(STD_INPUT_HANDLE), ::GetStdHandle(STD_OUTPUT_HANDLE),
                              ::GetStdHandle(STD_ERROR_HANDLE)},
                             0);
    if (child.started()) {
        // The other program shares the console, so it gets Ctrl+C too, and decides.
        ::SetConsoleCtrlHandler(nullptr, TRUE);
        child.endsWithin(INFINITE);
        ::TerminateProcess(::GetCurrentProcess(), child.exitStatus());
    }
}

ScratchFolder::ScratchFolder(const Path& parent) {
    const native::Local<void> security = native::privateSecurity();
    SECURITY_ATTRIBUTES attributes{sizeof attributes, security.get(), FALSE};
    const std::optional<Path> made =
        native::createTemporary(absolutePath(parent / "any"), [&](const Path& name) {
            return ::CreateDirectoryW(native::extended(name).c_str(), &attributes) != 0;
        });
    path_ = made ? Result<Path>(*made) : fail("no folder can be made beside it: {}", native::lastError());
    if (made) {
        ::SetFileAttributesW(native::extended(*made).c_str(), FILE_ATTRIBUTE_HIDDEN);
    }
}

} // namespace tuff
