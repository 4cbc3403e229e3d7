#pragma once

#include "engine/platform/files.hpp"
#include "engine/sprite/hints/hint.hpp"

// The shape-hint registry, which guesses a sprite's shape from its file's name.
namespace tuff {

struct HintRule {
    /// The word to look for in a file's name, in lower case.
    std::string word;
    Hint hint = Hint::Balloon;

    /// Fails unless `word` is one word as names are split, and `hint` names a shape.
    static Result<HintRule> make(std::string_view word, std::string_view hint);

    bool operator==(const HintRule&) const = default;
};

/// The first that matches wins.
using HintRules = std::vector<HintRule>;

/// Replaces the rule for the same word, or else goes last.
void addRule(HintRules& rules, const HintRule& rule);

struct HintChoice {
    Hint hint = Hint::Balloon;
    /// Why it was chosen, such as `by the built-in rule for "tree"`.
    std::string reason;
};

/// The user's rules come before the built-in ones, and with no match the shape is a balloon.
HintChoice chooseHint(const HintRules& own, const Path& file);

const HintRules& builtinHintRules();

/// Reads TOML lines such as `crate = "tall"`. An error names the line.
Result<HintRules> parseHintRules(std::string_view text);
/// The comment lines of `oldText` are kept, above the rules.
std::string formatHintRules(const HintRules& rules, std::string_view oldText = {});

} // namespace tuff
