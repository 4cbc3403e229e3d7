#pragma once

#include "engine/formats/minecraft/nbt.hpp"

namespace tuff::nbt {

/// Writes tags one after another. It starts inside a compound, and each compound is closed by `end`. In a
/// list, compounds have no `begin`, and numbers are `item`s.
class Writer {
public:
    explicit Writer(std::endian order = std::endian::big) : order_(order) {}

    Writer& begin(std::string_view name) { return head(Type::Compound, name); }
    Writer& end() { return item(std::uint8_t{0}); }
    Writer& beginList(std::string_view name, Type type, std::size_t count) {
        return head(Type::List, name).listItem(type, count);
    }
    /// Begins a list that is an item of another.
    Writer& listItem(Type type, std::size_t count) {
        return item(type).item(static_cast<std::int32_t>(count));
    }

    template <class Number>
    Writer& item(Number number) {
        appendValue(out_, reordered(number, order_));
        return *this;
    }
    template <class Number>
    Writer& number(std::string_view name, Number value) {
        return head(typeOf<Number>(), name).item(value);
    }
    /// Three numbers as a list.
    template <class Number>
    Writer& list(std::string_view name, glm::vec<3, Number> values) {
        return beginList(name, typeOf<Number>(), 3).item(values.x).item(values.y).item(values.z);
    }
    Writer& text(std::string_view name, std::string_view value) {
        return head(Type::Text, name).textItem(value);
    }
    Writer& bytes(std::string_view name, ByteView values);
    Writer& ints(std::string_view name, Int3 values);
    Writer& longs(std::string_view name, std::span<const std::uint64_t> values);
    /// The members x, y and z.
    Writer& coordinates(Int3 point) { return number("x", point.x).number("y", point.y).number("z", point.z); }

    // These copy what was read, which must have this writer's byte order.
    Writer& copy(std::string_view name, const Tag& tag);
    Writer& copyMembers(const Tag& compound, std::initializer_list<std::string_view> except = {});

    /// Closes the outermost compound, and gives its payload.
    Bytes members() { return std::move(end().out_); }
    /// The same as a file, whose compound has a name.
    Bytes file(std::string_view name = "");

private:
    template <class Number>
    static constexpr Type typeOf() {
        if constexpr (std::is_floating_point_v<Number>) {
            return sizeof(Number) == 4 ? Type::Float : Type::Double;
        } else {
            return static_cast<Type>(std::bit_width(sizeof(Number)));
        }
    }
    Writer& head(Type type, std::string_view name) { return item(type).textItem(name); }
    Writer& textItem(std::string_view text);

    Bytes out_;
    std::endian order_;
};

} // namespace tuff::nbt
