#pragma once

#include "engine/sprite/hints/hint_rules.hpp"
#include "engine/sprite/options.hpp"

// What Tuff decides, and what it only offers, where the options leave something open.
namespace tuff {

struct SettledSprite {
    /// Those that the options use.
    SpriteSources sources;
    Values values;
    /// The same, bound.
    SpriteOptions options;
    /// What the rules chose and why, such as `flat, by the built-in rule for "coin"`. Empty if they were not
    /// asked.
    std::string choice;
};

/// Whether `settleSprite` will ask the rules.
bool leavesShapeOpen(const Values& given);

/// Adds the options of the rules that match the picture's name, unless a shape is given, and puts the grid
/// that was found in place of `auto`. It is quick, and settling its result changes nothing. Errors name the
/// picture.
Result<SettledSprite> settleSprite(SpriteSources sources, Values given, const HintRules& ownRules);

/// The options that make of a sheet what it seems to be.
Values optionsForSheet(const SheetGuess& sheet);

/// A change that a picture seems to want.
struct SpriteOffer {
    /// The main one of `values`.
    std::string option;
    /// What was noticed, such as "the picture is pixel art enlarged 4 times".
    std::string finding;
    /// The options that make it.
    Values values;
};

/// The changes that a picture seems to want, and that the options do not make yet.
std::vector<SpriteOffer> offersFor(const SpriteSources& sources, const SpriteOptions& options);

} // namespace tuff
