#include "engine/core/text_encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>

namespace tuff {

Result<std::string> decodeText(ByteView bytes) {
    constexpr char16_t mark = 0xFEFF;
    constexpr char16_t swappedMark = 0xFFFE;
    ByteReader reader(bytes);
    const auto first = reader.read<char16_t>();
    if (first != mark && first != swappedMark) {
        return std::string(textOf(bytes).substr(utf8::starts_with_bom(textOf(bytes)) ? 3 : 0));
    }
    std::u16string units(reader.remaining() / 2, 0);
    std::ranges::generate(units, [&] { return std::rotl(reader.u16(), first == mark ? 0 : 8); });
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::invalid_utf16&) {
        return fail("its UTF-16 text is damaged");
    }
}

Status checkUtf8(std::string_view text) {
    const std::size_t first = utf8::find_invalid(text);
    return first == std::string_view::npos ? Status()
                                           : fail("line {}: a letter is not in UTF-8; save the file as UTF-8",
                                                  1 + std::ranges::count(text.substr(0, first), '\n'));
}

} // namespace tuff
