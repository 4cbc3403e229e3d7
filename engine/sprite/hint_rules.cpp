#include "tuff/sprite/hint_rules.hpp"

#include <algorithm>

namespace tuff {
namespace {

bool isUpper(char character) {
    return character >= 'A' && character <= 'Z';
}

bool isLower(char character) {
    return character >= 'a' && character <= 'z';
}

/// In lower case. Letters beyond ASCII stay in their word.
std::vector<std::string> wordsOf(std::string_view name) {
    std::string spaced;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool startsWord =
            isUpper(name[i]) && i > 0 &&
            (isLower(name[i - 1]) || (isUpper(name[i - 1]) && i + 1 < name.size() && isLower(name[i + 1])));
        const bool letter =
            isUpper(name[i]) || isLower(name[i]) || static_cast<unsigned char>(name[i]) >= 0x80;
        spaced += startsWord ? " " : "";
        spaced += letter ? name[i] : ' ';
    }
    spaced = asciiLower(spaced);
    const std::vector<std::string_view> words = splitText(spaced, " ");
    return {words.begin(), words.end()};
}

bool isOrIsPluralOf(const std::string& word, const std::string& stem) {
    const bool hisses =
        stem.ends_with('s') || stem.ends_with('x') || stem.ends_with("sh") || stem.ends_with("ch");
    return word == stem || word == stem + "s" || (hisses && word == stem + "es");
}

} // namespace

Result<HintRule> HintRule::make(std::string_view word, std::string_view hint) {
    const std::vector<std::string> words = wordsOf(asciiLower(cleanText(word)));
    if (words.size() != 1 || words.front() != asciiLower(word)) {
        return failUsage("\"{}\" is not one word of letters alone", cleanText(word));
    }
    std::string name = asciiLower(hint);
    std::ranges::replace(name, '_', '-');
    const auto* found = std::ranges::find(hintNames.begin() + 1, hintNames.end(), name);
    if (found == hintNames.end()) {
        return failUsage("\"{}\" is not a shape; there are {}", cleanText(hint),
                         joinText({hintNames.begin() + 1, hintNames.end()}, ", "));
    }
    return HintRule{words.front(), static_cast<Hint>(found - hintNames.begin())};
}

void addRule(HintRules& rules, const HintRule& rule) {
    const auto found = std::ranges::find(rules, rule.word, &HintRule::word);
    (found == rules.end() ? rules.emplace_back() : *found) = rule;
}

HintChoice chooseHint(const HintRules& own, const Path& file) {
    const std::vector<std::string> words = wordsOf(file.stem().string());
    for (const HintRules* rules : {&own, &builtinHintRules()}) {
        for (const HintRule& rule : *rules) {
            if (std::ranges::any_of(words, [&](const std::string& word) {
                    return isOrIsPluralOf(word, rule.word) || isOrIsPluralOf(rule.word, word);
                })) {
                return {rule.hint, fmt::format("by {} rule for \"{}\"",
                                               rules == &own ? "your" : "the built-in", rule.word)};
            }
        }
    }
    return {Hint::Balloon, "as no rule matches the name"};
}

} // namespace tuff
