#include "engine/formats/minecraft/nbt_writer.hpp"

#include "engine/core/text.hpp"

#include <utf8.h>

namespace tuff::nbt {

Writer& Writer::textItem(std::string_view text) {
    std::string stored(text);
    // Java cannot read a character of four bytes, and wants each half of its surrogate pair by itself.
    if (order_ == std::endian::big &&
        std::ranges::any_of(text, [](char byte) { return (byte & 0xF8) == 0xF0; })) {
        stored.clear();
        for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(std::string(text)))) {
            utf8::unchecked::append(unit, std::back_inserter(stored));
        }
    }
    const std::string_view kept = shortened(stored, UINT16_MAX);
    item(static_cast<std::uint16_t>(kept.size()));
    appendBytes(out_, bytesOf(kept));
    return *this;
}

Writer& Writer::bytes(std::string_view name, ByteView values) {
    head(Type::Bytes, name).item(static_cast<std::int32_t>(values.size()));
    appendBytes(out_, values);
    return *this;
}

Writer& Writer::ints(std::string_view name, Int3 values) {
    return head(Type::Ints, name).item(3).item(values.x).item(values.y).item(values.z);
}

Writer& Writer::longs(std::string_view name, std::span<const std::uint64_t> values) {
    head(Type::Longs, name).item(static_cast<std::int32_t>(values.size()));
    for (const std::uint64_t value : values) {
        item(value);
    }
    return *this;
}

Writer& Writer::copy(std::string_view name, const Tag& tag) {
    if (tag) {
        appendBytes(head(tag.type(), name).out_, tag.payload());
    }
    return *this;
}

Writer& Writer::copyMembers(const Tag& compound, std::initializer_list<std::string_view> except) {
    compound.forEachMember([&](std::string_view name, const Tag& member) {
        if (std::ranges::count(except, name) == 0) {
            copy(name, member);
        }
    });
    return *this;
}

Bytes Writer::file(std::string_view name) {
    Writer outer(order_);
    outer.begin(name);
    end();
    out_.insert(out_.begin(), outer.out_.begin(), outer.out_.end());
    return std::move(out_);
}

} // namespace tuff::nbt
