#include "engine/formats/settings_files.hpp"

#include <algorithm>
namespace tuff {

std::vector<Path> filesWithExtension(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
        if (extensionOf(entry->path()) == extension && !entry->path().filename().string().starts_with('.')) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

Result<Bytes> readSettingsFile(const Path& file, std::string_view kind) {
    constexpr std::uintmax_t largest = 1 << 20;
    if (std::error_code error; std::filesystem::file_size(file, error) > largest && !error) {
        return inFile<Bytes>(file.string(), fail("it is over 1 MiB, which no {} is", kind));
    }
    return readFile(file);
}

} // namespace tuff
