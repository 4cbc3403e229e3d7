#include "engine/platform/process.hpp"
#include "engine/platform/windows/calls.hpp"

#include <algorithm>
#include <atomic>

namespace tuff {
namespace {

std::atomic<void (*)()> stopRequested;

BOOL WINAPI stopOnce(DWORD event) {
    void (*stop)() = stopRequested.exchange(nullptr);
    if (!stop) {
        return FALSE;
    }
    stop();
    // When its console closes, a program ends as soon as this returns. Until then it can clean up.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        ::Sleep(INFINITE);
    }
    return TRUE;
}

HANDLE handleOf(Stream stream) {
    const DWORD which = stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE;
    // The editor has no console, but may have been started from one.
    if (!::GetStdHandle(which)) {
        ::AttachConsole(ATTACH_PARENT_PROCESS);
    }
    return ::GetStdHandle(which);
}

} // namespace

void onTerminationSignal(void (*stop)()) {
    if (!stopRequested.exchange(stop)) {
        ::SetConsoleCtrlHandler(stopOnce, TRUE);
    }
}

bool writeTo(Stream stream, std::string_view text) {
    HANDLE handle = handleOf(stream);
    if (DWORD mode = 0; ::GetConsoleMode(handle, &mode) == 0) {
        return native::writeAll(handle, bytesOf(text));
    }
    // This leaves the console's code page as it is, which is also the shell's.
    const std::wstring wide = native::utf16Of(text);
    DWORD count = 0;
    for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(count)) {
        const std::size_t line = std::min(rest.find(L'\n'), rest.size() - 1) + 1;
        if (::WriteConsoleW(handle, rest.data(), static_cast<DWORD>(line), &count, nullptr) == 0) {
            return false;
        }
    }
    return true;
}

bool standardErrorIsTerminal() {
    HANDLE handle = handleOf(Stream::Error);
    DWORD mode = 0;
    return ::GetConsoleMode(handle, &mode) != 0 &&
           ::SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

} // namespace tuff
