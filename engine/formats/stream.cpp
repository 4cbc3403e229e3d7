#include "engine/formats/stream.hpp"

#include "engine/core/text_encoding.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// The file itself, or one beside it whose name differs only in case.
std::optional<Path> findFile(const Path& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error)) {
        return path;
    }
    std::optional<Path> found;
    const std::string wanted = asciiLower(utf8Of(path.filename()));
    for (std::filesystem::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error),
         end;
         entry != end; entry.increment(error)) {
        if (asciiLower(utf8Of(entry->path().filename())) == wanted && (!found || entry->path() < *found)) {
            found = entry->path();
        }
    }
    return found;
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
    const Path named = Path(name).lexically_normal();
    const bool inReach = named.is_relative() &&
                         std::count(named.begin(), named.end(), "..") <= (reach == Reach::Inside ? 0 : 1) &&
                         inOneProject(path_, path_.parent_path() / named);
    std::optional<Path> found = inReach ? findFile(path_.parent_path() / named) : std::nullopt;
    found = found ? found : findFile(path_.parent_path() / named.filename());
    // Opening a device can already do something.
    if (std::error_code error; !found || !std::filesystem::is_regular_file(*found, error)) {
        return fail("\"{}\" is {}", shown, found ? "not a regular file" : "not in the model's folder");
    }
    return readCompanion(*found).map_error([&](Error error) {
        // The error is the model's, whose reader names that file.
        error.file.clear();
        return prefixed(std::move(error), "\"{}\" ", shown).value();
    });
}

bool Source::hasSibling(const std::string& name) const {
    std::error_code error;
    return std::filesystem::exists(path_.parent_path() / name, error);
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
