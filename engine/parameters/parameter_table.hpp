#pragma once

#include "engine/parameters/parameter.hpp"

#include <algorithm>
#include <functional>
#include <type_traits>

namespace tuff {

namespace detail {

template <class T>
struct Unwrapped {
    using Type = T;
};
template <class T>
struct Unwrapped<std::optional<T>> {
    using Type = T;
};

template <class T>
constexpr ParameterType parameterTypeOf() {
    if constexpr (std::is_same_v<T, bool>) {
        return ParameterType::Flag;
    } else if constexpr (std::is_same_v<T, int>) {
        return ParameterType::Integer;
    } else if constexpr (std::is_same_v<T, double>) {
        return ParameterType::Real;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return ParameterType::Text;
    } else if constexpr (std::is_enum_v<T>) {
        return ParameterType::Choice;
    } else if constexpr (std::is_same_v<T, Rgb>) {
        return ParameterType::Colour;
    } else if constexpr (std::is_same_v<T, Int3>) {
        return ParameterType::Point;
    } else if constexpr (std::is_same_v<T, Real3>) {
        return ParameterType::Vector;
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
        return ParameterType::Seed;
    } else if constexpr (std::is_same_v<T, std::vector<Rgb>>) {
        return ParameterType::Colours;
    } else if constexpr (std::is_same_v<T, std::vector<double>>) {
        return ParameterType::Reals;
    } else {
        static_assert(std::is_same_v<T, std::vector<Int3>>, "Not a parameter type");
        return ParameterType::Points;
    }
}

template <class T>
Value toValue(const T& member, const Parameter& parameter) {
    if constexpr (std::is_enum_v<T>) {
        return parameter.choices[static_cast<std::size_t>(member)];
    } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, std::uint64_t>) {
        return static_cast<std::int64_t>(member);
    } else if constexpr (std::is_same_v<T, std::vector<Rgb>>) {
        return formatColours(member);
    } else if constexpr (std::is_same_v<T, Real3>) {
        return vectorValue(member);
    } else {
        return member;
    }
}

template <class T>
T fromValue(const Value& value, const Parameter& parameter) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(std::ranges::find(parameter.choices, std::get<std::string>(value)) -
                              parameter.choices.begin());
    } else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, std::uint64_t>) {
        return static_cast<T>(std::get<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, std::vector<Rgb>>) {
        return parseColours(std::get<std::string>(value)).value_or(T());
    } else if constexpr (std::is_same_v<T, Real3>) {
        return vectorIn(value);
    } else {
        return std::get<T>(value);
    }
}

} // namespace detail

/// The parameters of something that has none.
struct NoParameters {};

/// Binds descriptions to the members of a plain struct, so that code reads typed members and never
/// fetches a parameter by name. A member's initialiser is its default; a std::optional has none.
template <class Struct>
class ParameterTable {
public:
    template <class Member, class Owner>
    ParameterTable& add(Member Owner::* member, Parameter parameter) {
        using Type = detail::Unwrapped<Member>::Type;
        parameter.type = detail::parameterTypeOf<Type>();
        const Struct defaults{};
        if (const std::optional<Type> initial = defaults.*member; initial && !parameter.required) {
            parameter.defaultValue = detail::toValue(*initial, parameter);
        }
        parameters_.push_back(std::move(parameter));
        setters_.push_back([member](Struct& target, const Value& value, const Parameter& described) {
            target.*member = detail::fromValue<Type>(value, described);
        });
        getters_.push_back([member](const Struct& source, const Parameter& described) {
            const std::optional<Type> own = source.*member;
            return own ? std::optional(detail::toValue(*own, described)) : std::nullopt;
        });
        return *this;
    }

    const std::vector<Parameter>& parameters() const { return parameters_; }

    /// Checks the arguments and fills a struct from them. The other members stay as they are in `bound`.
    Result<Struct> bind(const Values& arguments, Struct bound = {}) const {
        TUFF_CHECK(checkArguments(parameters_, arguments));
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            if (const auto given = arguments.find(parameters_[i].name); given != arguments.end()) {
                setters_[i](bound, given->second, parameters_[i]);
            }
        }
        return bound;
    }

    /// The inverse of `bind`.
    Values valuesOf(const Struct& source) const {
        Values values;
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            if (std::optional<Value> value = getters_[i](source, parameters_[i])) {
                values.emplace(parameters_[i].name, std::move(*value));
            }
        }
        return values;
    }

private:
    std::vector<Parameter> parameters_;
    std::vector<std::function<void(Struct&, const Value&, const Parameter&)>> setters_;
    std::vector<std::function<std::optional<Value>(const Struct&, const Parameter&)>> getters_;
};

} // namespace tuff
