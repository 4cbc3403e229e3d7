#include "tuff/core/toml.hpp"
#include "tuff/sprite/hint_rules.hpp"

#include <algorithm>
#include <map>

namespace tuff {

const HintRules& builtinHintRules() {
    static const HintRules rules = parseHintRules(
#include "shape-hints.toml.inc"
                                       )
                                       .value();
    return rules;
}

Result<HintRules> parseHintRules(std::string_view text) {
    toml::table table;
    try {
        table = toml::parse(decodeTextFile(text));
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}; a rule looks like crate = \"tall\"", error.source().begin.line,
                    cleanText(error.description()));
    }
    // A table keeps no order, but its keys know their lines.
    std::map<toml::source_index, HintRule> byLine;
    for (const auto& [word, hint] : table) {
        const toml::source_index line = word.source().begin.line;
        const Result<HintRule> rule = hint.is_string() ? HintRule::make(word.str(), hint.value_or(""))
                                                       : fail("a rule looks like crate = \"tall\"");
        if (!rule) {
            return fail("line {}: {}", line, rule.error().cause);
        }
        byLine[line] = *rule;
    }
    HintRules rules;
    for (const auto& [line, rule] : byLine) {
        rules.push_back(rule);
    }
    return rules;
}

std::string formatHintRules(const HintRules& rules, std::string_view oldText) {
    const std::string old = decodeTextFile(oldText);
    std::string text;
    // Words and shapes have no '#', so each one starts a comment.
    for (const std::string_view line : splitText(old, "\r\n")) {
        if (const std::size_t comment = line.find('#'); comment != std::string_view::npos) {
            text += fmt::format("{}\n", line.substr(comment));
        }
    }
    for (const HintRule& rule : rules) {
        const bool bare =
            std::ranges::all_of(rule.word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
        text += fmt::format("{1}{0}{1} = \"{2}\"\n", rule.word, bare ? "" : "\"", nameOf(rule.hint));
    }
    return text;
}

} // namespace tuff
