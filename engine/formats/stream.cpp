#include "engine/formats/stream.hpp"

#include "engine/core/text_encoding.hpp"
#include "engine/platform/file_names.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// The file itself, or one whose path differs only in case.
std::optional<Path> findFile(const Path& path) {
    if (pathExists(path)) {
        return path;
    }
    const Path parent = path.parent_path();
    const std::optional<Path> folder = parent.has_relative_path() ? findFile(parent) : parent;
    const std::vector<Path> others = folder ? entriesOf(*folder) : std::vector<Path>();
    const auto found = std::ranges::find(others, caseKeyOf(utf8Of(path.filename())), [](const Path& other) {
        return caseKeyOf(utf8Of(other.filename()));
    });
    return found == others.end() ? std::nullopt : std::optional(*found);
}

} // namespace

Result<std::string> Source::text(std::size_t mostBytes) const {
    return decodeText(bytes_.first(std::min(mostBytes, bytes_.size())));
}

Result<Bytes> Source::readNamed(std::string name, Reach reach) const {
    const std::string shown = cleanText(shortened(name, 200));
    if (name.find("://") != std::string::npos && !asciiLower(name).starts_with("file:")) {
        return fail("\"{}\" is a web address, and Tuff fetches nothing", shown);
    }
    std::ranges::replace(name, '\\', '/');
    const Path named = normalPath(pathFromUtf8(name));
    const bool inReach = !named.has_root_path() &&
                         std::count(named.begin(), named.end(), "..") <= (reach == Reach::Inside ? 0 : 1);
    std::optional<Path> found = inReach ? findFile(path_.parent_path() / named) : std::nullopt;
    if (!found || !inOneProject(path_, *found)) {
        found = findFile(path_.parent_path() / named.filename());
    }
    // Opening a device can already do something.
    if (!found || !isFile(*found)) {
        return fail("\"{}\" is {}", shown, found ? "not a regular file" : "not in the model's folder");
    }
    return readCompanion(*found).map_error([&](Error error) {
        // The error is the model's, whose reader names that file.
        error.file.clear();
        return prefixed(std::move(error), "\"{}\" ", shown).value();
    });
}

bool Source::hasSibling(const std::string& name) const {
    return pathExists(path_.parent_path() / name);
}

Result<std::vector<FileReplacement*>> Sink::sync() {
    std::vector<FileReplacement*> files;
    for (FileReplacement& file : siblings_) {
        TUFF_CHECK(file.sync());
        files.push_back(&file);
    }
    TUFF_CHECK(main_.sync());
    if (!mainDropped_) {
        files.push_back(&main_);
    }
    return files;
}

Status Sink::commit() {
    TUFF_TRY(files, sync());
    for (FileReplacement* file : files) {
        TUFF_CHECK(file->replaceTarget());
    }
    return {};
}

} // namespace tuff
