#pragma once

#include "engine/core/colour.hpp"
#include "engine/core/coords.hpp"

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace tuff {

/// What a parameter or an attachment can hold.
class Value : public std::variant<bool, std::int64_t, double, std::string, Rgb, Int3, std::vector<Int3>,
                                  std::vector<double>> {
public:
    using variant::variant;
    Value() = default;
    /// GCC 12's own copy of a variant of these types crashes if memory runs out half way.
    // NOLINTNEXTLINE(bugprone-copy-constructor-init)
    Value(const Value& other) : variant(copyOf(other.base())) {}
    Value(Value&&) = default;
    Value& operator=(const Value& other) { return *this = Value(other); }
    Value& operator=(Value&&) = default;
    ~Value() = default;

    friend bool operator==(const Value& a, const Value& b) { return a.base() == b.base(); }

private:
    const variant& base() const { return *this; }

    template <std::size_t Index = 0>
    static variant copyOf(const variant& other) {
        if constexpr (Index + 1 < std::variant_size_v<variant>) {
            if (other.index() != Index) {
                return copyOf<Index + 1>(other);
            }
        }
        return variant(std::in_place_index<Index>, *std::get_if<Index>(&other));
    }
};
using Values = std::map<std::string, Value, std::less<>>;

/// The named value, or null if it is absent or of another type.
template <class T>
const T* findValue(const Values& values, std::string_view name) {
    const auto found = values.find(name);
    return found == values.end() ? nullptr : std::get_if<T>(&found->second);
}

/// The value of a Vector parameter.
inline Value vectorValue(Real3 vector) {
    return std::vector<double>{vector.x, vector.y, vector.z};
}

/// The inverse of that, for a value that a Vector parameter takes.
inline Real3 vectorIn(const Value& value) {
    const auto& numbers = std::get<std::vector<double>>(value);
    return {numbers[0], numbers[1], numbers[2]};
}

} // namespace tuff
