#pragma once

#include "engine/core/error.hpp"

#include <string_view>

namespace tuff {

/// A value of a TOML document. It is plain data, so that only one file compiles the parser.
struct TomlValue {
    enum class Kind { Table, Array, String, Number, Boolean, Date };

    Kind kind = Kind::Table;
    /// Where the value starts, from 1.
    int line = 0;
    /// The key and its line, if this is an entry of a table.
    std::string key;
    int keyLine = 0;
    /// A string's content, or a number or a Boolean as TOML spells it in decimal.
    std::string text;
    /// An array's items, or a table's entries sorted by key.
    std::vector<TomlValue> children;
};

/// Parses untrusted text into its root table. The error's cause starts with the line's number.
/// Tables and arrays more than 32 levels deep come back empty.
Result<TomlValue> parseToml(std::string_view text);

} // namespace tuff
