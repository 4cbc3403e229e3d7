#include "engine/platform/text_files.hpp"

#include "engine/core/text_encoding.hpp"

namespace tuff {

std::vector<Path> filesWithExtension(const Path& folder, std::string_view extension) {
    std::vector<Path> files = entriesOf(folder);
    std::erase_if(files, [&](const Path& file) {
        return extensionOf(file) != extension || utf8Of(file.filename()).starts_with('.');
    });
    return files;
}

Result<std::string> readTextFile(const Path& path, std::string_view kind, int mostMebibytes) {
    if (statusOf(path).size > std::uint64_t(mostMebibytes) << 20) {
        return inFile<std::string>(
            utf8Of(path), fail("it is over {} MiB, which is the limit for a {}", mostMebibytes, kind));
    }
    TUFF_TRY(bytes, readFile(path));
    return inFile(utf8Of(path), decodeText(bytes));
}

} // namespace tuff
