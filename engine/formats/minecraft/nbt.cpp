#include "engine/formats/minecraft/nbt.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/compression.hpp"

#include <utf8.h>

#include <cmath>

namespace tuff::nbt {
namespace {

/// By type: the size of a number, or of an array's numbers.
constexpr std::array<std::size_t, 13> numberSizes{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};

bool isNumber(Type type) {
    return type >= Type::Byte && type <= Type::Double;
}

bool isArray(Type type) {
    return type == Type::Bytes || type == Type::Ints || type == Type::Longs;
}

} // namespace

/// Passes over tags. At any fault it stops for good, and gives only End from then on.
class Tag::Scanner {
public:
    Scanner(ByteView bytes, std::endian order) : reader_(bytes), order_(order) {}

    Status status() const {
        if (fault_) {
            return fail("the file is damaged: {}", fault_);
        }
        return reader_.overrun() ? fail("the file is cut short") : Status();
    }

    Type type() {
        const auto type = static_cast<Type>(reader_.u8());
        fault_ = !fault_ && type > Type::Longs ? "it has a tag of no known type" : fault_;
        return fault_ ? Type::End : type;
    }
    [[gnu::always_inline]] std::string_view name() { return reader_.text(reordered(reader_.u16(), order_)); }
    std::size_t count() { return std::max(0, reordered(reader_.i32(), order_)); }

    Tag tag(Type own) {
        const ByteView start = reader_.rest();
        skip(own, 0);
        return {own, start.first(start.size() - reader_.remaining()), order_};
    }

private:
    // Most tags hold no others, and are passed without a call.
    [[gnu::always_inline]] void skip(Type own, int depth) {
        const std::size_t size = numberSizes[static_cast<int>(own)];
        if (own == Type::Text) {
            name();
        } else if (size > 0) {
            reader_.take(size * (isArray(own) ? count() : 1));
        } else {
            skipNested(own, depth);
        }
    }

    void skipNested(Type own, int depth) {
        if (depth >= deepestNesting) {
            fault_ = "its tags are nested more than 512 deep";
        } else if (own == Type::Compound) {
            for (Type member = type(); member != Type::End; member = type()) {
                name();
                skip(member, depth + 1);
            }
        } else if (own == Type::List) {
            const Type item = type();
            for (std::size_t left = count(); left > 0 && item != Type::End && !fault_ && !reader_.overrun();
                 --left) {
                skip(item, depth + 1);
            }
        }
    }

    ByteReader reader_;
    std::endian order_;
    const char* fault_ = nullptr;
};

Result<Tag> Tag::ofFile(ByteView file, std::endian order) {
    Scanner scanner(file, order);
    if (scanner.type() != Type::Compound) {
        return fail("this is not one of Minecraft's files");
    }
    scanner.name();
    const Tag root = scanner.tag(Type::Compound);
    return scanner.status().map([&] { return root; });
}

Result<Tag> unpackFile(ByteView file, Bytes& unpacked) {
    if (!textOf(file).starts_with(gzipMagic)) {
        return Tag::ofFile(file);
    }
    TUFF_TRY(bytes, inflated(file, Wrapper::Gzip));
    unpacked = std::move(bytes);
    return Tag::ofFile(unpacked);
}

Result<Tag> Tag::ofMembers(ByteView members, std::endian order) {
    Scanner scanner(members, order);
    const Tag root = scanner.tag(Type::Compound);
    return scanner.status().map([&] { return root; });
}

template <class Number>
Number Tag::numberAt(std::size_t offset) const {
    return reordered(ByteReader(payload_.subspan(offset)).read<Number>(), order_);
}

std::int64_t Tag::whole() const {
    switch (type_) {
    case Type::Byte:
        return numberAt<std::int8_t>(0);
    case Type::Short:
        return numberAt<std::int16_t>(0);
    case Type::Int:
        return numberAt<std::int32_t>(0);
    case Type::Long:
        return numberAt<std::int64_t>(0);
    default:
        return 0;
    }
}

int Tag::integer() const {
    return static_cast<int>(std::clamp<std::int64_t>(whole(), -INT32_MAX, INT32_MAX));
}

double Tag::real() const {
    if (type_ == Type::Float) {
        return numberAt<float>(0);
    }
    return type_ == Type::Double ? numberAt<double>(0) : static_cast<double>(whole());
}

std::string_view Tag::rawText() const {
    return type_ == Type::Text ? textOf(payload_.subspan(2)) : std::string_view();
}

std::string Tag::text() const {
    return decodedText(rawText());
}

std::string decodedText(std::string_view stored) {
    // Java writes each half of a surrogate pair by itself, in three bytes. The two bytes that are then over
    // get a value that UTF-8 never has.
    std::string text(stored);
    const auto unitAt = [&](std::size_t at) {
        return static_cast<std::uint32_t>((text[at + 1] & 0xF) << 6 | (text[at + 2] & 0x3F));
    };
    for (std::size_t at = 0; at + 6 <= text.size(); ++at) {
        if (text[at] == '\xED' && (text[at + 1] & 0xF0) == 0xA0 && text[at + 3] == '\xED') {
            std::string letter;
            utf8::append(0x10000 + (unitAt(at) << 10 | unitAt(at + 3)), std::back_inserter(letter));
            std::ranges::copy(letter + "\xFF\xFF", text.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
    std::erase(text, '\xFF');
    return utf8::replace_invalid(text);
}

ByteView Tag::array() const {
    return isArray(type_) ? payload_.subspan(4) : ByteView();
}

std::size_t Tag::size() const {
    if (type_ == Type::List) {
        return payload_[0] == 0 ? 0 : std::max(0, numberAt<std::int32_t>(1));
    }
    return isArray(type_) ? array().size() / numberSizes[static_cast<int>(type_)] : 0;
}

std::optional<Real3> Tag::vector() const {
    std::array<Tag, 3> parts = members("x", "y", "z");
    if (size() == parts.size()) {
        std::ignore = forEachItem([&, next = 0](const Tag& item) mutable {
            parts[next++] = item;
            return Status();
        });
    }
    const bool sound = std::ranges::all_of(
        parts, [](const Tag& part) { return isNumber(part.type()) && std::abs(part.real()) < 1 << 30; });
    return sound ? std::optional(Real3(parts[0].real(), parts[1].real(), parts[2].real())) : std::nullopt;
}

std::optional<Int3> Tag::point() const {
    const std::optional<Real3> own = vector();
    return own ? std::optional(Int3(glm::floor(*own))) : std::nullopt;
}

void Tag::findMembers(std::span<const std::string_view> names, std::span<Tag> found) const {
    Scanner scanner(type_ == Type::Compound ? payload_ : ByteView(), order_);
    for (std::size_t left = names.size(); left > 0;) {
        const Type type = scanner.type();
        if (type == Type::End) {
            break;
        }
        const std::size_t index = std::ranges::find(names, scanner.name()) - names.begin();
        const Tag member = scanner.tag(type);
        if (index < names.size() && !found[index]) {
            found[index] = member;
            --left;
        }
    }
}

void Tag::forEachMember(const std::function<void(std::string_view, const Tag&)>& visit) const {
    Scanner scanner(type_ == Type::Compound ? payload_ : ByteView(), order_);
    for (Type type = scanner.type(); type != Type::End; type = scanner.type()) {
        const std::string_view name = scanner.name();
        visit(name, scanner.tag(type));
    }
}

Status Tag::forEachItem(const std::function<Status(const Tag&)>& visit) const {
    Scanner scanner(payload_, order_);
    Type item = type_ == Type::Ints ? Type::Int : Type::Long;
    item = type_ == Type::Bytes ? Type::Byte : item;
    item = type_ == Type::List ? scanner.type() : item;
    scanner.count();
    for (std::size_t left = size(); left > 0; --left) {
        TUFF_CHECK(visit(scanner.tag(item)));
    }
    return {};
}

Tag Tag::front() const {
    return type_ == Type::List && size() > 0
               ? Scanner(payload_.subspan(5), order_).tag(static_cast<Type>(payload_[0]))
               : Tag();
}

} // namespace tuff::nbt
