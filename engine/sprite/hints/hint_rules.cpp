#include "engine/sprite/hints/hint_rules.hpp"

#include "engine/core/letter_case.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/sprite/options.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// In lower case.
std::vector<std::string> wordsOf(std::string_view name) {
    const std::u32string text = U" " + Path(cleanText(name)).u32string() + U" ";
    const auto isLetter = [&](std::size_t i) {
        const char32_t letter = smallLetterOf(text[i]);
        return (letter >= U'a' && letter <= U'z') || letter > U'\u00A0';
    };
    const auto isUpper = [&](std::size_t i) { return smallLetterOf(text[i]) != text[i]; };
    // The alphabets that have case come before Unicode's punctuation.
    const auto isLower = [&](std::size_t i) { return isLetter(i) && !isUpper(i) && text[i] < U'\u2000'; };
    std::u32string spaced;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        spaced += isUpper(i) && (isLower(i - 1) || (isUpper(i - 1) && isLower(i + 1))) ? U" " : U"";
        spaced += isLetter(i) ? smallLetterOf(text[i]) : U' ';
    }
    const std::string plain = utf8Of(Path(spaced));
    const std::vector<std::string_view> words = splitText(plain, " ");
    return {words.begin(), words.end()};
}

bool isOrIsPluralOf(const std::string& word, const std::string& stem) {
    const bool hisses =
        stem.ends_with('s') || stem.ends_with('x') || stem.ends_with("sh") || stem.ends_with("ch");
    return word == stem || word == stem + "s" || (hisses && word == stem + "es");
}

std::string trimmedText(std::string_view text) {
    const std::vector<std::string_view> words = splitText(text, " ");
    return joinText({words.begin(), words.end()}, " ");
}

/// "back_view" for " Back-View" or "--back-view".
std::string optionNameOf(std::string_view typed) {
    const std::vector<std::string_view> words = splitText(typed, " -_");
    return asciiLower(joinText({words.begin(), words.end()}, "_"));
}

} // namespace

Result<HintRule> HintRule::make(std::string_view word, std::string_view choices) {
    TypedOptions typed;
    std::string* value = nullptr;
    for (const std::string_view piece : splitText(choices, ",")) {
        const std::size_t sign = piece.find('=');
        const std::string name = optionNameOf(piece.substr(0, sign));
        const std::string text = sign == std::string_view::npos ? "" : trimmedText(piece.substr(sign + 1));
        // A list, such as that of clips, has commas of its own.
        if (value && !namesParameter(spriteOptions().parameters(), name) &&
            (sign == std::string_view::npos ? typed.contains("views") : typed.contains("clips"))) {
            *value += "," + std::string(piece);
        } else if (sign != std::string_view::npos || namesParameter(spriteOptions().parameters(), name)) {
            value = &(typed[name] = sign == std::string_view::npos ? "true" : text);
        } else {
            typed["hint"] = trimmedText(piece);
        }
    }
    return withOptions(word, typed);
}

Result<HintRule> HintRule::withOptions(std::string_view word, const TypedOptions& typed) {
    const std::vector<std::string> words = wordsOf(word);
    if (words.size() != 1 || words.front().size() != word.size()) {
        return failUsage("\"{}\" is not one word of letters alone", cleanText(word));
    }
    HintRule rule{words.front()};
    TypedOptions others;
    for (const auto& [name, text] : typed) {
        others[optionNameOf(name)] = text;
    }
    if (const auto shape = others.extract("hint"); shape || others.empty()) {
        const std::string text = shape ? shape.mapped() : "";
        const auto* found =
            std::ranges::find(hintNames.begin() + 1, hintNames.end(), optionNameOf(text), optionNameOf);
        if (found == hintNames.end()) {
            return failUsage("\"{}\" is not a shape; there are {}", cleanText(text),
                             joinText({hintNames.begin() + 1, hintNames.end()}, ", "));
        }
        rule.hint = static_cast<Hint>(found - hintNames.begin());
    }
    TUFF_TRY(options, parseOptions(spriteOptions().parameters(), others, "a sprite"));
    rule.options = std::move(options);
    return rule;
}

std::string HintRule::optionsText() const {
    std::vector<std::string> pieces;
    for (const auto& [name, value] : options) {
        pieces.push_back(fmt::format("{}={}", name, formatValue(value)));
    }
    return joinText(pieces, ", ");
}

void addRule(HintRules& rules, const HintRule& rule) {
    const auto found = std::ranges::find(rules, rule.word, &HintRule::word);
    (found == rules.end() ? rules.emplace_back() : *found) = rule;
}

HintChoice chooseHint(const HintRules& own, const Path& file) {
    const std::vector<std::string> words = wordsOf(utf8Of(file.stem()));
    HintChoice choice;
    for (const HintRules* rules : {&own, &builtinHintRules()}) {
        for (const HintRule& rule : *rules) {
            if (std::ranges::none_of(words, [&](const std::string& word) {
                    return isOrIsPluralOf(word, rule.word) || isOrIsPluralOf(rule.word, word);
                })) {
                continue;
            }
            choice.options.insert(rule.options.begin(), rule.options.end());
            choice.reason += fmt::format("{} {} rule for \"{}\"", choice.reason.empty() ? "by" : " and",
                                         rules == &own ? "your" : "the built-in", rule.word);
            if (rule.hint != Hint::Auto) {
                choice.hint = rule.hint;
                return choice;
            }
        }
    }
    choice.reason = choice.reason.empty() ? "as no rule matches the name" : choice.reason;
    return choice;
}

} // namespace tuff
