#include "engine/blocks/catalogue.hpp"
#include "engine/blocks/editions.hpp"
#include "engine/blocks/table_lines.hpp"

#include <ranges>

namespace tuff {
namespace {

constexpr std::string_view bedrockTable =
#include "blocks/bedrock.txt.inc"
    ;
/// 1.21.50, by when every colour and wood had a name of its own.
constexpr const char* writtenBedrockVersion = "18166272";

struct NameRule {
    BlockState bedrock;
    std::string_view java;
    bool bothWays = false;
};

struct StateRule {
    std::string_view shape;
    std::string_view bedrockKey;
    std::string_view javaKey;
    /// With none, the values are the same.
    std::vector<std::string_view> bedrockValues;
    std::vector<std::string_view> javaValues;

    bool fits(std::string_view name, BlockShape own) const {
        return shape == "*" || shape == blockShapeNames[static_cast<int>(own)] ||
               (shape.starts_with('~') && name.ends_with(shape.substr(1)));
    }
};

struct BedrockRules {
    std::vector<NameRule> names;
    std::map<std::string_view, std::string_view> words;
    std::vector<StateRule> states;
};

const BedrockRules& bedrockRules() {
    static const BedrockRules rules = [] {
        BedrockRules read;
        for (std::vector<std::string_view> words : linesOfTable(bedrockTable)) {
            words.resize(6);
            if (words[0] == "state") {
                read.states.push_back(
                    {words[1], words[2], words[3], splitText(words[4], ","), splitText(words[5], ",")});
            } else if (words[0] == "word") {
                read.words[words[1]] = words[2];
            } else {
                read.names.push_back({BlockState::parse(words[1]).value(), words[2], words[0] == "name"});
            }
        }
        return read;
    }();
    return rules;
}

/// Empty if the value has no counterpart.
std::string_view counterpartOf(std::string_view value, const std::vector<std::string_view>& own,
                               const std::vector<std::string_view>& others) {
    const auto index = std::ranges::find(own, value) - own.begin();
    if (index == std::ssize(own)) {
        return own.empty() ? value : "";
    }
    return others[index];
}

std::optional<BlockState> renamed(const BlockState& state, const NameRule& rule) {
    if (rule.bedrock.name != state.name ||
        !std::ranges::includes(state.properties, rule.bedrock.properties)) {
        return std::nullopt;
    }
    const auto [before, rest] = splitOnce(rule.java, '{');
    const auto [key, after] = splitOnce(rest, '}');
    const std::string_view value = state.value(key);
    const auto word = bedrockRules().words.find(value);
    const Result<BlockState> java = BlockState::parse(
        fmt::format("{}{}{}", before, word == bedrockRules().words.end() ? value : word->second, after));
    return java && key.empty() == value.empty() ? std::optional(*java) : std::nullopt;
}

BlockState javaNameOf(const BlockState& state) {
    constexpr std::string_view twice = "double_";
    for (const NameRule& rule : bedrockRules().names) {
        if (std::optional<BlockState> java = renamed(state, rule)) {
            return *java;
        }
    }
    if (const std::size_t at = state.name.find(twice);
        at != std::string::npos && state.name.ends_with("_slab")) {
        BlockState slab = javaNameOf({std::string(state.name).erase(at, twice.size())});
        slab.properties["type"] = "double";
        return slab;
    }
    return {state.name};
}

/// Whether Java's block has a property that Bedrock gives to more blocks than Java does.
bool takesProperty(const BlockState& java, const BlockKind& kind, const StateRule& rule) {
    if (rule.shape != "*" || !kind.known) {
        return true;
    }
    const Result<BlockState> usual = chosenBlock(java.name);
    const bool placed = rule.javaKey == "facing" || rule.javaKey == "axis" || rule.javaKey == "rotation";
    return !placed || java.name == "hopper" || (usual && usual->properties.contains(rule.javaKey));
}

} // namespace

BlockState javaOfBedrock(const BlockState& state) {
    BlockState java = javaNameOf(state);
    const BlockKind kind = kindOf(java);
    for (const StateRule& rule : bedrockRules().states) {
        const std::string_view value =
            counterpartOf(state.value(rule.bedrockKey), rule.bedrockValues, rule.javaValues);
        const bool onFloor = kind.shape == BlockShape::Button && (value == "up" || value == "down");
        if (rule.fits(java.name, kind.shape) && !value.empty() && !onFloor &&
            takesProperty(java, kind, rule)) {
            java.properties.emplace(rule.javaKey, value);
        }
    }
    if (java.name.ends_with("_leaves")) {
        java.properties["distance"] = "1";
    }
    if (state.properties.contains(bedrockWaterNote) && !kind.wet) {
        java.properties["waterlogged"] = "true";
    }
    return java;
}

BlockState asBedrock(const BlockState& java) {
    const BlockKind kind = kindOf(java);
    BlockState state{java.name, {{bedrockVersionNote, writtenBedrockVersion}}, Edition::Bedrock};
    const auto rule = std::ranges::find_if(
        bedrockRules().names, [&](const NameRule& name) { return name.bothWays && name.java == java.name; });
    if (rule != bedrockRules().names.end()) {
        state.name = rule->bedrock.name;
    } else if (java.name.ends_with("_bed") && kind.known) {
        state.name = "bed";
    } else if (const std::size_t at = java.name.find("wall_torch"); at != std::string::npos) {
        state.name.erase(at, std::string_view("wall_").size());
    } else if (kind.shape == BlockShape::Torch) {
        state.properties["torch_facing_direction"] = "top";
    }
    if (java.value("type") == "double" && state.name.ends_with("slab")) {
        state.name.insert(std::min(state.name.rfind("cut_copper"), state.name.rfind("slab")), "double_");
    }
    if (java.value("waterlogged") == "true" || kind.wet) {
        state.properties[bedrockWaterNote] = "true";
    }

    BlockState untold = java;
    for (const StateRule& own : bedrockRules().states) {
        const std::string_view value =
            counterpartOf(untold.value(own.javaKey), own.javaValues, own.bedrockValues);
        const bool byNumber = kind.orientation == BlockKind::Orientation::SixWays || java.name == "hopper";
        if (own.fits(java.name, kind.shape) && !value.empty() &&
            (own.shape != "*" || own.bedrockKey != "facing_direction" || byNumber)) {
            state.properties[std::string(own.bedrockKey)] = value;
            untold.properties.erase(std::string(own.javaKey));
        }
    }
    return state;
}

BlockState bedrockWith(const BlockState& state, const BlockState& java) {
    const BlockShape shape = kindOf(java).shape;
    BlockState changed = state;
    // Backwards, so that the first rule for a state has the last word.
    for (const StateRule& rule : std::views::reverse(bedrockRules().states)) {
        const std::string_view value =
            counterpartOf(java.value(rule.javaKey), rule.javaValues, rule.bedrockValues);
        if (rule.fits(java.name, shape) && !value.empty() && state.properties.contains(rule.bedrockKey)) {
            changed.properties[std::string(rule.bedrockKey)] = value;
        }
    }
    return changed;
}

} // namespace tuff
