#include "ui/tools/typed_numbers.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>

namespace tuff {

void TypedNumbers::take(char key) {
    // More digits than any coordinate has.
    constexpr std::size_t longestNumber = 9;
    const std::size_t start = text_.rfind(',') + 1;
    const std::string last = text_.substr(start);
    if (key == '\b') {
        text_.resize(std::max<std::size_t>(text_.size(), 1) - 1);
    } else if (key == '-') {
        last.starts_with('-') ? text_.erase(start, 1) : text_.insert(start, "-");
    } else if (key == ',') {
        text_ += !last.empty() && std::ranges::count(text_, ',') < 2 ? "," : "";
    } else if (last.size() < longestNumber && (key != '.' || last.find('.') == std::string::npos)) {
        text_ += key;
    }
}

std::vector<double> TypedNumbers::numbers() const {
    std::vector<double> numbers;
    for (const std::string_view piece : splitText(text_, ",")) {
        const bool negative = piece.starts_with('-');
        const std::string digits(piece.substr(negative ? 1 : 0));
        numbers.push_back((negative ? -1 : 1) *
                          parseNumber<double>("0" + digits + (digits.ends_with('.') ? "0" : "")).value_or(0));
    }
    if (text_.ends_with('-')) {
        numbers.pop_back();
    }
    return numbers;
}

std::optional<double> evaluateArithmetic(std::string_view text) {
    // It splits at the last operator of the weakest kind. A sign that follows no number belongs to the next
    // one.
    for (const std::string_view operators : {"+-", "*/"}) {
        for (std::size_t at = text.size(); at-- > 1;) {
            const std::size_t before = text.find_last_not_of(' ', at - 1);
            if (operators.find(text[at]) == std::string_view::npos || before == std::string_view::npos ||
                std::string_view("0123456789.,").find(text[before]) == std::string_view::npos) {
                continue;
            }
            const std::optional<double> left = evaluateArithmetic(text.substr(0, at));
            const std::optional<double> right = evaluateArithmetic(text.substr(at + 1));
            if (!left || !right || (text[at] == '/' && *right == 0)) {
                return std::nullopt;
            }
            return std::array{*left + *right, *left - *right, *left * *right,
                              *left / (*right == 0 ? 1 : *right)}[std::string_view("+-*/").find(text[at])];
        }
    }
    std::string number(text);
    std::erase(number, ' ');
    std::ranges::replace(number, ',', '.');
    return parseNumber<double>(number);
}

} // namespace tuff
