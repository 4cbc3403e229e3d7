#include "engine/platform/crash_report.hpp"

#include "engine/platform/windows/calls.hpp"

#include <atomic>
#include <bit>
#include <csignal>
#include <list>

namespace tuff {
namespace {

struct CrashPlan {
    std::wstring file;
    std::string heading;
};

std::atomic<const CrashPlan*> crashPlan;

/// It allocates nothing, as the heap may be what is broken.
template <class... Arguments>
void writeCrashLine(const native::File& file, fmt::format_string<Arguments...> format,
                    Arguments&&... arguments) {
    std::array<char, 400> line{};
    const char* end =
        fmt::format_to_n(line.data(), line.size(), format, std::forward<Arguments>(arguments)...).out;
    native::writeAll(file.get(), bytesOf(std::string_view(line.data(), end)));
}

void writeFrame(const native::File& file, const void* address) {
    HMODULE module = nullptr;
    std::array<char, MAX_PATH> path{};
    if (::GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                 GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                             static_cast<const char*>(address), &module) != 0) {
        ::GetModuleFileNameA(module, path.data(), path.size() - 1);
    }
    const std::string_view name = path.data();
    writeCrashLine(file, "{}(+{:#x})\n", name.substr(name.rfind('\\') + 1),
                   std::bit_cast<std::uintptr_t>(address) - std::bit_cast<std::uintptr_t>(module));
}

/// `exception` is null for an abort.
void reportCrash(const EXCEPTION_RECORD* exception) {
    const CrashPlan* plan = crashPlan.exchange(nullptr);
    if (!plan) {
        return;
    }
    const native::File file(::CreateFileW(plan->file.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                                          CREATE_ALWAYS, 0, nullptr));
    native::writeAll(file.get(), bytesOf(plan->heading));
    if (exception) {
        writeCrashLine(file, "Cause: exception {:#x}\n", exception->ExceptionCode);
        writeFrame(file, exception->ExceptionAddress);
    } else {
        writeCrashLine(file, "Cause: abort\n");
    }
    std::array<void*, 62> frames{};
    for (const void* frame :
         std::span(frames).first(::RtlCaptureStackBackTrace(0, frames.size(), frames.data(), nullptr))) {
        writeFrame(file, frame);
    }
}

LONG WINAPI reportException(EXCEPTION_POINTERS* pointers) {
    // GCC raises C++ exceptions with this code, and lets one that nothing catches go on to std::terminate.
    constexpr DWORD thrownByGcc = 0x20474343;
    if (pointers->ExceptionRecord->ExceptionCode == thrownByGcc) {
        return EXCEPTION_CONTINUE_EXECUTION;
    }
    reportCrash(pointers->ExceptionRecord);
    return EXCEPTION_CONTINUE_SEARCH;
}

} // namespace

void recordCrashesIn(const Path& file, const std::string& heading) {
    // They are never freed, as another thread may crash at any time, even while the program ends.
    static auto& plans = *new std::list<CrashPlan>;
    crashPlan = &plans.emplace_back(CrashPlan{native::extended(file), heading});
    // The handler needs room when this thread's stack has overflowed.
    ULONG spareStack = 1 << 16;
    ::SetThreadStackGuarantee(&spareStack);
    ::SetUnhandledExceptionFilter(reportException);
    std::signal(SIGABRT, [](int) { reportCrash(nullptr); });
}

} // namespace tuff
