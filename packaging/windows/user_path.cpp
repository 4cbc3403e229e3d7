#include "engine/platform/process.hpp"
#include "engine/platform/windows/calls.hpp"

// tuff-path add|remove: puts this program's folder on the user's search path, or takes it off. The installer
// cannot, as NSIS would cut a long path short.
namespace {

/// The rest stays exactly as it is.
std::wstring withoutFolder(const std::wstring& list, const std::wstring& folder) {
    std::wstring kept;
    for (std::size_t start = 0, end = 0; end != std::wstring::npos; start = end + 1) {
        end = list.find(L';', start);
        const std::wstring entry = list.substr(start, end - start);
        if (::CompareStringOrdinal(entry.c_str(), -1, folder.c_str(), -1, TRUE) != CSTR_EQUAL) {
            kept += L';' + entry;
        }
    }
    return kept.erase(0, 1);
}

bool changeUserPath(bool add) {
    constexpr DWORD flags = RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND;
    DWORD type = REG_EXPAND_SZ;
    // No variable is longer.
    std::wstring list(32'768, 0);
    auto bytes = static_cast<DWORD>(list.size() * sizeof(wchar_t));
    const LSTATUS read =
        ::RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path", flags, &type, list.data(), &bytes);
    if (read != ERROR_SUCCESS && read != ERROR_FILE_NOT_FOUND) {
        return false;
    }
    list.resize(list.find(L'\0'));

    const std::wstring folder = tuff::programFolder().native();
    std::wstring changed = withoutFolder(list, folder);
    if (add) {
        changed += changed.empty() ? folder : L';' + folder;
    }
    if (changed == list) {
        return true;
    }
    const LSTATUS written =
        changed.empty() ? ::RegDeleteKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path")
                        : ::RegSetKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                                            read == ERROR_SUCCESS ? type : REG_EXPAND_SZ, changed.c_str(),
                                            static_cast<DWORD>((changed.size() + 1) * sizeof(wchar_t)));
    return written == ERROR_SUCCESS;
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view action = argc == 2 ? argv[1] : "";
    return (action == "add" || action == "remove") && changeUserPath(action == "add") ? 0 : 1;
}
