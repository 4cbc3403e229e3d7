#pragma once

#include "ui/workspace/command.hpp"

#include <map>

namespace tuff {

/// Which keys run which command: the user's choices, over a preset, over the commands' own.
/// A key that a higher level uses is taken away from the lower ones.
struct Keymap {
    using Bindings = std::map<std::string, std::vector<std::string>, std::less<>>;

    static constexpr std::array<std::string_view, 3> presets{"Tuff", "MagicaVoxel", "Blender"};

    std::string preset{presets[0]};
    Bindings chosen;

    /// Menus show the first of them.
    std::vector<std::string> keysOf(const Command& command) const;
    /// Gives a command this key alone, or none if it is empty. Any other command loses it.
    void bind(const std::string& command, const std::string& key);
    bool middleButtonOrbits() const { return preset == "Blender"; }

    bool operator==(const Keymap&) const = default;
};

} // namespace tuff
