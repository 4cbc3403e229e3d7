#include "engine/sprite/hints/hint_file.hpp"

#include "engine/platform/process.hpp"
#include "engine/platform/text_files.hpp"

namespace tuff {
namespace {

Result<std::string> readIfThere(const Path& path) {
    return pathExists(path) ? readTextFile(path, "list of hints") : std::string();
}

} // namespace

Path userHintFile() {
    return settingsFolder() / hintFileName;
}

Result<HintRules> loadHintRules(const Path& path) {
    TUFF_TRY(file, readIfThere(path));
    return inFile(utf8Of(path), parseHintRules(file));
}

Status saveHintRules(const HintRules& rules, const Path& path) {
    TUFF_TRY(old, readIfThere(path));
    makeFolders(path.parent_path());
    return replaceFile(path, bytesOf(formatHintRules(rules, old)));
}

} // namespace tuff
