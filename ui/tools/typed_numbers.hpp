#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// What the user types during a drag: up to three numbers.
class TypedNumbers {
public:
    /// Takes a digit, '.', '-', which changes the sign, ',', which begins the next number, or '\b'.
    void take(char key);
    void clear() { text_.clear(); }

    const std::string& text() const { return text_; }
    /// A number that was begun but has no digit yet counts as 0, unless it is the last.
    std::vector<double> numbers() const;

private:
    std::string text_;
};

/// Works out a number as people type it into a field, such as "2,5" or "3 * 16 - 1". It knows + - * and /.
std::optional<double> evaluateArithmetic(std::string_view text);

} // namespace tuff
