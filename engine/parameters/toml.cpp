#include "engine/parameters/toml.hpp"

#include "engine/core/text.hpp"
#include "engine/core/text_encoding.hpp"

#include <toml++/toml.h>

namespace tuff {
namespace {

constexpr int deepestTomlLevel = 32;

TomlValue plainValueOf(const toml::node& node, int level) {
    TomlValue value{.kind = TomlValue::Kind::Date, .line = static_cast<int>(node.source().begin.line)};
    if (const toml::table* table = node.as_table()) {
        value.kind = TomlValue::Kind::Table;
        for (auto entry = table->begin(); level < deepestTomlLevel && entry != table->end(); ++entry) {
            TomlValue& child = value.children.emplace_back(plainValueOf(entry->second, level + 1));
            child.key = entry->first.str();
            child.keyLine = static_cast<int>(entry->first.source().begin.line);
        }
    } else if (const toml::array* array = node.as_array()) {
        value.kind = TomlValue::Kind::Array;
        for (auto item = array->begin(); level < deepestTomlLevel && item != array->end(); ++item) {
            value.children.push_back(plainValueOf(*item, level + 1));
        }
    } else if (const auto* string = node.as_string()) {
        value.kind = TomlValue::Kind::String;
        value.text = string->get();
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = TomlValue::Kind::Number;
        value.text = fmt::format("{}", real->get());
    } else if (const auto* whole = node.as_integer()) {
        value.kind = TomlValue::Kind::Number;
        value.text = std::to_string(whole->get());
    } else if (const auto* flag = node.as_boolean()) {
        value.kind = TomlValue::Kind::Boolean;
        value.text = flag->get() ? "true" : "false";
    }
    return value;
}

} // namespace

Result<TomlValue> parseToml(std::string_view text) {
    TUFF_CHECK(checkUtf8(text));
    try {
        return plainValueOf(toml::parse(text), 0);
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}", error.source().begin.line, cleanText(error.description()));
    }
}

} // namespace tuff
