#include "engine/formats/settings_files.hpp"

#include "engine/core/text_file.hpp"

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

Result<std::string> readSettingsFile(const Path& file, std::string_view kind) {
    return readTextFile(file, kind, 1);
}

} // namespace tuff
