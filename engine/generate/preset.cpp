#include "tuff/generate/preset.hpp"

#include "tuff/core/text.hpp"
#include "tuff/core/toml.hpp"
#include "tuff/generate/options.hpp"

namespace tuff {
namespace {

constexpr int schema = 1;

std::string plainName(std::string_view typed, char joint) {
    const std::vector<std::string_view> words = splitText(typed, " _-\t");
    return asciiLower(joinText({words.begin(), words.end()}, std::string(1, joint)));
}

/// As it would be typed on a command line.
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

struct Entry {
    toml::source_index line = 0;
    std::string text;
};

Result<std::map<std::string, Entry>> entriesIn(std::string_view text) {
    toml::table table;
    try {
        table = toml::parse(decodeTextFile(text));
    } catch (const toml::parse_error& error) {
        return fail("line {}: {}; a line looks like size = 128 or seal = \"floor,roof\"",
                    error.source().begin.line, cleanText(error.description()));
    }
    std::map<std::string, Entry> entries;
    for (const auto& [key, node] : table) {
        const std::string name = plainName(cleanText(key.str()), '_');
        if (!entries.emplace(name, Entry{key.source().begin.line, textOf(node)}).second) {
            return fail("line {}: {} is given twice", std::max(key.source().begin.line, entries[name].line),
                        name);
        }
    }
    return entries;
}

Result<Value> valueOf(const std::string& key, const Entry& entry, const std::vector<Parameter>& parameters) {
    const auto parameter = std::ranges::find(parameters, key, &Parameter::name);
    if (parameter == parameters.end()) {
        const auto distance = [&](const Parameter& known) { return editDistance(key, known.name); };
        return fail("line {}: there is no option {}; the nearest is {}", entry.line, key,
                    std::ranges::min_element(parameters, {}, distance)->name);
    }
    std::string_view text = entry.text;
    if (!parameter->unit.empty() && text.ends_with(parameter->unit)) {
        text.remove_suffix(parameter->unit.size());
        text.remove_suffix(text.ends_with(' ') ? 1 : 0);
    }
    Result<Value> value = parseValue(*parameter, text);
    return value ? value
                 : fail("line {}: {} cannot be \"{}\"; it takes {}", entry.line, key, entry.text,
                        parameter->accepted());
}

} // namespace

std::string titleOf(const GeneratorPreset& preset) {
    std::vector<std::string> words;
    for (const std::string_view word : splitText(preset.name, " _-")) {
        words.push_back(capitalised(std::string(word)));
    }
    return joinText(words, " ");
}

const std::vector<GeneratorPreset>& builtinPresets() {
    static const std::vector<GeneratorPreset> all = [] {
        std::vector<GeneratorPreset> presets;
        for (const Generator& generator : builtinGenerators()) {
            presets.push_back({generator.name, generator.help, &generator});
        }
        // clang-format off
        for (const auto& [name, text] : {std::pair<const char*, const char*>{"limestone",
#include "presets/limestone.toml.inc"
            }, {"lava-tubes",
#include "presets/lava-tubes.toml.inc"
            }, {"ice",
#include "presets/ice.toml.inc"
            }, {"slot-canyon",
#include "presets/slot-canyon.toml.inc"
            }, {"glow-grotto",
#include "presets/glow-grotto.toml.inc"
            }}) {
            // clang-format on
            presets.push_back(parsePreset(name, text).value());
        }
        return presets;
    }();
    return all;
}

const GeneratorPreset* findPreset(const std::vector<GeneratorPreset>& presets, std::string_view name) {
    const auto found = std::ranges::find(presets, plainName(name, '-'), [](const GeneratorPreset& preset) {
        return plainName(preset.name, '-');
    });
    return found == presets.end() ? nullptr : &*found;
}

Result<GeneratorPreset> parsePreset(std::string name, std::string_view text,
                                    const GeneratorRegistry& generators) {
    TUFF_TRY(entries, entriesIn(text));
    const auto take = [&](const char* key) {
        const auto entry = entries.extract(key);
        return entry ? entry.mapped() : Entry();
    };
    if (const Entry given = take("schema"); given.line != 0 && given.text != std::to_string(schema)) {
        return fail("line {}: this Tuff reads schema {}, not {}; a later version may", given.line, schema,
                    given.text);
    }
    const Entry generator = take("generator");
    GeneratorPreset preset{std::move(name), take("summary").text,
                           generators.find(plainName(generator.text, '-'))};
    if (!preset.generator) {
        std::vector<std::string> names;
        std::ranges::transform(generators, std::back_inserter(names), &Generator::name);
        return fail("{}; it takes {}",
                    generator.line == 0
                        ? "there is no line that names the generator"
                        : fmt::format("line {}: generator cannot be \"{}\"", generator.line, generator.text),
                    joinText(names, ", "));
    }
    const std::vector<Parameter> parameters = allParameters(*preset.generator);
    for (const auto& [key, entry] : entries) {
        TUFF_TRY(value, valueOf(key, entry, parameters));
        if (withoutPlace({{key, value}}).empty()) {
            return fail("line {}: {} belongs to one use of a preset, not in it", entry.line, key);
        }
        preset.options[key] = value;
    }
    return preset;
}

std::string formatPreset(const GeneratorPreset& preset) {
    std::string text = fmt::format("schema = {}\ngenerator = \"{}\"\n\n", schema, preset.generator->name);
    const Values options = withoutPlace(preset.options);
    for (const Parameter& parameter : allParameters(*preset.generator)) {
        if (const auto found = options.find(parameter.name); found != options.end()) {
            // TOML's integers are signed.
            const auto* whole = std::get_if<std::int64_t>(&found->second);
            const bool quoted = std::holds_alternative<std::string>(found->second) || (whole && *whole < 0);
            text += fmt::format("{0} = {2}{1}{2}\n", parameter.name, parameter.format(found->second),
                                quoted ? "\"" : "");
        }
    }
    return text;
}

} // namespace tuff
