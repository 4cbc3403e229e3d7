#include "ui/viewport/wording.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

namespace tuff {

std::string labelOf(std::string name) {
    if (name == "lods" || name == "threejs") {
        return name == "lods" ? "LODs" : "three.js";
    }
    std::ranges::replace(name, '_', ' ');
    std::ranges::replace(name, '-', ' ');
    return capitalised(std::move(name));
}

std::string withLabelsForFlags(std::string_view message) {
    if (message.find("tuff-cli") != std::string_view::npos) {
        return std::string(message);
    }
    std::string text;
    bool quoted = false;
    while (!message.empty()) {
        const bool startsWord = text.empty() || text.ends_with(' ') || text.ends_with('(');
        const std::string_view word =
            message.substr(0, message.find_first_not_of("-abcdefghijklmnopqrstuvwxyz"));
        const bool flag = !quoted && startsWord && word.size() > 2 && word.starts_with("--");
        quoted = quoted != message.starts_with('"');
        text += flag ? labelOf(std::string(word.substr(2))) : std::string(1, message.front());
        message.remove_prefix(flag ? word.size() : 1);
    }
    return text;
}

} // namespace tuff
