#include "engine/blocks/editions.hpp"
#include "engine/blocks/table_lines.hpp"

#include <bit>
#include <span>

namespace tuff {
namespace {

constexpr std::string_view numberedTable =
#include "blocks/numbered.txt.inc"
    ;
constexpr int dataValues = 16;

/// The Java state for each id and data, and by name those that have it, in the order of the table.
struct Flattening {
    std::map<std::pair<int, int>, BlockState> states;
    std::multimap<std::string, std::pair<int, int>> byName;
};

int wholeNumber(std::string_view text) {
    return parseNumber<int>(text).value_or(0);
}

void takeField(BlockState& state, std::string_view field, int data) {
    const auto [left, listed] = splitOnce(field, '=');
    const auto [maskText, key] = splitOnce(left, ':');
    if (key.empty()) {
        state.properties.emplace(left, listed);
        return;
    }
    const auto mask = static_cast<unsigned>(wholeNumber(maskText));
    const std::size_t index = (data & mask) >> std::countr_zero(mask);
    const auto values = splitText(listed.empty() && std::has_single_bit(mask) ? "false,true" : listed, ",");
    const std::string value =
        values.empty() ? std::to_string(index) : std::string(values[index < values.size() ? index : 0]);
    if (key == "*") {
        state.name.replace(state.name.find('*'), 1, value);
    } else {
        state.properties.emplace(key, value);
    }
}

Flattening readFlattening() {
    Flattening all;
    std::map<std::string_view, std::vector<std::string_view>> named;
    for (const std::vector<std::string_view>& words : linesOfTable(numberedTable)) {
        const bool names = words[0].starts_with('@');
        std::vector<std::string_view> fields;
        for (const std::string_view word : std::span(words).subspan(names ? 1 : 2)) {
            std::ranges::copy(word.starts_with('@') ? named.at(word) : std::vector{word},
                              std::back_inserter(fields));
        }
        if (names) {
            named[words[0]] = fields;
            continue;
        }
        const auto [id, condition] = splitOnce(words[0], '/');
        const auto [mask, bits] = splitOnce(condition, '=');
        for (int data = 0; data < dataValues; ++data) {
            BlockState state{std::string(words[1])};
            for (const std::string_view field : fields) {
                takeField(state, field, data);
            }
            const std::pair number(wholeNumber(id), data);
            if ((data & wholeNumber(mask)) == wholeNumber(bits) && all.states.emplace(number, state).second) {
                all.byName.emplace(state.name, number);
            }
        }
    }
    return all;
}

const Flattening& flattening() {
    static const Flattening all = readFlattening();
    return all;
}

} // namespace

BlockState javaOfNumbered(const BlockState& state) {
    const auto found = flattening().states.find({wholeNumber(state.name), state.number("data")});
    return found == flattening().states.end() ? BlockState{"numbered:" + state.name, state.properties}
                                              : found->second;
}

std::optional<BlockState> asNumbered(const BlockState& java) {
    const auto [first, last] = flattening().byName.equal_range(java.name);
    // A slab's type and a door's half decide what the other bits mean, so a difference there counts most.
    const auto difference = [&](const auto& named) {
        int sum = 0;
        for (const auto& [key, value] : flattening().states.at(named.second).properties) {
            const bool differs = java.properties.contains(key) && java.value(key) != value;
            const int weight = key == "half" || key == "type" || key == "face" ? 4 : 1;
            sum += differs ? weight : 0;
        }
        return sum;
    };
    constexpr int tallPlant = 175;
    if (first != last && first->second.first == tallPlant && java.value("half") == "upper") {
        return BlockState::numbered(tallPlant, 8);
    }
    const auto best = std::ranges::min_element(first, last, {}, difference);
    return best == last ? std::nullopt
                        : std::optional(BlockState::numbered(best->second.first, best->second.second));
}

BlockState numberedWith(const BlockState& state, const BlockState& java) {
    const int id = wholeNumber(state.name);
    // Bits that mean nothing in Java, such as a leaf's decay check, stay as they are.
    for (int flipped = 0; flipped < dataValues; ++flipped) {
        BlockState other = BlockState::numbered(id, state.number("data") ^ flipped);
        if (javaOfNumbered(other) == java) {
            return other;
        }
    }
    return state;
}

} // namespace tuff
