#include "engine/parameters/toml.hpp"
#include "engine/sprite/hints/hint_rules.hpp"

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
    constexpr std::string_view example = "a rule looks like crate = \"tall\"";
    const Result<TomlValue> table = parseToml(text);
    if (!table) {
        return withRemedy(table.error(), "{}", example);
    }
    // A table keeps no order, but its keys know their lines.
    std::map<int, HintRule> byLine;
    for (const TomlValue& entry : table->children) {
        const Result<HintRule> rule = entry.kind == TomlValue::Kind::String
                                          ? HintRule::make(entry.key, entry.text)
                                          : fail("{}", example);
        if (!rule) {
            return prefixed(asFileError(rule.error()), "line {}: ", entry.keyLine);
        }
        byLine[entry.keyLine] = *rule;
    }
    HintRules rules;
    for (const auto& [line, rule] : byLine) {
        rules.push_back(rule);
    }
    return rules;
}

std::string formatHintRules(const HintRules& rules, std::string_view oldText) {
    std::string text;
    // Words and shapes have no '#', so each one starts a comment.
    for (const std::string_view line : splitText(oldText, "\r\n")) {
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
