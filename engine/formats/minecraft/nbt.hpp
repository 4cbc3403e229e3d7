#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/coords.hpp"
#include "engine/core/error.hpp"

#include <array>
#include <functional>
#include <optional>
#include <tuple>

// Named Binary Tag, in which Minecraft keeps everything. Java Edition's is big-endian, and Bedrock's little.
namespace tuff::nbt {

enum class Type : std::uint8_t {
    End,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    Bytes,
    Text,
    List,
    Compound,
    Ints,
    Longs
};

/// The game's own limit.
inline constexpr int deepestNesting = 512;

/// A number whose bytes are in that order, in the host's, or the other way round.
template <class Number>
Number reordered(Number number, std::endian order) {
    using Bits = std::tuple_element_t<std::bit_width(sizeof(Number)) - 1,
                                      std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>>;
    const auto swapped =
        static_cast<Bits>(__builtin_bswap64(std::bit_cast<Bits>(number)) >> (64 - 8 * sizeof(Number)));
    return order == std::endian::native ? number : std::bit_cast<Number>(swapped);
}

/// A view of a tag in bytes that have been checked, and that must outlive it. Nothing is unpacked until it is
/// asked for. A tag that is absent, or of another type than a function expects, gives zero or nothing.
class Tag {
public:
    Tag() = default;

    /// The compound at the start of a file. Safe on untrusted bytes.
    static Result<Tag> ofFile(ByteView file, std::endian order = std::endian::big);
    /// The same for a compound's `payload`.
    static Result<Tag> ofMembers(ByteView members, std::endian order = std::endian::big);

    explicit operator bool() const { return type_ != Type::End; }
    Type type() const { return type_; }
    ByteView payload() const { return payload_; }

    /// A whole number, kept within what an int holds.
    int integer() const;
    std::int64_t whole() const;
    double real() const;
    /// As it is stored, which for names in ASCII is the text.
    std::string_view rawText() const;
    /// In UTF-8.
    std::string text() const;
    /// The bytes of an array's numbers.
    ByteView array() const;
    /// How many items a list or an array has.
    std::size_t size() const;

    /// Three numbers, as a list, an array or the members x, y and z. Nothing if any is beyond 2^30.
    std::optional<Real3> vector() const;
    std::optional<Int3> point() const;

    Tag operator[](std::string_view name) const { return members(name)[0]; }
    /// Finds several members in one pass.
    template <class... Names>
    std::array<Tag, sizeof...(Names)> members(const Names&... names) const {
        std::array<Tag, sizeof...(Names)> found;
        findMembers(std::array{std::string_view(names)...}, found);
        return found;
    }

    void forEachMember(const std::function<void(std::string_view name, const Tag&)>& visit) const;
    /// Visits the items of a list or an array, until one fails.
    Status forEachItem(const std::function<Status(const Tag&)>& visit) const;
    /// The first of a list's items.
    Tag front() const;

private:
    class Scanner;

    Tag(Type type, ByteView payload, std::endian order) : type_(type), payload_(payload), order_(order) {}
    void findMembers(std::span<const std::string_view> names, std::span<Tag> found) const;
    template <class Number>
    Number numberAt(std::size_t offset) const;

    Type type_ = Type::End;
    ByteView payload_;
    std::endian order_ = std::endian::big;
};

inline constexpr std::string_view gzipMagic = "\x1F\x8B";

/// The compound of a file of Java Edition. If that is gzipped, `unpacked` gets the bytes that the tag points
/// into.
Result<Tag> unpackFile(ByteView file, Bytes& unpacked);

/// Stored text in UTF-8, which Java has a variant of.
std::string decodedText(std::string_view stored);

/// The first of two tags that is there, for a member whose name has changed between versions.
inline Tag either(const Tag& one, const Tag& other) {
    return one ? one : other;
}

/// A tag as commands take it. Nothing if it holds what they cannot, such as a line break.
std::optional<std::string> commandText(const Tag& tag);

} // namespace tuff::nbt
