#include "engine/platform/crash_report.hpp"

#include "engine/platform/posix/calls.hpp"

#include <execinfo.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <list>

namespace tuff {
namespace {

struct FatalSignal {
    int number;
    std::string_view line;
    struct sigaction before{};
};

std::array<FatalSignal, 5> fatalSignals{{{SIGSEGV, "Cause: segmentation fault\n"},
                                         {SIGABRT, "Cause: abort\n"},
                                         {SIGBUS, "Cause: bus error\n"},
                                         {SIGFPE, "Cause: arithmetic error\n"},
                                         {SIGILL, "Cause: illegal instruction\n"}}};

struct CrashPlan {
    Path file;
    std::string heading;
};

std::atomic<const CrashPlan*> crashPlan;

void reportCrash(int number) {
    const FatalSignal& fatal = *std::ranges::find(fatalSignals, number, &FatalSignal::number);
    if (const CrashPlan* plan = crashPlan.exchange(nullptr)) {
        const native::File file(::open(plan->file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
        native::writeAll(file.get(), bytesOf(plan->heading));
        native::writeAll(file.get(), bytesOf(fatal.line));
        std::array<void*, 64> frames{};
        ::backtrace_symbols_fd(frames.data(), ::backtrace(frames.data(), frames.size()), file.get());
    }
    ::sigaction(number, &fatal.before, nullptr);
    ::raise(number);
}

void handleFatalSignals() {
    // The first call loads a library, which a signal handler must not.
    void* frame = nullptr;
    ::backtrace(&frame, 1);
    // The handler needs a stack of its own when this thread's has overflowed.
    static std::array<char, 1 << 17> spare;
    stack_t stack{};
    if (::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack = {};
        stack.ss_sp = spare.data();
        stack.ss_size = spare.size();
        ::sigaltstack(&stack, nullptr);
    }
    struct sigaction action{};
    action.sa_handler = reportCrash;
    action.sa_flags = SA_ONSTACK;
    for (FatalSignal& fatal : fatalSignals) {
        ::sigaction(fatal.number, &action, &fatal.before);
    }
}

} // namespace

void recordCrashesIn(const Path& file, const std::string& heading) {
    // They are never freed, as another thread may crash at any time, even while the program ends.
    static auto& plans = *new std::list<CrashPlan>;
    if (plans.empty()) {
        handleFatalSignals();
    }
    crashPlan = &plans.emplace_back(CrashPlan{file, heading});
}

} // namespace tuff
