#pragma once

#include "engine/platform/native.hpp"

#include <windows.h>

#include <functional>

// What the files of this folder share. Nothing else includes it.
namespace tuff::native {

/// An open file, or another of the kernel's objects. It takes either of the two values that mean a failure.
class File {
public:
    explicit File(HANDLE opened) : handle_(opened == INVALID_HANDLE_VALUE ? nullptr : opened) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    HANDLE get() const { return handle_; }
    explicit operator bool() const { return handle_ != nullptr; }
    bool close();

private:
    HANDLE handle_;
};

struct LocalDeleter {
    void operator()(void* block) const { ::LocalFree(block); }
};
/// Owns what the system has allocated with LocalAlloc.
template <class T>
using Local = std::unique_ptr<T, LocalDeleter>;

// Both replace what is not valid.
std::wstring utf16Of(std::string_view text);
std::string utf8OfWide(std::wstring_view text);

/// Calls a function that fills a buffer and returns the length, or that it needs more. Empty on a failure.
std::wstring textFrom(const std::function<DWORD(wchar_t*, DWORD)>& fill);

/// Whether GetLastError says that nothing has the name.
bool wasMissing();

/// A path for the system's functions: absolute, and with the prefix that lifts the limit of 260 characters.
std::wstring extended(const Path& path);
/// The inverse, for a path that the system has returned.
Path withoutPrefix(std::wstring path);

/// Opens a file so that others may still write, rename and delete it. It waits a little while another
/// program, such as a virus scanner, has it to itself.
HANDLE openShared(const Path& path, DWORD access, DWORD disposition = OPEN_EXISTING, DWORD flags = 0,
                  PSECURITY_DESCRIPTOR security = nullptr);

/// Calls `create` with new names beside a file until one is free. Nothing if it fails otherwise.
std::optional<Path> createTemporary(const Path& beside, const std::function<bool(const Path&)>& create);

/// Rights for the user and the system alone, which a folder hands down.
Local<void> privateSecurity();

// These return false with the last error set.

/// Repeats a call for a few seconds while it fails as it does when another program has the file open.
bool patiently(const std::function<bool()>& attempt);
bool writeAll(HANDLE file, ByteView bytes);

} // namespace tuff::native
