#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The system's fonts that have outlines. This is a library of its own, so that only its users load the
// system's.
namespace tuff {

struct FontFile {
    /// UTF-8.
    std::string path;
    /// Of the face within the file, as FreeType counts.
    int index = 0;

    std::strong_ordering operator<=>(const FontFile&) const = default;
};

struct FontStyle {
    /// Empty for the system's usual one without serifs.
    std::string family;
    /// As in CSS: 400 is regular, and 700 bold.
    int weight = 400;
    bool italic = false;
};

/// Finds the fonts that are nearest to one style.
class FontSearch {
public:
    /// The shared list of fonts is also Qt's, so it is loaded already, but it is never released.
    enum class List { Shared, Isolated };

    FontSearch(FontStyle style, List list);

    /// All families, in any order and with repeats.
    std::vector<std::string> families() const;
    /// The nearest font of the style's family, if that is installed.
    std::optional<FontFile> inFamily() const;
    /// The first font that has a character and is `usable`, starting with the style's family.
    std::optional<FontFile> withCharacter(char32_t character,
                                          const std::function<bool(const FontFile&)>& usable) const;

private:
    struct System;

    FontStyle style_;
    std::shared_ptr<System> system_;
};

} // namespace tuff
