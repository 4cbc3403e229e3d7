#include "engine/sprite/hints/hint_rules.hpp"

#include <algorithm>
#include <locale>

namespace tuff {
namespace {

/// The same on every machine, unlike the user's own. Without it, only ASCII letters have case.
const std::locale& unicodeLocale() {
    static const std::locale locale = [] {
        try {
            return std::locale("C.UTF-8");
        } catch (const std::runtime_error&) {
            return std::locale::classic();
        }
    }();
    return locale;
}

/// In lower case.
std::vector<std::string> wordsOf(std::string_view name) {
    const std::u32string text = U" " + Path(cleanText(name)).u32string() + U" ";
    const auto isUpper = [&](std::size_t i) {
        return std::isupper(static_cast<wchar_t>(text[i]), unicodeLocale());
    };
    const auto isLower = [&](std::size_t i) {
        return std::islower(static_cast<wchar_t>(text[i]), unicodeLocale());
    };
    std::u32string spaced;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        const bool letter = isUpper(i) || isLower(i) || text[i] > U'\u00A0';
        spaced += isUpper(i) && (isLower(i - 1) || (isUpper(i - 1) && isLower(i + 1))) ? U" " : U"";
        spaced += letter ? static_cast<char32_t>(std::tolower(static_cast<wchar_t>(text[i]), unicodeLocale()))
                         : U' ';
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

} // namespace

Result<HintRule> HintRule::make(std::string_view word, std::string_view hint) {
    const std::vector<std::string> words = wordsOf(word);
    if (words.size() != 1 || words.front().size() != word.size()) {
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
    const std::vector<std::string> words = wordsOf(utf8Of(file.stem()));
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
