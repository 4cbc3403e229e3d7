#include "ui/shell/remembered_states.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/private_files.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "ui/shell/qt_text.hpp"

#include <QDir>

namespace tuff {
namespace {

constexpr qsizetype mostRememberedStates = 500;

/// Each is a document with no layers.
Path stateFileOf(const Path& file, std::uint64_t contentHash) {
    return stateFolder() / "views" /
           fmt::format("{:016x}", hashBytes(bytesOf(file.lexically_normal().string()), contentHash));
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
    QDir folder(pathToQt(target.parent_path()));
    for (const QString& old : folder.entryList(QDir::Files, QDir::Time).mid(mostRememberedStates)) {
        folder.remove(old);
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
