#pragma once

#include "engine/core/coords.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <span>

// The lines of OBJ, MTL, PLY and STL files.
namespace tuff {

struct TextLine {
    /// The line's first word, in lower case.
    std::string keyword;
    std::vector<std::string_view> words;
    std::size_t lineNumber = 0;

    /// A word that starts with '#' begins a comment, unless it is part of a name such as 3ds Max's "Material
    /// #25".
    void addWords(std::string_view text) {
        for (const std::string_view word : splitText(text, " \t")) {
            const bool named = keyword.ends_with("mtl") || keyword == "o" || keyword == "g";
            const bool isName = named && (words.empty() || word.size() > 1);
            if (word.starts_with('#') && !isName) {
                break;
            }
            keyword.empty() ? void(keyword = asciiLower(word)) : words.push_back(word);
        }
    }
    /// The text from one of the words to the end, with the spaces between them.
    std::string rest(std::size_t first = 0) const {
        return first < words.size()
                   ? std::string(words[first].data(), words.back().data() + words.back().size())
                   : "";
    }
    /// Some programs write a decimal comma.
    Result<double> number(std::size_t index) const {
        if (index >= words.size()) {
            return fail("\"{}\" needs more numbers", keyword);
        }
        std::string word(words[index]);
        std::ranges::replace(word, ',', '.');
        const std::optional<double> value = parseNumber<double>(word);
        if (!value || !std::isfinite(*value)) {
            return fail("\"{}\" is not a number", cleanText(shortened(words[index], 40)));
        }
        return *value;
    }
    Result<Real3> point(std::size_t first = 0) const {
        TUFF_TRY(x, number(first));
        TUFF_TRY(y, number(first + 1));
        TUFF_TRY(z, number(first + 2));
        return Real3(x, y, z);
    }
};

/// Calls `take(line)` for each line that is not empty, and gives its error the line's number. A last word of
/// one backslash joins the next line on.
template <class Take>
Status forEachLine(std::string_view text, Progress& progress, Take take) {
    progress.start("Reading", text.size());
    TextLine line;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto end =
            std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
            text.begin();
        const std::size_t taken =
            std::min<std::size_t>(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
        line.addWords(text.substr(0, end));
        text.remove_prefix(taken);
        progress.advance(taken);
        const bool goesOn = !line.words.empty() && line.words.back().ends_with('\\') && !text.empty();
        if (goesOn) {
            line.words.back().size() == 1 ? line.words.pop_back() : line.words.back().remove_suffix(1);
            continue;
        }
        line.lineNumber = number;
        if (const Status status = line.keyword.empty() ? Status() : take(line); !status) {
            return prefixed(status.error(), "line {}: ", number);
        }
        TUFF_CHECK(progress.status());
        line.keyword.clear();
        line.words.clear();
    }
    return {};
}

} // namespace tuff
