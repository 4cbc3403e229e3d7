#include "engine/platform/process.hpp"

#include "engine/platform/private_files.hpp"
#include "engine/platform/windows/calls.hpp"

#include <shellapi.h>
#include <shlobj.h>

#include <bit>

namespace tuff {
namespace {

Path knownFolder(const KNOWNFOLDERID& which) {
    wchar_t* text = nullptr;
    const HRESULT result = ::SHGetKnownFolderPath(which, KF_FLAG_DONT_VERIFY, nullptr, &text);
    const std::unique_ptr<void, decltype(&::CoTaskMemFree)> owner(text, ::CoTaskMemFree);
    return result == S_OK ? Path(text) : Path();
}

/// The variables are Linux's, so that one manual serves both.
Path ownFolder(const char* variable, const KNOWNFOLDERID& otherwise) {
    const Path chosen = pathInVariable(variable);
    const Path parent = isAbsolute(chosen) ? chosen : knownFolder(otherwise);
    return parent.empty() ? parent : parent / "tuff";
}

} // namespace

Path programFolder() {
    return native::withoutPrefix(native::textFrom([](wchar_t* text, DWORD size) {
               return ::GetModuleFileNameW(nullptr, text, size);
           }))
        .parent_path();
}

Path modulePath(const std::string& name) {
    return installedFolder() / "lib" / "tuff" / "modules" / (name + ".dll");
}

Path helperPath(const std::string& name) {
    // A program finds its libraries only beside it.
    return installedFolder() / "bin" / (name + ".exe");
}

std::vector<std::string> programArguments(int, char**) {
    int count = 0;
    const native::Local<wchar_t*> words(::CommandLineToArgvW(::GetCommandLineW(), &count));
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(native::utf8OfWide(words.get()[i]));
    }
    return arguments;
}

Path pathInVariable(const char* name) {
    return native::textFrom([wide = native::utf16Of(name)](wchar_t* text, DWORD size) {
        return ::GetEnvironmentVariableW(wide.c_str(), text, size);
    });
}

Path native::homeFolder() {
    return knownFolder(FOLDERID_Profile);
}

Path settingsFolder() {
    const Path folder = ownFolder("XDG_CONFIG_HOME", FOLDERID_RoamingAppData);
    // It must not be relative, or the working folder could supply plugins.
    return folder.empty() ? installedFolder() / "settings" : folder;
}

Path stateFolder() {
    return ownFolder("XDG_STATE_HOME", FOLDERID_LocalAppData);
}

Path minecraftSavesFolder() {
    return knownFolder(FOLDERID_RoamingAppData) / ".minecraft" / "saves";
}

Path sharedLibraryName(std::string_view name, int) {
    return fmt::format("{}.dll", name);
}

void* loadSymbol(const Path& library, const char* name) {
    // Neither the working folder nor the path is searched, where anyone could have put a library.
    const bool placed = library.has_parent_path();
    DWORD mode = 0;
    ::SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE loaded =
        ::LoadLibraryExW((placed ? absolutePath(library) : library).c_str(), nullptr,
                         LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (placed ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
    ::SetThreadErrorMode(mode, nullptr);
    return loaded ? reinterpret_cast<void*>(::GetProcAddress(loaded, name)) : nullptr;
}

void surviveFileSizeLimit() {}

bool hasDisplay() {
    return true;
}

void giveWindowThePen(std::uintptr_t window) {
    HWND handle = std::bit_cast<HWND>(window);
    // From tpcshrd.h: no press and hold, no ripples at a tap or a barrel button, and no flicks.
    constexpr std::uintptr_t disabled = 0x1 | 0x8 | 0x10 | 0x10000;
    ::SetPropW(handle, L"MicrosoftTabletPenServiceProperty", std::bit_cast<HANDLE>(disabled));
}

} // namespace tuff
