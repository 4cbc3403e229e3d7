#pragma once

#include "engine/parameters/typed_options.hpp"
#include "engine/platform/files.hpp"
#include "engine/sprite/hints/hint.hpp"

// The shape-hint registry, which guesses a sprite's shape from its file's name.
namespace tuff {

struct HintRule {
    /// The word to look for in a file's name, in lower case.
    std::string word;
    /// Auto leaves the shape to the next rule that matches.
    Hint hint = Hint::Auto;
    /// Any other of `spriteOptions`.
    Values options;

    /// Fails unless `word` is one word as names are split. `choices` is a shape, options, or both, such as
    /// "flat, depth=2".
    static Result<HintRule> make(std::string_view word, std::string_view choices);
    /// `typed` may have the shape too, as "hint".
    static Result<HintRule> withOptions(std::string_view word, const TypedOptions& typed);

    /// Such as "depth=2, back_view=mirror".
    std::string optionsText() const;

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
    Values options;
};

/// The user's rules come before the built-in ones, and with no match the shape is a balloon. Rules that match
/// add their options, up to the first that has a shape.
HintChoice chooseHint(const HintRules& own, const Path& file);

const HintRules& builtinHintRules();

/// Reads TOML lines such as `crate = "tall"` and `gem = { hint = "flat", depth = 2 }`. An error names the
/// line.
Result<HintRules> parseHintRules(std::string_view text);
/// The comment lines of `oldText` are kept, above the rules.
std::string formatHintRules(const HintRules& rules, std::string_view oldText = {});

} // namespace tuff
