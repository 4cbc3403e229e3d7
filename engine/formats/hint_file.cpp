#include "tuff/formats/hint_file.hpp"

#include "tuff/formats/stream.hpp"

#include <cstdlib>

namespace tuff {
namespace {

Result<Bytes> readIfThere(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) ? readFile(path) : Bytes();
}

Path folderInVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

Path userHintFile() {
    const Path chosen = folderInVariable("XDG_CONFIG_HOME");
    return (chosen.is_absolute() ? chosen : folderInVariable("HOME") / ".config") / "tuff" / hintFileName;
}

Result<HintRules> loadHintRules(const Path& path) {
    TUFF_TRY(file, readIfThere(path));
    return inFile(path.string(), parseHintRules(textOf(file)));
}

Status saveHintRules(const HintRules& rules, const Path& path) {
    TUFF_TRY(old, readIfThere(path));
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    return replaceFile(path, bytesOf(formatHintRules(rules, textOf(old))));
}

} // namespace tuff
