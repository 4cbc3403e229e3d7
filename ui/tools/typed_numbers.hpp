#pragma once

#include <string>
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

} // namespace tuff
