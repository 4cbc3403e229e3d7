#include "engine/formats/hint_file.hpp"

#include "engine/core/process.hpp"
#include "engine/formats/settings_files.hpp"
#include "engine/formats/stream.hpp"

namespace tuff {
namespace {

Result<std::string> readIfThere(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) ? readSettingsFile(path, "list of hints") : std::string();
}

} // namespace

Path userHintFile() {
    return settingsFolder() / hintFileName;
}

Result<HintRules> loadHintRules(const Path& path) {
    TUFF_TRY(file, readIfThere(path));
    return inFile(path.string(), parseHintRules(file));
}

Status saveHintRules(const HintRules& rules, const Path& path) {
    TUFF_TRY(old, readIfThere(path));
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    return replaceFile(path, bytesOf(formatHintRules(rules, old)));
}

} // namespace tuff
