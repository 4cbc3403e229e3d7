#pragma once

#include "engine/core/files.hpp"

namespace tuff {

/// A text file's content without its byte order mark. It is taken as UTF-8, unless the mark states UTF-16.
/// Nothing is guessed: other bytes stay as they are, for a parser to refuse or for `cleanText` to mark.
Result<std::string> decodeText(ByteView bytes);

/// Reads and decodes a file that people type, of which `kind` is a word such as "recipe". Errors name the
/// file.
Result<std::string> readTextFile(const Path& path, std::string_view kind, int mostMebibytes);

/// Fails with the first line that is not UTF-8.
Status checkUtf8(std::string_view text);

} // namespace tuff
