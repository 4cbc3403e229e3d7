#pragma once

#include <string>
#include <string_view>

namespace tuff {

/// ImGui's characters have 16 bits, so its text fields would destroy emoji. While ImGui has a text, another
/// character stands in for each of those.
class StandIns {
public:
    /// Safe on any bytes. One character always becomes one.
    std::string encode(std::string_view text);
    std::string decode(std::string_view text) const;

private:
    /// In the order of their stand-ins.
    std::u32string originals_;
};

} // namespace tuff
