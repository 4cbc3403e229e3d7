#pragma once

#include "engine/core/text.hpp"
#include "engine/document/layer.hpp"

// What a reader has no use for stays with its layer or its document, in an attachment, for the format's
// writer. A .tuff file may hold anything there, so a writer parses it as untrusted.
namespace tuff {

/// More than this is not carried, as a document could not be saved with it.
inline constexpr std::size_t mostCarriedBytes = std::size_t{1} << 30;

/// Whether an attachment is one that a reader carries. Writing another format loses nothing of the user's
/// then.
inline bool isCarried(std::string_view name) {
    return name == "goxel" || name == "magicavoxel" || name == "pvox" || name == "qubicle" ||
           name == "slab" || name.starts_with("minecraft");
}

inline void carry(Attachments& attachments, const char* name, ByteView bytes) {
    if (!bytes.empty() && bytes.size() <= mostCarriedBytes) {
        attachments[name].bytes = Shared(Bytes(bytes.begin(), bytes.end()));
    }
}

/// Empty if nothing is carried.
inline ByteView carried(const Attachments& attachments, const char* name) {
    const auto found = attachments.find(name);
    const std::optional<Shared<Bytes>> none;
    const std::optional<Shared<Bytes>>& bytes = found == attachments.end() ? none : found->second.bytes;
    return bytes ? ByteView(**bytes) : ByteView();
}

/// Until a layer is renamed, its name is written as the file had it, in whatever encoding that was.
inline std::string_view nameToWrite(std::string_view name, std::string_view asRead) {
    return cleanText(asRead) == name ? asRead : name;
}

} // namespace tuff
