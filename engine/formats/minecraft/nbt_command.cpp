#include "engine/formats/minecraft/nbt.hpp"

#include <cmath>

namespace tuff::nbt {
namespace {

struct CommandWriter {
    std::string out;
    bool sound = true;

    void quote(std::string_view text) {
        out += '"';
        for (const char letter : text) {
            sound = sound && letter != '\n' && letter != '\r';
            out += letter == '"' || letter == '\\' ? "\\" : "";
            out += letter;
        }
        out += '"';
    }

    void close(char bracket) { out.back() == ',' ? void(out.back() = bracket) : out.push_back(bracket); }

    void write(const Tag& tag) {
        // By type, what follows a number or starts an array.
        constexpr std::array marks{"", "b", "s", "", "L", "f", "d", "B;", "", "", "", "I;", "L;"};
        const char* mark = marks[static_cast<int>(tag.type())];
        if (tag.type() <= Type::Long) {
            out += fmt::format("{}{}", tag.whole(), mark);
        } else if (tag.type() <= Type::Double) {
            sound = sound && std::isfinite(tag.real());
            out += fmt::format("{}{}", tag.real(), mark);
        } else if (tag.type() == Type::Text) {
            quote(tag.text());
        } else if (tag.type() == Type::Compound) {
            out += '{';
            tag.forEachMember([&](std::string_view name, const Tag& member) {
                quote(decodedText(name));
                out += ':';
                write(member);
                out += ',';
            });
            close('}');
        } else {
            out += fmt::format("[{}", mark);
            std::ignore = tag.forEachItem([&](const Tag& item) {
                write(item);
                out += ',';
                return Status();
            });
            close(']');
        }
    }
};

} // namespace

std::optional<std::string> commandText(const Tag& tag) {
    // The game refuses a command of two million characters.
    constexpr std::size_t longestText = 1'900'000;
    CommandWriter writer;
    writer.write(tag);
    return writer.sound && writer.out.size() < longestText ? std::optional(std::move(writer.out))
                                                           : std::nullopt;
}

} // namespace tuff::nbt
