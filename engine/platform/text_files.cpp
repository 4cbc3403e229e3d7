#include "engine/platform/text_files.hpp"

#include "engine/core/text_encoding.hpp"

#include <algorithm>

namespace tuff {

std::vector<Path> filesWithExtension(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
        if (extensionOf(entry->path()) == extension && !utf8Of(entry->path().filename()).starts_with('.')) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

Result<std::string> readTextFile(const Path& path, std::string_view kind, int mostMebibytes) {
    if (std::error_code error;
        std::filesystem::file_size(path, error) > std::uintmax_t(mostMebibytes) << 20 && !error) {
        return inFile<std::string>(
            utf8Of(path), fail("it is over {} MiB, which is the limit for a {}", mostMebibytes, kind));
    }
    TUFF_TRY(bytes, readFile(path));
    return inFile(utf8Of(path), decodeText(bytes));
}

} // namespace tuff
