#include "engine/parameters/toml.hpp"
#include "engine/sprite/hints/hint_rules.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace tuff {
namespace {

constexpr std::string_view exampleRule =
    R"(a rule looks like crate = "tall" or gem = { hint = "flat", depth = 2 })";

Result<HintRule> ruleOf(const TomlValue& entry) {
    using enum TomlValue::Kind;
    if (entry.kind == String) {
        return HintRule::make(entry.key, entry.text);
    }
    TypedOptions typed;
    for (const TomlValue& option : entry.children) {
        typed[option.key] = option.text;
        for (const TomlValue& item : option.children) {
            typed[option.key] += (typed[option.key].empty() ? "" : ",") + item.text;
        }
    }
    return entry.kind == Table && !typed.empty() ? HintRule::withOptions(entry.key, typed)
                                                 : fail("{}", exampleRule);
}

/// Empty if the line has none. A colour has a '#' too, but in quotes.
std::string_view commentIn(std::string_view line) {
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (quote == 0 && line[i] == '#') {
            return line.substr(i);
        }
        if (quote == '"' && line[i] == '\\') {
            ++i;
        } else if (line[i] == quote) {
            quote = 0;
        } else if (quote == 0 && (line[i] == '"' || line[i] == '\'')) {
            quote = line[i];
        }
    }
    return {};
}

std::string tomlOfRule(const HintRule& rule) {
    const std::string shape = fmt::format("\"{}\"", nameOf(rule.hint));
    std::vector<std::string> members(rule.hint == Hint::Auto ? 0 : 1, "hint = " + shape);
    for (const auto& [name, value] : rule.options) {
        const auto* flag = std::get_if<bool>(&value);
        const std::string text = flag ? fmt::format("{}", *flag) : formatValue(value);
        // JSON's strings are TOML's too.
        members.push_back(fmt::format(
            "{} = {}", name,
            flag || std::holds_alternative<std::int64_t>(value) ? text : nlohmann::json(text).dump()));
    }
    return rule.options.empty() ? shape : fmt::format("{{ {} }}", joinText(members, ", "));
}

} // namespace

const HintRules& builtinHintRules() {
    static const HintRules rules = parseHintRules(
#include "shape-hints.toml.inc"
                                       )
                                       .value();
    return rules;
}

Result<HintRules> parseHintRules(std::string_view text) {
    const Result<TomlValue> table = parseToml(text);
    if (!table) {
        return withRemedy(table.error(), "{}", exampleRule);
    }
    // A table keeps no order, but its keys know their lines.
    std::map<int, HintRule> byLine;
    for (const TomlValue& entry : table->children) {
        const Result<HintRule> rule = ruleOf(entry);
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
    for (const std::string_view line : splitText(oldText, "\r\n")) {
        if (const std::string_view comment = commentIn(line); !comment.empty()) {
            text += fmt::format("{}\n", comment);
        }
    }
    for (const HintRule& rule : rules) {
        const bool bare =
            std::ranges::all_of(rule.word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
        text += fmt::format("{1}{0}{1} = {2}\n", rule.word, bare ? "" : "\"", tomlOfRule(rule));
    }
    return text;
}

} // namespace tuff
