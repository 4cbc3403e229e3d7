#include "engine/platform/windows/calls.hpp"

namespace tuff {
namespace {

bool isSeparator(wchar_t letter) {
    return letter == L'\\' || letter == L'/';
}

bool isOnShare(const Path& path) {
    const std::wstring& text = path.native();
    return text.size() > 2 && isSeparator(text[0]) && isSeparator(text[1]) && !isSeparator(text[2]);
}

/// "C:", or "\\server\share".
std::wstring volumeOf(const Path& path) {
    if (!isOnShare(path)) {
        return path.root_name().native();
    }
    std::wstring text = Path(path).make_preferred().native();
    const std::size_t share = text.find(L'\\', 2);
    return share == std::wstring::npos ? text : text.substr(0, text.find(L'\\', share + 1));
}

/// All after the volume.
Path onVolume(const Path& path) {
    return path.native().substr(volumeOf(path).size());
}

/// The last name of a path as its folder lists it, which also undoes a short name such as PROGRA~1.
std::optional<Path> listedNameOf(const Path& path) {
    WIN32_FIND_DATAW found{};
    HANDLE search = path.filename().native().find_first_of(L"*?<>\"") == std::wstring::npos
                        ? ::FindFirstFileExW(native::extended(path).c_str(), FindExInfoBasic, &found,
                                             FindExSearchNameMatch, nullptr, 0)
                        : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return std::nullopt;
    }
    ::FindClose(search);
    return Path(static_cast<const wchar_t*>(found.cFileName));
}

} // namespace

Path pathFromUtf8(std::string_view text) {
    return native::utf16Of(text);
}

bool isAbsolute(const Path& path) {
    return path.is_absolute() || isOnShare(path);
}

Path normalPath(const Path& path) {
    return isOnShare(path) ? Path(volumeOf(path) + onVolume(path).lexically_normal().native())
                           : path.lexically_normal();
}

Path absolutePath(const Path& path) {
    Path whole = native::withoutPrefix(native::extended(path));
    std::wstring volume = volumeOf(whole);
    if (volume.empty()) {
        return whole;
    }
    ::CharUpperBuffW(volume.data(), 1);
    Path spelled = volume + L"\\";
    for (const Path& name : onVolume(whole).relative_path()) {
        spelled /= name.empty() ? name : listedNameOf(spelled / name).value_or(name);
    }
    return spelled;
}

Path realPath(const Path& path) {
    const Path whole = absolutePath(path);
    const native::File file(native::openShared(whole, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
    if (!file) {
        return onVolume(whole).has_relative_path() ? realPath(whole.parent_path()) / whole.filename() : whole;
    }
    const std::wstring real = native::textFrom([&](wchar_t* text, DWORD size) {
        return ::GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED);
    });
    // Some drivers of RAM disks and cloud drives cannot tell.
    return real.empty() ? whole : native::withoutPrefix(real);
}

Path relativePath(const Path& path, const Path& folder) {
    const bool oneVolume =
        ::CompareStringOrdinal(volumeOf(path).c_str(), -1, volumeOf(folder).c_str(), -1, TRUE) == CSTR_EQUAL;
    const Path way = oneVolume ? onVolume(path).lexically_relative(onVolume(folder)) : Path();
    return way.empty() ? path : way;
}

Path native::followLinks(Path path) {
    if (statusOf(path).isLink) {
        path = realPath(path);
    }
    return path;
}

} // namespace tuff
