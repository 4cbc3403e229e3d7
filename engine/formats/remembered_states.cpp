#include "engine/formats/remembered_states.hpp"

#include "engine/core/hash.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/platform/private_files.hpp"
#include "engine/storage/document_file.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostRememberedStates = 500;

/// Each is a document with no layers.
Path stateFileOf(const Path& file, std::uint64_t contentHash) {
    return stateFolder() / "views" /
           fmt::format("{:016x}", hashBytes(bytesOf(utf8Of(normalPath(absolutePath(file)))), contentHash));
}

} // namespace

void rememberState(const Path& file, std::uint64_t contentHash, const Attachments& workingState) {
    const Path target = stateFileOf(file, contentHash);
    Progress progress;
    const Result<Bytes> encoded = encodeDocument({.workingState = workingState}, progress);
    if (!isAbsolute(target) || !encoded || !makePrivateFolder(target.parent_path()) ||
        !replaceFile(target, *encoded)) {
        return;
    }
    keepNewest(entriesOf(target.parent_path()), mostRememberedStates);
}

std::optional<Attachments> recallState(const Path& file, std::uint64_t contentHash,
                                       const FormatRegistry& formats) {
    Progress progress;
    const Result<LoadedDocument> stored =
        loadDocument(formats, stateFileOf(file, contentHash), progress, formats.find(nativeFormat));
    return stored ? std::optional(stored->document.workingState) : std::nullopt;
}

} // namespace tuff
