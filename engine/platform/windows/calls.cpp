#include "engine/platform/windows/calls.hpp"

#include <sddl.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace tuff::native {
namespace {

constexpr std::wstring_view drivePrefix = LR"(\\?\)";
constexpr std::wstring_view sharePrefix = LR"(\\?\UNC\)";
constexpr DWORD everySharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

bool repeatWhile(const std::function<bool()>& attempt, bool (*passes)(DWORD error)) {
    constexpr DWORD longestPause = 1024;
    for (DWORD pause = 1;; pause *= 2) {
        if (attempt()) {
            return true;
        }
        if (pause > longestPause || !passes(::GetLastError())) {
            return false;
        }
        ::Sleep(pause);
    }
}

bool isSharingViolation(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION;
}

/// Unlike MoveFileEx, this replaces a file that others have open, if they allow its deletion. It needs NTFS.
bool renameAsPosixDoes(const Path& from, const std::wstring& to) {
    constexpr DWORD replaceIfExists = 1;
    constexpr DWORD posixSemantics = 2;
    // FILE_RENAME_INFO, whose flags MinGW's headers lack.
    struct Request {
        DWORD flags = replaceIfExists | posixSemantics;
        HANDLE root = nullptr;
        DWORD nameBytes = 0;
        std::array<wchar_t, 32768> name{};
    };
    constexpr auto fileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    const auto request = std::make_unique<Request>();
    request->nameBytes =
        static_cast<DWORD>(sizeof(wchar_t) * to.copy(request->name.data(), request->name.size() - 1));
    const File file(openShared(from, DELETE, OPEN_EXISTING, FILE_FLAG_WRITE_THROUGH));
    return file &&
           ::SetFileInformationByHandle(file.get(), fileRenameInfoEx, request.get(), sizeof(Request)) != 0;
}

} // namespace

File::~File() {
    const DWORD error = ::GetLastError();
    close();
    ::SetLastError(error);
}

bool File::close() {
    return !handle_ || ::CloseHandle(std::exchange(handle_, nullptr)) != 0;
}

std::wstring utf16Of(std::string_view text) {
    std::wstring wide(text.size(), 0);
    wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                      static_cast<int>(wide.size())));
    return wide;
}

std::string utf8OfWide(std::wstring_view text) {
    std::string narrow(3 * text.size(), 0);
    narrow.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                        static_cast<int>(narrow.size()), nullptr, nullptr));
    return narrow;
}

std::wstring textFrom(const std::function<DWORD(wchar_t*, DWORD)>& fill) {
    for (std::wstring text(MAX_PATH, 0);;) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) {
            return text.substr(0, length);
        }
        text.resize(std::size_t{2} * length);
    }
}

bool wasMissing() {
    const DWORD error = ::GetLastError();
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_INVALID_NAME ||
           error == ERROR_INVALID_DRIVE || error == ERROR_DIRECTORY;
}

std::string lastError() {
    const DWORD error = ::GetLastError();
    if (wasMissing()) {
        return "no such file or directory";
    }
    if (error == ERROR_ACCESS_DENIED || isSharingViolation(error)) {
        return error == ERROR_ACCESS_DENIED ? "permission denied" : "another program has it open";
    }
    std::array<wchar_t, 512> message{};
    constexpr DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    // English may not be installed.
    for (const DWORD language : {MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US), 0}) {
        if (::FormatMessageW(flags, nullptr, error, language, message.data(), message.size(), nullptr) > 0) {
            const std::string text = utf8OfWide(message.data());
            return asciiLower(text.substr(0, 1)) + text.substr(1, text.find_last_not_of(". "));
        }
    }
    return fmt::format("error {}", error);
}

std::wstring extended(const Path& path) {
    std::wstring whole = textFrom(
        [&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(path.c_str(), size, text, nullptr); });
    if (whole.empty() || whole.starts_with(drivePrefix) || whole.starts_with(LR"(\\.\)")) {
        return whole;
    }
    return whole.starts_with(LR"(\\)") ? whole.replace(0, 2, sharePrefix) : whole.insert(0, drivePrefix);
}

Path withoutPrefix(std::wstring path) {
    if (path.starts_with(sharePrefix)) {
        return path.replace(0, sharePrefix.size(), LR"(\\)");
    }
    return path.starts_with(drivePrefix) ? path.substr(drivePrefix.size()) : path;
}

HANDLE openShared(const Path& path, DWORD access, DWORD disposition, DWORD flags,
                  PSECURITY_DESCRIPTOR security) {
    SECURITY_ATTRIBUTES attributes{sizeof attributes, security, FALSE};
    HANDLE handle = INVALID_HANDLE_VALUE;
    const auto open = [&, name = extended(path)] {
        handle = ::CreateFileW(name.c_str(), access, everySharing, &attributes, disposition, flags, nullptr);
        return handle != INVALID_HANDLE_VALUE;
    };
    repeatWhile(open, isSharingViolation);
    return handle;
}

std::optional<Path> createTemporary(const Path& beside, const std::function<bool(const Path&)>& create) {
    static std::atomic<unsigned> counter;
    do {
        if (Path name =
                beside.parent_path() / fmt::format(".tuff-{}-{}.tmp", ::GetCurrentProcessId(), counter++);
            create(name)) {
            return name;
        }
    } while (::GetLastError() == ERROR_FILE_EXISTS || ::GetLastError() == ERROR_ALREADY_EXISTS);
    return std::nullopt;
}

Local<void> privateSecurity() {
    struct {
        TOKEN_USER token;
        std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
    } user{};
    DWORD size = 0;
    HANDLE opened = nullptr;
    ::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &opened);
    const File token(opened);
    wchar_t* sid = nullptr;
    if (::GetTokenInformation(token.get(), TokenUser, &user, sizeof user, &size) == 0 ||
        ::ConvertSidToStringSidW(user.token.User.Sid, &sid) == 0) {
        return nullptr;
    }
    const std::wstring rights =
        L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(Local<wchar_t>(sid).get()) + L")";
    PSECURITY_DESCRIPTOR security = nullptr;
    ::ConvertStringSecurityDescriptorToSecurityDescriptorW(rights.c_str(), SDDL_REVISION_1, &security,
                                                           nullptr);
    return Local<void>(security);
}

bool patiently(const std::function<bool()>& attempt) {
    return repeatWhile(attempt, [](DWORD error) {
        return isSharingViolation(error) || error == ERROR_ACCESS_DENIED || error == ERROR_USER_MAPPED_FILE;
    });
}

bool writeAll(HANDLE file, ByteView bytes) {
    // A network's file system refuses much larger writes.
    constexpr std::size_t largestWrite = 16 << 20;
    for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
        if (::WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), largestWrite)), &count,
                        nullptr) == 0) {
            return false;
        }
    }
    return true;
}

bool renameOver(const Path& from, const Path& to) {
    return patiently([&, source = extended(from), target = extended(to)] {
        return renameAsPosixDoes(from, target) ||
               ::MoveFileExW(source.c_str(), target.c_str(),
                             MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    });
}

} // namespace tuff::native
