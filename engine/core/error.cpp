#include "engine/core/error.hpp"

#include <algorithm>
#include <cstdlib>

namespace tuff {
namespace {

/// The positions of the characters of a format that lie outside its replacement fields.
std::vector<std::size_t> literalPositionsIn(std::string_view format) {
    std::vector<std::size_t> positions;
    int depth = 0;
    for (std::size_t i = 0; i < format.size(); ++i) {
        const bool brace = format[i] == '{' || format[i] == '}';
        if (brace && depth == 0 && format.substr(i + 1).starts_with(format[i])) {
            ++i;
        } else if (brace) {
            depth += format[i] == '{' ? 1 : -1;
        } else if (depth == 0) {
            positions.push_back(i);
        }
    }
    return positions;
}

} // namespace

Error detail::formatError(Error::Kind kind, fmt::string_view format, fmt::format_args args) {
    const std::string_view source(format.data(), format.size());
    // Formatting only what comes before a character of the format tells where that character ends up.
    const auto placeOf = [&](std::size_t i) { return fmt::vformat(source.substr(0, i), args).size(); };
    Error error{fmt::vformat(format, args), kind};
    std::string& text = error.cause;
    std::ranges::replace(text, mentionMark, ' ');
    std::size_t semicolon = std::string::npos;
    for (const std::size_t i : literalPositionsIn(source)) {
        if (semicolon == std::string::npos && source.substr(i).starts_with("; ")) {
            semicolon = placeOf(i);
        }
        const std::size_t end = source[i] == '<' ? source.find_first_of("> :", i) : std::string::npos;
        if (end != std::string::npos && source[end] == '>') {
            const std::size_t opening = placeOf(i);
            const std::size_t closing = placeOf(end);
            text[opening] = text[closing] = mentionMark;
            if (error.parameter.empty()) {
                error.parameter = text.substr(opening + 1, closing - opening - 1);
            }
        }
    }
    if (semicolon != std::string::npos) {
        error.remedy = text.substr(semicolon + 2);
        text.resize(semicolon);
    }
    return error;
}

std::string worded(std::string_view text, const ParameterWording& wording) {
    std::string finished;
    for (bool mention = false; !text.empty(); mention = !mention) {
        const std::string_view piece = text.substr(0, text.find(mentionMark));
        finished += mention && wording ? wording(piece) : std::string(piece);
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
    }
    return finished;
}

Error asFileError(Error error) {
    error.cause = worded(error.cause);
    error.remedy = worded(error.remedy);
    error.kind = error.kind == Error::Kind::Usage ? Error::Kind::Failure : error.kind;
    return error;
}

void assertionFailed(const char* condition, const char* file, int line) {
    fmt::print(stderr, "{}:{}: assertion failed: {}\n", file, line, condition);
    std::abort();
}

} // namespace tuff
