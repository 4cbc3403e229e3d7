std = "lua54"
max_line_length = 120
read_globals = { "tuff", "document", "world", "Vec" }
-- It exists to change the standard library.
files["resources/lua/prelude.lua"] = { ignore = { "121", "122" } }
