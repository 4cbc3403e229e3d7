#pragma once

#include "engine/parameters/parameter.hpp"

// TOML as people type it, for presets and worlds.
namespace tuff {

struct TypedEntry {
    /// The entry's line, from 1. It is 0 if there is no such entry.
    int line = 0;
    /// The value, as it would be typed on a command line.
    std::string text;
};

/// Keys are in lower case, with underscores for spaces and dashes.
struct TypedTable {
    int line = 0;
    /// The entries by key. Each key of `tables` has one too.
    std::map<std::string, TypedEntry> entries;
    /// The inner tables by key, in the order of the text.
    std::map<std::string, std::vector<TypedTable>> tables;

    /// Removes an entry.
    TypedEntry take(const std::string& key);
    /// Removes the entry "schema", which must be that number if it is there.
    Status takeSchema(int schema);
};

/// Safe on untrusted text. `example` shows a good line in the error for a bad one.
Result<TypedTable> parseTyped(std::string_view text, std::string_view example);

/// Normalises a typed name to lower case, with `joint` between its words.
std::string plainName(std::string_view typed, char joint);

/// The error names the line and the nearest parameter.
Result<const Parameter*> parameterFor(const std::string& key, const TypedEntry& entry,
                                      const std::vector<Parameter>& parameters);
/// The parameter's unit may follow a number. The error names the line and what is allowed.
Result<Value> valueOf(const Parameter& parameter, const TypedEntry& entry);

/// A line for each value, in the order of the parameters.
std::string formatEntries(const std::vector<Parameter>& parameters, const Values& values);

} // namespace tuff
