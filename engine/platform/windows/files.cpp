#include "engine/platform/file_names.hpp"
#include "engine/platform/file_versions.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/windows/calls.hpp"

#include <restartmanager.h>

#include <algorithm>

namespace tuff {
namespace {

const char* notAFile(FileStatus::Kind kind) {
    return kind == FileStatus::Kind::Folder ? "it is a folder" : "it is not a regular file";
}

/// With the prefix for long paths, the system would make such a file, and Explorer could not open or delete
/// it. After a colon, the content would go into a hidden stream of another file.
bool isForbiddenName(const Path& file) {
    const std::string name = utf8Of(file.filename());
    return isDeviceName(name) || name.find_first_of("<>:\"|?*") != std::string::npos;
}

bool isReadOnly(const Path& file) {
    if ((::GetFileAttributesW(native::extended(file).c_str()) & FILE_ATTRIBUTE_READONLY) != 0) {
        return true;
    }
    const native::File opened(::CreateFileW(native::extended(file).c_str(), FILE_WRITE_DATA,
                                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                            OPEN_EXISTING, FILE_FLAG_OPEN_NO_RECALL, nullptr));
    return !opened && ::GetLastError() == ERROR_ACCESS_DENIED;
}

/// A file's access list. It is empty where the file system has none.
Bytes securityOf(const Path& file) {
    const std::wstring name = native::extended(file);
    DWORD size = 0;
    ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    Bytes security(size);
    return ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size) != 0
               ? security
               : Bytes();
}

void copyCreationTime(const Path& from, HANDLE to) {
    WIN32_FILE_ATTRIBUTE_DATA old{};
    if (::GetFileAttributesExW(native::extended(from).c_str(), GetFileExInfoStandard, &old) != 0) {
        ::SetFileTime(to, &old.ftCreationTime, nullptr, nullptr);
    }
}

/// A file that is marked so vanishes however the program ends.
bool markForDeletion(const native::File& file, bool marked) {
    FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(marked)};
    return ::SetFileInformationByHandle(file.get(), FileDispositionInfo, &disposition, sizeof disposition) !=
           0;
}

/// Asks the Restart Manager, which is loaded only now, for a program that has a file open.
std::string holderOf(const Path& file) {
    const auto call = []<class Function>(const char* name, auto... arguments) {
        auto* function = reinterpret_cast<Function*>(loadSymbol("rstrtmgr.dll", name));
        return function && function(arguments...) == ERROR_SUCCESS;
    };
    DWORD session = 0;
    std::array<wchar_t, CCH_RM_SESSION_KEY + 1> key{};
    std::array<RM_PROCESS_INFO, 8> holders{};
    UINT count = 0;
    if (call.operator()<decltype(::RmStartSession)>("RmStartSession", &session, 0, key.data())) {
        const Path whole = absolutePath(file);
        const wchar_t* name = whole.c_str();
        UINT needed = 0;
        DWORD reasons = 0;
        count = holders.size();
        if (!call.operator()<decltype(::RmRegisterResources)>("RmRegisterResources", session, 1, &name, 0,
                                                              nullptr, 0, nullptr) ||
            !call.operator()<decltype(::RmGetList)>("RmGetList", session, &needed, &count, holders.data(),
                                                    &reasons)) {
            count = 0;
        }
        call.operator()<decltype(::RmEndSession)>("RmEndSession", session);
    }
    return count == 0
               ? "another program"
               : cleanText(native::utf8OfWide(static_cast<const wchar_t*>(holders.front().strAppName)));
}

} // namespace

Result<native::InputFile> native::InputFile::open(const Path& path) {
    if (const FileStatus::Kind kind = statusOf(path).kind; kind > FileStatus::Kind::File) {
        return fail("{}", notAFile(kind));
    }
    const auto opened =
        std::make_shared<File>(openShared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN));
    BY_HANDLE_FILE_INFORMATION about{};
    FILE_BASIC_INFO times{};
    if (!*opened || ::GetFileInformationByHandle(opened->get(), &about) == 0 ||
        ::GetFileInformationByHandleEx(opened->get(), FileBasicInfo, &times, sizeof times) == 0) {
        return fail("{}", lastError());
    }
    const std::uint64_t length = std::uint64_t{about.nFileSizeHigh} << 32 | about.nFileSizeLow;
    return InputFile{opened,
                     length,
                     {about.nFileIndexHigh, about.nFileIndexLow, static_cast<std::int64_t>(length),
                      times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart}};
}

Result<std::size_t> native::InputFile::read(std::span<std::uint8_t> buffer) const {
    constexpr std::size_t largestRead = 16 << 20;
    std::size_t done = 0;
    for (DWORD count = 1; count != 0 && done < buffer.size(); done += count) {
        const auto wanted = static_cast<DWORD>(std::min(buffer.size() - done, largestRead));
        if (::ReadFile(file->get(), buffer.data() + done, wanted, &count, nullptr) == 0) {
            return fail("{}", lastError());
        }
    }
    return done;
}

FileReplacement::FileReplacement(Path path) : path_(std::move(path)), target_(native::followLinks(path_)) {
    open();
}

FileReplacement::~FileReplacement() {
    file_.reset();
    if (!temporary_.empty()) {
        removeEntry(temporary_);
    }
}

void FileReplacement::open() {
    if (isForbiddenName(target_)) {
        failWith("Windows allows no file of that name");
        return;
    }
    const FileStatus::Kind kind = statusOf(target_).kind;
    const bool exists = kind == FileStatus::Kind::File;
    if (kind > FileStatus::Kind::File || (exists && isReadOnly(target_))) {
        failWith(exists ? "it is read-only" : notAFile(kind));
        return;
    }

    constexpr DWORD keptAttributes =
        FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    const DWORD attributes =
        exists ? ::GetFileAttributesW(native::extended(target_).c_str()) & keptAttributes : 0;
    Bytes security = exists ? securityOf(target_) : Bytes();
    const std::optional<Path> temporary = native::createTemporary(target_, [&](const Path& name) {
        file_ = std::make_shared<native::File>(
            native::openShared(name, GENERIC_WRITE | DELETE, CREATE_NEW, attributes,
                               security.empty() ? nullptr : security.data()));
        return static_cast<bool>(*file_);
    });
    if (!temporary) {
        failWith(::GetLastError() == ERROR_PATH_NOT_FOUND ? "its folder does not exist"
                                                          : native::lastError());
        return;
    }
    temporary_ = *temporary;
    markForDeletion(*file_, true);
    copyCreationTime(target_, file_->get());
}

void FileReplacement::write(ByteView bytes) {
    if (status_ && !native::writeAll(file_->get(), bytes)) {
        failWith(native::lastError());
    }
}

Status FileReplacement::sync() {
    if (status_ && *file_) {
        markForDeletion(*file_, false);
        if (::FlushFileBuffers(file_->get()) == 0 || !file_->close()) {
            failWith(native::lastError());
        }
    }
    return status_;
}

Status FileReplacement::replaceTarget() {
    TUFF_ASSERT(status_ && !*file_);
    // A file keeps the case of its name.
    if (native::renameOver(temporary_, absolutePath(target_))) {
        temporary_.clear();
    } else if (const DWORD error = ::GetLastError(); error == ERROR_ACCESS_DENIED ||
                                                     error == ERROR_SHARING_VIOLATION ||
                                                     error == ERROR_USER_MAPPED_FILE) {
        failWith(fmt::format("it is open in {}; close it there, and try again", holderOf(target_)));
    } else {
        failWith(native::lastError());
    }
    return status_;
}

Status keepCopy(const Path& path, const Path& copy) {
    const Path file = native::followLinks(path);
    if (statusOf(file).kind == FileStatus::Kind::Missing || sameFile(file, copy)) {
        return {};
    }
    // A second name would share the file's locks, so that a program which holds one would block both.
    const std::optional<Path> temporary =
        native::createTemporary(file, [from = native::extended(file)](const Path& name) {
            return native::patiently(
                [&] { return ::CopyFileW(from.c_str(), native::extended(name).c_str(), TRUE) != 0; });
        });
    if (!temporary) {
        return fail("{}", native::lastError());
    }
    ::FlushFileBuffers(native::File(native::openShared(*temporary, GENERIC_WRITE)).get());
    Status status = native::renameOver(*temporary, copy) ? Status() : fail("{}", native::lastError());
    removeEntry(*temporary);
    return status;
}

} // namespace tuff
