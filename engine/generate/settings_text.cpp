#include "tuff/generate/settings_text.hpp"

#include "tuff/core/text.hpp"
#include "tuff/core/toml.hpp"

namespace tuff {
namespace {

std::string textOf(const toml::node& node) {
    if (const toml::array* items = node.as_array()) {
        std::vector<std::string> pieces;
        for (const toml::node& item : *items) {
            pieces.push_back(textOf(item));
        }
        return joinText(pieces, ",");
    }
    if (const auto* real = node.as_floating_point()) {
        return fmt::format("{}", real->get());
    }
    if (const auto* whole = node.as_integer()) {
        return std::to_string(whole->get());
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get() ? "true" : "false";
    }
    const std::string text = cleanText(node.value_or(std::string("a table or a date")));
    const std::vector<std::string_view> words = splitText(text, " ");
    return joinText({words.begin(), words.end()}, " ");
}

std::vector<const toml::table*> tablesIn(const toml::node& node) {
    std::vector<const toml::table*> tables;
    if (node.is_array_of_tables()) {
        for (const toml::node& item : *node.as_array()) {
            tables.push_back(item.as_table());
        }
    } else if (node.is_table()) {
        tables.push_back(node.as_table());
    }
    return tables;
}

Result<TypedTable> typedFrom(const toml::table& table, int levels) {
    TypedTable typed{static_cast<int>(table.source().begin.line)};
    for (const auto& [key, node] : table) {
        const std::string name = plainName(cleanText(key.str()), '_');
        const auto line = static_cast<int>(key.source().begin.line);
        const bool moreTables = node.is_array_of_tables() && typed.tables.contains(name);
        if (!typed.entries.emplace(name, TypedEntry{line, textOf(node)}).second && !moreTables) {
            return fail("line {}: {} is given twice", std::max(line, typed.entries[name].line), name);
        }
        for (const toml::table* inner : levels > 0 ? tablesIn(node) : std::vector<const toml::table*>()) {
            TUFF_TRY(own, typedFrom(*inner, levels - 1));
            typed.tables[name].push_back(std::move(own));
        }
    }
    for (auto& [name, tables] : typed.tables) {
        std::ranges::stable_sort(tables, {}, &TypedTable::line);
    }
    return typed;
}

std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char letter : cleanText(text)) {
        result += letter == '"' || letter == '\\' ? "\\" : "";
        result += letter;
    }
    return result + '"';
}

} // namespace

TypedEntry TypedTable::take(const std::string& key) {
    const auto entry = entries.extract(key);
    return entry ? entry.mapped() : TypedEntry();
}

Status TypedTable::takeSchema(int schema) {
    if (const TypedEntry given = take("schema"); given.line != 0 && given.text != std::to_string(schema)) {
        return fail("line {}: this Tuff reads schema {}, not {}; a later version may", given.line, schema,
                    given.text);
    }
    return {};
}

Result<TypedTable> parseTyped(std::string_view text, std::string_view example) {
    try {
        return typedFrom(toml::parse(decodeTextFile(text)), 2);
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}; a line looks like {}", error.source().begin.line,
                    cleanText(error.description()), example);
    }
}

std::string plainName(std::string_view typed, char joint) {
    const std::vector<std::string_view> words = splitText(typed, " _-\t");
    return asciiLower(joinText({words.begin(), words.end()}, std::string(1, joint)));
}

Result<const Parameter*> parameterFor(const std::string& key, const TypedEntry& entry,
                                      const std::vector<Parameter>& parameters) {
    if (const auto found = std::ranges::find(parameters, key, &Parameter::name); found != parameters.end()) {
        return &*found;
    }
    const std::string_view shown = shortened(key, 80);
    const auto distance = [&](const Parameter& known) { return editDistance(shown, known.name); };
    return fail("line {}: there is no option {}{}", entry.line, shown,
                parameters.empty()
                    ? ""
                    : "; the nearest is " + std::ranges::min_element(parameters, {}, distance)->name);
}

Result<Value> valueOf(const Parameter& parameter, const TypedEntry& entry) {
    std::string_view text = entry.text;
    if (!parameter.unit.empty() && text.ends_with(parameter.unit)) {
        text.remove_suffix(parameter.unit.size());
        text.remove_suffix(text.ends_with(' ') ? 1 : 0);
    }
    Result<Value> value = parseValue(parameter, text);
    return value ? value
                 : fail("line {}: {} cannot be \"{}\"; it takes {}", entry.line, parameter.name,
                        shortened(entry.text, 200), parameter.accepted());
}

std::string formatEntries(const std::vector<Parameter>& parameters, const Values& values) {
    std::string text;
    for (const Parameter& parameter : parameters) {
        if (const auto found = values.find(parameter.name); found != values.end()) {
            const Value& value = found->second;
            // TOML's integers are signed, and a seed is not.
            const auto* whole = std::get_if<std::int64_t>(&value);
            const bool bare = (whole && (*whole >= 0 || parameter.type != ParameterType::Seed)) ||
                              std::holds_alternative<double>(value) || std::holds_alternative<bool>(value);
            text += fmt::format("{} = {}\n", parameter.name,
                                bare ? parameter.format(value) : quoted(parameter.format(value)));
        }
    }
    return text;
}

} // namespace tuff
