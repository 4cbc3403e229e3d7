#include "engine/generate/preset.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/options.hpp"
#include "engine/generate/settings_text.hpp"

namespace tuff {
namespace {

constexpr int presetSchema = 1;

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
    TUFF_TRY(table, parseTyped(text, "size = 128 or seal = \"floor,roof\""));
    TUFF_CHECK(table.takeSchema(presetSchema));
    const TypedEntry generator = table.take("generator");
    GeneratorPreset preset{std::move(name), table.take("summary").text,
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
    for (const auto& [key, entry] : table.entries) {
        TUFF_TRY(parameter, parameterFor(key, entry, parameters));
        TUFF_TRY(value, valueOf(*parameter, entry));
        if (withoutPlace({{key, value}}).empty()) {
            return fail("line {}: {} belongs to one use of a preset, not in it", entry.line, key);
        }
        preset.options[parameter->name] = value;
    }
    return preset;
}

std::string formatPreset(const GeneratorPreset& preset) {
    return fmt::format("schema = {}\ngenerator = \"{}\"\n\n", presetSchema, preset.generator->name) +
           formatEntries(allParameters(*preset.generator), withoutPlace(preset.options));
}

} // namespace tuff
