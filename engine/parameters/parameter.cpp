#include "engine/parameters/parameter.hpp"

#include "engine/core/spelling.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace tuff {
namespace {

constexpr std::string_view listSeparators = " ,;()[]\t\r\n";

std::optional<std::vector<Int3>> parsePoints(std::string_view text) {
    const std::vector<std::string_view> numbers = splitText(text, listSeparators);
    if (numbers.size() % 3 != 0) {
        return std::nullopt;
    }
    std::vector<Int3> points(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<int> number = parseNumber<int>(numbers[i]);
        if (!number) {
            return std::nullopt;
        }
        points[i / 3][static_cast<int>(i % 3)] = *number;
    }
    return points;
}

std::optional<std::vector<double>> parseReals(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view piece : splitText(text, listSeparators)) {
        const std::optional<double> number = parseNumber<double>(piece);
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<bool> parseFlag(std::string_view text) {
    const std::string word = asciiLower(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return false;
    }
    return std::nullopt;
}

std::string parseWords(std::string_view text) {
    const std::vector<std::string_view> words = splitText(text, listSeparators);
    const std::string joined = asciiLower(joinText({words.begin(), words.end()}, ","));
    return joined == "none" ? "" : joined;
}

std::string asChoice(const Parameter& parameter, std::string_view word) {
    const auto found = findInEitherSpelling(parameter.choices, word);
    return found == parameter.choices.end() ? std::string(word) : *found;
}

/// Gives each word of a list, which has commas between them, the spelling of the choice that it names.
std::string asChoices(const Parameter& parameter, std::string_view list) {
    std::vector<std::string> words;
    for (const std::string_view word : splitText(list, ",")) {
        words.push_back(asChoice(parameter, word));
    }
    return joinText(words, ",");
}

std::optional<Value> parseAs(const Parameter& parameter, std::string_view text) {
    switch (parameter.type) {
    case ParameterType::Flag:
        return parseFlag(text);
    case ParameterType::Integer:
        return parseNumber<std::int64_t>(text);
    case ParameterType::Real:
        return parseNumber<double>(text);
    case ParameterType::Text:
        // The unit of a text names its language, whose reader takes it as it is.
        if (!parameter.unit.empty()) {
            return std::string(text);
        }
        return parameter.choices.empty() ? cleanText(text) : asChoices(parameter, parseWords(text));
    case ParameterType::Choice:
        return asChoice(parameter, asciiLower(text));
    case ParameterType::Colour:
        return parseHexColour(text);
    case ParameterType::Point: {
        const auto points = parsePoints(text);
        return points && points->size() == 1 ? std::optional<Value>(points->front()) : std::nullopt;
    }
    case ParameterType::Points:
        return parsePoints(text);
    case ParameterType::Reals:
    case ParameterType::Vector:
        return parseReals(text);
    case ParameterType::Seed: {
        const auto seed = parseNumber<std::uint64_t>(text);
        return seed ? std::optional<Value>(static_cast<std::int64_t>(*seed)) : std::nullopt;
    }
    case ParameterType::Colours: {
        const auto colours = parseColours(parseWords(text));
        return colours ? std::optional<Value>(formatColours(*colours)) : std::nullopt;
    }
    }
    return std::nullopt;
}

template <class T, class Test>
bool holds(const Value& value, Test test) {
    const T* held = std::get_if<T>(&value);
    return held && test(*held);
}

bool accepts(const Parameter& parameter, const Value& value) {
    const auto withinLimits = [&](auto number) {
        return static_cast<double>(number) >= parameter.minimum &&
               static_cast<double>(number) <= parameter.maximum;
    };
    const auto isChoice = [&](std::string_view word) {
        return std::ranges::count(parameter.choices, word) > 0;
    };
    const auto isCell = [](Int3 point) { return Box::everything().contains(point); };
    switch (parameter.type) {
    case ParameterType::Flag:
        return std::holds_alternative<bool>(value);
    case ParameterType::Integer:
        return holds<std::int64_t>(value, withinLimits);
    case ParameterType::Real:
        return holds<double>(value, withinLimits);
    case ParameterType::Text:
        return holds<std::string>(value, [&](const auto& text) {
            return parameter.choices.empty() || std::ranges::all_of(splitText(text, ","), isChoice);
        });
    case ParameterType::Choice:
        return holds<std::string>(value, isChoice);
    case ParameterType::Colour:
        return std::holds_alternative<Rgb>(value);
    case ParameterType::Seed:
        return std::holds_alternative<std::int64_t>(value);
    case ParameterType::Colours:
        return holds<std::string>(value, [](const auto& text) { return parseColours(text).has_value(); });
    case ParameterType::Point:
        return holds<Int3>(value, isCell);
    case ParameterType::Reals:
    case ParameterType::Vector:
        return holds<std::vector<double>>(value, [&](const auto& numbers) {
            return (parameter.type == ParameterType::Reals || numbers.size() == 3) &&
                   std::ranges::all_of(numbers, withinLimits);
        });
    case ParameterType::Points:
        return holds<std::vector<Int3>>(
            value, [&](const auto& points) { return std::ranges::all_of(points, isCell); });
    }
    return false;
}

Failure refuse(const Parameter& parameter, std::string_view given) {
    const bool spatial = parameter.type == ParameterType::Point || parameter.type == ParameterType::Points;
    return failUsage(
        "<{}> cannot be \"{}\"; it takes {}{}", parameter.name, cleanText(given), parameter.accepted(),
        spatial ? fmt::format(" in whole voxels from {} to {}", -coordinateLimit, coordinateLimit - 1) : "");
}

struct Formatter {
    std::string operator()(const auto& scalar) const { return fmt::format("{}", scalar); }
    std::string operator()(Rgb colour) const { return hexColour(colour); }
    std::string operator()(Int3 point) const { return fmt::format("{},{},{}", point.x, point.y, point.z); }
    template <class T>
    std::string operator()(const std::vector<T>& list) const {
        std::vector<std::string> pieces(list.size());
        std::ranges::transform(list, pieces.begin(), *this);
        return joinText(pieces, " ");
    }
};

} // namespace

std::string Parameter::accepted() const {
    switch (type) {
    case ParameterType::Flag:
        return "true or false";
    case ParameterType::Integer:
    case ParameterType::Real:
        return fmt::format("{} to {}{}{}", minimum, maximum, unit.empty() ? "" : " ", unit);
    case ParameterType::Text:
        return choices.empty() ? "text" : "any of " + joinText(choices, ",");
    case ParameterType::Choice:
        return joinText(choices, ", ");
    case ParameterType::Colour:
        return "RRGGBB";
    case ParameterType::Point:
        return "X,Y,Z";
    case ParameterType::Vector:
        return fmt::format("X,Y,Z, each {} to {}{}{}", minimum, maximum, unit.empty() ? "" : " ", unit);
    case ParameterType::Points:
        return "X,Y,Z X,Y,Z ...";
    case ParameterType::Reals:
        return "a list of numbers";
    case ParameterType::Seed:
        return fmt::format("0 to {}", UINT64_MAX);
    case ParameterType::Colours:
        return fmt::format("none, or up to {} of RRGGBB,RRGGBB...", mostListedColours);
    }
    return {};
}

std::string Parameter::format(const Value& value) const {
    if (const auto* numbers = std::get_if<std::vector<double>>(&value);
        numbers && type == ParameterType::Vector) {
        std::string text = formatValue(value);
        std::ranges::replace(text, ' ', ',');
        return text;
    }
    const auto* bits = type == ParameterType::Seed ? std::get_if<std::int64_t>(&value) : nullptr;
    return bits ? std::to_string(static_cast<std::uint64_t>(*bits)) : formatValue(value);
}

std::optional<std::vector<Rgb>> parseColours(std::string_view text) {
    std::vector<Rgb> colours;
    for (const std::string_view piece : splitText(text, listSeparators)) {
        const std::optional<Rgb> colour = parseHexColour(piece);
        if (!colour || colours.size() == mostListedColours) {
            return std::nullopt;
        }
        colours.push_back(*colour);
    }
    return colours;
}

std::string formatColours(const std::vector<Rgb>& colours) {
    return Formatter()(colours);
}

Result<Value> parseValue(const Parameter& parameter, std::string_view text) {
    std::optional<Value> value = parseAs(parameter, text);
    if (!value || !accepts(parameter, *value)) {
        return refuse(parameter, text);
    }
    return std::move(*value);
}

std::string formatValue(const Value& value) {
    return std::visit(Formatter(), value);
}

Status checkArguments(const std::vector<Parameter>& parameters, const Values& arguments) {
    for (const auto& [name, value] : arguments) {
        const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
        if (parameter == parameters.end()) {
            return failUsage("there is no option <{}>", name);
        }
        if (!accepts(*parameter, value)) {
            return refuse(*parameter, formatValue(value));
        }
    }
    for (const Parameter& parameter : parameters) {
        if (parameter.required && !arguments.contains(parameter.name)) {
            return failUsage("<{}> is required", parameter.name);
        }
    }
    return {};
}

} // namespace tuff
