#include "engine/generate/settings_text.hpp"

#include "engine/core/spelling.hpp"
#include "engine/core/text.hpp"
#include "engine/parameters/toml.hpp"

#include <span>

namespace tuff {
namespace {

std::string typedText(const TomlValue& value) {
    if (value.kind == TomlValue::Kind::Table || value.kind == TomlValue::Kind::Date) {
        return "a table or a date";
    }
    if (value.kind == TomlValue::Kind::Array) {
        std::vector<std::string> pieces;
        std::ranges::transform(value.children, std::back_inserter(pieces), typedText);
        return joinText(pieces, ",");
    }
    const std::string text = cleanText(value.text);
    const std::vector<std::string_view> words = splitText(text, " ");
    return joinText({words.begin(), words.end()}, " ");
}

bool isTable(const TomlValue& value) {
    return value.kind == TomlValue::Kind::Table;
}

bool isArrayOfTables(const TomlValue& value) {
    return value.kind == TomlValue::Kind::Array && !value.children.empty() &&
           std::ranges::all_of(value.children, isTable);
}

std::span<const TomlValue> tablesIn(const TomlValue& value) {
    return isArrayOfTables(value) ? std::span(value.children) : std::span(&value, isTable(value) ? 1 : 0);
}

Result<TypedTable> typedFrom(const TomlValue& table, int levels) {
    TypedTable typed{table.line};
    for (const TomlValue& entry : table.children) {
        const std::string name = plainName(cleanText(entry.key), '_');
        const bool moreTables = isArrayOfTables(entry) && typed.tables.contains(name);
        if (!typed.entries.emplace(name, TypedEntry{entry.keyLine, typedText(entry)}).second && !moreTables) {
            return fail("line {}: {} is given twice", std::max(entry.keyLine, typed.entries[name].line),
                        name);
        }
        for (const TomlValue& inner : levels > 0 ? tablesIn(entry) : std::span<const TomlValue>()) {
            TUFF_TRY(own, typedFrom(inner, levels - 1));
            typed.tables[name].push_back(std::move(own));
        }
    }
    for (auto& [name, tables] : typed.tables) {
        std::ranges::stable_sort(tables, {}, &TypedTable::line);
    }
    return typed;
}

std::string tomlString(std::string_view text) {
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
    const Result<TomlValue> root = parseToml(text);
    return root ? typedFrom(*root, 2) : withRemedy(root.error(), "a line looks like {}", example);
}

std::string plainName(std::string_view typed, char joint) {
    const std::vector<std::string_view> words = splitText(typed, " _-\t");
    return asciiLower(joinText({words.begin(), words.end()}, std::string(1, joint)));
}

Result<const Parameter*> parameterFor(const std::string& key, const TypedEntry& entry,
                                      const std::vector<Parameter>& parameters) {
    if (const auto found = findInEitherSpelling(parameters, key, &Parameter::name);
        found != parameters.end()) {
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
                 : Failure(asFileError(fail("line {}: <{}> cannot be \"{}\"; it takes {}", entry.line,
                                            parameter.name, shortened(entry.text, 200), parameter.accepted())
                                           .value()));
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
                                bare ? parameter.format(value) : tomlString(parameter.format(value)));
        }
    }
    return text;
}

} // namespace tuff
