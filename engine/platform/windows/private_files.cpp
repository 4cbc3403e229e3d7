#include "engine/platform/private_files.hpp"

#include "engine/platform/windows/calls.hpp"

namespace tuff {
namespace {

std::shared_ptr<native::File> openPrivate(const Path& path, DWORD disposition) {
    const native::Local<void> security = native::privateSecurity();
    return std::make_shared<native::File>(native::openShared(path, GENERIC_READ | GENERIC_WRITE, disposition,
                                                             FILE_FLAG_OPEN_REPARSE_POINT, security.get()));
}

bool hasName(const native::File& file) {
    FILE_STANDARD_INFO about{};
    const bool named =
        ::GetFileInformationByHandleEx(file.get(), FileStandardInfo, &about, sizeof about) != 0 &&
        about.DeletePending == 0 && about.NumberOfLinks > 0;
    ::SetLastError(ERROR_FILE_NOT_FOUND);
    return named;
}

} // namespace

Status makePrivateFolder(const Path& path) {
    makeFolders(path.parent_path());
    const native::Local<void> security = native::privateSecurity();
    SECURITY_ATTRIBUTES attributes{sizeof attributes, security.get(), FALSE};
    const std::wstring name = native::extended(path);
    if (::CreateDirectoryW(name.c_str(), &attributes) != 0) {
        return {};
    }
    if (::GetLastError() != ERROR_ALREADY_EXISTS || !isFolder(path)) {
        return native::cannotWrite(path);
    }
    // FAT has no rights, so a failure is no fault.
    ::SetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                       security.get());
    return {};
}

Result<AppendedFile> AppendedFile::create(const Path& path) {
    AppendedFile created;
    created.path_ = path;
    created.file_ = openPrivate(path, CREATE_ALWAYS);
    return *created.file_ ? Result<AppendedFile>(created) : native::cannotWrite(path);
}

Status AppendedFile::append(ByteView bytes) {
    return native::writeAll(file_->get(), bytes) ? Status() : native::cannotWrite(path_);
}

Status AppendedFile::sync() {
    return ::FlushFileBuffers(file_->get()) != 0 && hasName(*file_) ? Status() : native::cannotWrite(path_);
}

Result<std::optional<FileLock>> FileLock::take(const Path& path) {
    FileLock lock;
    lock.file_ = openPrivate(path, OPEN_ALWAYS);
    if (!*lock.file_) {
        // A file that its holder has deleted cannot be opened until the holder has closed it.
        const Failure failure = native::cannotWrite(path);
        return statusOf(path).kind == FileStatus::Kind::Unreachable && isFolder(path.parent_path())
                   ? Result<std::optional<FileLock>>()
                   : failure;
    }
    OVERLAPPED start{};
    if (::LockFileEx(lock.file_->get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                     &start) == 0) {
        return ::GetLastError() == ERROR_LOCK_VIOLATION ? Result<std::optional<FileLock>>()
                                                        : native::cannotWrite(path);
    }
    return lock.held() ? std::optional(lock) : std::nullopt;
}

bool FileLock::held() const {
    return hasName(*file_);
}

} // namespace tuff
