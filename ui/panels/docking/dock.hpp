#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// Panels that share one place, as tabs. It is never empty.
struct DockGroup {
    std::vector<std::string> panels;
    /// The panel that was last brought to the front.
    std::string front;
    /// In logical pixels, with its title. It is 0 until a divider is dragged, and the panels then choose it.
    double height = 0;
    bool folded = false;

    bool operator==(const DockGroup&) const = default;
};

struct DockColumn {
    double width = 0;
    /// From the top.
    std::vector<DockGroup> groups;

    bool operator==(const DockColumn&) const = default;
};

/// Where a panel is, or where it is to go.
struct DockPlace {
    /// 0 is left and 1 is right.
    int column = 0;
    std::size_t group = 0;
    /// It joins that group. Otherwise it goes above it, or last if there is no such group.
    bool asTab = false;
};

/// How the user has arranged the panels in the columns beside the views. It knows panels only by name.
struct Dock {
    std::array<DockColumn, 2> columns;
    /// These keep their places, and come back there.
    std::set<std::string, std::less<>> hidden;

    std::optional<DockPlace> placeOf(std::string_view panel) const;
    /// Null if there is no such panel.
    DockGroup* groupOf(std::string_view panel);
    std::vector<std::string> tabsOf(const DockGroup& group) const;
    /// Empty if all its panels are hidden.
    std::string frontOf(const DockGroup& group) const;

    /// Groups count as they are before the move. A panel that is in no group is added.
    void move(const std::string& panel, DockPlace to);
    /// Shows a panel, unfolded and in front of its tabs.
    void reveal(const std::string& panel);

    /// One line, such as "264 *tools:0 *colour+-library:360:folded | 284 *layers:0". A star marks the front
    /// tab, and a dash a hidden panel.
    std::string toText() const;
    /// Safe on any text. The result has exactly the panels of `standard`: those that the text lacks go where
    /// their neighbours there are.
    static Dock fromText(std::string_view text, const Dock& standard);

    bool operator==(const Dock&) const = default;
};

} // namespace tuff
