#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"

namespace tuff {

/// A text file's content without its byte order mark. It is taken as UTF-8, unless the mark states UTF-16.
/// Nothing is guessed: other bytes stay as they are, for a parser to refuse or for `cleanText` to mark.
Result<std::string> decodeText(ByteView bytes);

/// Fails with the first line that is not UTF-8.
Status checkUtf8(std::string_view text);

} // namespace tuff
