#include "engine/formats/remembered_states.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/platform/private_files.hpp"
#include "engine/storage/document_file.hpp"

#include <map>

namespace tuff {
namespace {

constexpr std::size_t mostRememberedStates = 500;

/// Each is a document with no layers.
Path stateFileOf(const Path& file, std::uint64_t contentHash) {
    std::error_code error;
    return stateFolder() / "views" /
           fmt::format("{:016x}",
                       hashBytes(bytesOf(utf8Of(std::filesystem::absolute(file, error).lexically_normal())),
                                 contentHash));
}

} // namespace

void rememberState(const Path& file, std::uint64_t contentHash, const Attachments& workingState) {
    const Path target = stateFileOf(file, contentHash);
    Progress progress;
    const Result<Bytes> encoded = encodeDocument({.workingState = workingState}, progress);
    if (!target.is_absolute() || !encoded || !makePrivateFolder(target.parent_path()) ||
        !replaceFile(target, *encoded)) {
        return;
    }
    std::multimap<std::filesystem::file_time_type, Path> byAge;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(target.parent_path(), error), end; entry != end;
         entry.increment(error)) {
        byAge.emplace(entry->last_write_time(error), entry->path());
    }
    for (; byAge.size() > mostRememberedStates; byAge.erase(byAge.begin())) {
        std::filesystem::remove(byAge.begin()->second, error);
    }
}

std::optional<Attachments> recallState(const Path& file, std::uint64_t contentHash,
                                       const FormatRegistry& formats) {
    Progress progress;
    const Result<LoadedDocument> stored =
        loadDocument(formats, stateFileOf(file, contentHash), progress, formats.find(nativeFormat));
    return stored ? std::optional(stored->document.workingState) : std::nullopt;
}

} // namespace tuff
