#include "engine/platform/windows/calls.hpp"

#include <algorithm>

namespace tuff {
namespace {

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

template <class Information>
FileStatus describeEntry(const Information& entry, bool isLink) {
    // The system counts in 100 ns from 1601.
    constexpr std::uint64_t ticksTo1970 = 116'444'736'000'000'000;
    constexpr std::uint64_t mostTicks = std::uint64_t{UINT32_MAX} * 10'000'000;
    const std::uint64_t ticks =
        joined(entry.ftLastWriteTime.dwHighDateTime, entry.ftLastWriteTime.dwLowDateTime);
    const FileTime written(std::chrono::nanoseconds(
        100 * (std::clamp(ticks, ticksTo1970, ticksTo1970 + mostTicks) - ticksTo1970)));
    if ((entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        return {FileStatus::Kind::Folder, isLink, 0, written};
    }
    return {FileStatus::Kind::File, isLink, joined(entry.nFileSizeHigh, entry.nFileSizeLow), written};
}

FileStatus failedStatus(bool isLink) {
    return {native::wasMissing() ? FileStatus::Kind::Missing : FileStatus::Kind::Unreachable, isLink};
}

/// A file in OneDrive is a reparse point too, but no link.
bool isLinkOrJunction(const Path& path) {
    const native::File file(native::openShared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                               FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT));
    FILE_ATTRIBUTE_TAG_INFO tag{};
    return file && ::GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag) != 0 &&
           IsReparseTagNameSurrogate(tag.ReparseTag) != 0;
}

} // namespace

FileStatus statusOf(const Path& path) {
    const std::wstring name = native::extended(path);
    if (name.empty() || name.starts_with(LR"(\\.\)")) {
        return {name.empty() ? FileStatus::Kind::Missing : FileStatus::Kind::Other};
    }
    WIN32_FILE_ATTRIBUTE_DATA entry{};
    if (::GetFileAttributesExW(name.c_str(), GetFileExInfoStandard, &entry) == 0) {
        return failedStatus(false);
    }
    if ((entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 || !isLinkOrJunction(path)) {
        return describeEntry(entry, false);
    }
    const native::File target(native::openShared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
    BY_HANDLE_FILE_INFORMATION behind{};
    return target && ::GetFileInformationByHandle(target.get(), &behind) != 0 ? describeEntry(behind, true)
                                                                              : failedStatus(true);
}

Status forEachEntry(const Path& folder, const std::function<bool(const Path&)>& visit) {
    WIN32_FIND_DATAW found{};
    HANDLE first = ::FindFirstFileExW(native::extended(folder / "*").c_str(), FindExInfoBasic, &found,
                                      FindExSearchNameMatch, nullptr, 0);
    const auto ended = [&](DWORD usual) {
        return ::GetLastError() == usual ? Status()
                                         : inFile<void>(utf8Of(folder), fail("{}", native::lastError()));
    };
    if (first == INVALID_HANDLE_VALUE) {
        // Only an empty drive has no entry at all.
        return ended(ERROR_FILE_NOT_FOUND);
    }
    const std::unique_ptr<void, decltype(&::FindClose)> search(first, ::FindClose);
    do {
        const std::wstring name(static_cast<const wchar_t*>(found.cFileName));
        const bool isText = native::utf16Of(native::utf8OfWide(name)) == name;
        if (isText && name != L"." && name != L".." && !visit(folder / name)) {
            return {};
        }
    } while (::FindNextFileW(search.get(), &found) != 0);
    return ended(ERROR_NO_MORE_FILES);
}

void makeFolders(const Path& path) {
    if (path.has_relative_path() && !pathExists(path)) {
        makeFolders(path.parent_path());
        ::CreateDirectoryW(native::extended(path).c_str(), nullptr);
    }
}

void removeEntry(const Path& path) {
    const std::wstring name = native::extended(path);
    const DWORD attributes = ::GetFileAttributesW(name.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return;
    }
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        ::RemoveDirectoryW(name.c_str());
    } else {
        // Asking for the right to delete waits for a virus scanner to let go.
        const native::File file(
            native::openShared(path, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT));
        ::DeleteFileW(name.c_str());
    }
}

bool sameFile(const Path& a, const Path& b) {
    const auto identityOf = [](const Path& path) -> std::optional<std::pair<DWORD, std::uint64_t>> {
        const native::File file(native::openShared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
        BY_HANDLE_FILE_INFORMATION about{};
        if (!file || ::GetFileInformationByHandle(file.get(), &about) == 0) {
            return std::nullopt;
        }
        return std::pair(about.dwVolumeSerialNumber, joined(about.nFileIndexHigh, about.nFileIndexLow));
    };
    const auto first = identityOf(a);
    // Some network drives give every file the index 0.
    return first && first == identityOf(b) && (first->second != 0 || realPath(a) == realPath(b));
}

Status makeFolderLikeItsParent(const Path& folder) {
    // A new folder inherits its parent's rights.
    const std::wstring name = native::extended(folder);
    if (::CreateDirectoryW(name.c_str(), nullptr) == 0) {
        return ::GetLastError() == ERROR_ALREADY_EXISTS ? Status() : fail("{}", native::lastError());
    }
    if (folder.filename().native().starts_with(L'.')) {
        ::SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_HIDDEN);
    }
    return {};
}

} // namespace tuff
