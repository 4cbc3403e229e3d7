#include "engine/animation/rigging/part_names.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace tuff {
namespace {

/// The first kind that has one of a name's words counts, so a "head band" is gear.
constexpr auto partWords = std::to_array<std::pair<PartName::Kind, std::string_view>>({
    {PartName::Kind::Gear,
     "sword shield staff axe bow gun weapon spear wand hammer hat helmet hair cape cloak belt "
     "band bag backpack pad armor armour eye ear horn antler wing beard saddle"},
    {PartName::Kind::Hand, "hand fist palm glove wrist"},
    {PartName::Kind::Foot, "foot feet hoof paw boot shoe ankle"},
    {PartName::Kind::Arm, "arm forearm upperarm lowerarm shoulder elbow bicep"},
    {PartName::Kind::Leg, "leg foreleg hindleg upleg upperleg lowerleg thigh shin calf knee"},
    {PartName::Kind::Head, "head skull"},
    {PartName::Kind::Neck, "neck"},
    {PartName::Kind::Tail, "tail"},
    {PartName::Kind::Hips, "hip pelvis"},
    {PartName::Kind::Trunk, "torso body chest spine belly abdomen waist trunk"},
});

/// In lower case. A word ends at anything but a letter, at a change to capitals, and after "left" or "right".
std::vector<std::string> wordsOfName(std::string_view name) {
    const auto small = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
    const auto capital = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool letter = small(i) || capital(i);
        if (!letter || (capital(i) && i > 0 && (small(i - 1) || small(i + 1))) || words.back() == "left" ||
            words.back() == "right") {
            words.emplace_back();
        }
        words.back() += letter ? asciiLower(name.substr(i, 1)) : "";
    }
    return words;
}

} // namespace

PartName PartName::of(std::string_view name) {
    const std::vector<std::string> words = wordsOfName(name);
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    const auto hasAny = [&](const auto& entry) {
        return std::ranges::any_of(splitText(entry.second, " "), [&](std::string_view word) {
            return has(word) || has(std::string(word) + "s");
        });
    };
    const auto* const found = std::ranges::find_if(partWords, hasAny);
    return {found == partWords.end() ? Kind::Unknown : found->first,
            (has("left") || has("l") ? 1 : 0) - (has("right") || has("r") ? 1 : 0)};
}

} // namespace tuff
