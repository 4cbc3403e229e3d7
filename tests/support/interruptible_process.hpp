#pragma once

#include <QProcess>

#ifdef _WIN32
#include <windows.h>
#endif

namespace tuff::test {

/// A program that the test can ask to stop, as a user at its terminal would.
class InterruptibleProcess : public QProcess {
public:
#ifdef _WIN32
    /// Ctrl+C goes to all programs of a console. So the two share a new one, and the test passes over it.
    InterruptibleProcess() {
        FreeConsole();
        AllocConsole();
        SetConsoleCtrlHandler(nullptr, FALSE);
        SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
        setCreateProcessArgumentsModifier(
            [](CreateProcessArguments* start) { start->flags &= ~CREATE_NO_WINDOW; });
    }
    void interrupt() { GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0); }
#else
    void interrupt() { terminate(); }
#endif
};

} // namespace tuff::test
