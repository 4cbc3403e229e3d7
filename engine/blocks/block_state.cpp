#include "engine/blocks/block_state.hpp"

#include "engine/core/text.hpp"

namespace tuff {
namespace {

constexpr std::string_view bedrockPrefix = "bedrock/";
constexpr std::string_view gameNamespace = "minecraft:";
constexpr std::array<Int3, 6> directionSteps{
    {{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}}};

bool isStateWord(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') ||
               std::string_view("_-+.:/@").find(letter) != std::string::npos;
    });
}

std::string_view withoutSpaces(std::string_view text) {
    const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string listOfProperties(const BlockState& state, bool withNotes) {
    std::string list;
    for (const auto& [key, value] : state.properties) {
        if (withNotes || !isBlockNote(key)) {
            list += fmt::format("{}{}={}", list.empty() ? '[' : ',', key, value);
        }
    }
    return list.empty() ? list : list + "]";
}

Failure notABlock(std::string_view text) {
    return fail("\"{}\" is not written as a block is, such as oak_stairs[facing=east]",
                cleanText(shortened(text, 80)));
}

} // namespace

Result<BlockState> BlockState::parse(std::string_view text) {
    std::string_view rest = withoutSpaces(text);
    BlockState state;
    if (rest.starts_with(bedrockPrefix)) {
        rest.remove_prefix(bedrockPrefix.size());
        state.edition = Edition::Bedrock;
    }
    rest.remove_prefix(rest.starts_with(gameNamespace) ? gameNamespace.size() : 0);
    const std::size_t bracket = std::min(rest.find('['), rest.size());
    state.name = withoutSpaces(rest.substr(0, bracket));
    if (rest.size() > longestBlockState || (bracket < rest.size() && !rest.ends_with(']'))) {
        return notABlock(text);
    }
    for (const std::string_view pair : splitText(rest.substr(bracket), "[,]")) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string::npos) {
            return notABlock(text);
        }
        state.properties[std::string(withoutSpaces(pair.substr(0, equals)))] =
            withoutSpaces(pair.substr(equals + 1));
    }
    if (const std::optional<int> id = parseNumber<int>(state.name); id && state.edition == Edition::Java) {
        const int data = state.number("data");
        return *id >= 0 && *id < 4096 && data >= 0 && data < 16 ? Result<BlockState>(numbered(*id, data))
                                                                : notABlock(text);
    }
    TUFF_CHECK(state.check());
    return state;
}

BlockState BlockState::numbered(int id, int data) {
    return {std::to_string(id), {{"data", std::to_string(data)}}, Edition::Numbered};
}

Status BlockState::check() const {
    const bool plain = isStateWord(name) && std::ranges::all_of(properties, [](const auto& property) {
                           return isStateWord(property.first) && isStateWord(property.second);
                       });
    return plain && text().size() <= longestBlockState ? Status() : notABlock(text());
}

std::string BlockState::text() const {
    return std::string(edition == Edition::Bedrock ? bedrockPrefix : "") + name +
           listOfProperties(*this, true);
}

std::string BlockState::fullName() const {
    return name.find(':') == std::string::npos ? std::string(gameNamespace) + name : name;
}

std::string BlockState::gameText() const {
    return fullName() + listOfProperties(*this, false);
}

std::string_view BlockState::value(std::string_view key) const {
    const auto found = properties.find(key);
    return found == properties.end() ? std::string_view() : found->second;
}

int BlockState::number(std::string_view key) const {
    return parseNumber<int>(value(key)).value_or(0);
}

std::optional<Int3> stepOfDirection(std::string_view direction) {
    const auto index = std::ranges::find(directionNames, direction) - directionNames.begin();
    return index < std::ssize(directionSteps) ? std::optional(directionSteps[index]) : std::nullopt;
}

std::string_view directionOfStep(Int3 step) {
    return directionNames.at(std::ranges::find(directionSteps, step) - directionSteps.begin());
}

} // namespace tuff
