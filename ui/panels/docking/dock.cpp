#include "ui/panels/docking/dock.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

std::optional<double> parseDockLength(std::string_view text) {
    const std::optional<double> length = parseNumber<double>(text);
    return length && *length > 0 && *length < 1e5 ? length : std::nullopt;
}

/// Leaves out panels that `standard` lacks, and those that `dock` already has.
void readDockGroup(std::string_view text, const Dock& standard, Dock& dock, int column) {
    const std::vector<std::string_view> fields = splitText(text, ":");
    if (fields.empty()) {
        return;
    }
    DockGroup group{.height = fields.size() > 1 ? parseDockLength(fields[1]).value_or(0) : 0,
                    .folded = fields.size() > 2 && fields[2] == "folded"};
    for (const std::string_view word : splitText(fields[0], "+")) {
        const std::string_view marks = word.substr(0, word.find_first_not_of("*-"));
        const std::string name(word.substr(marks.size()));
        if (!standard.placeOf(name) || dock.placeOf(name) || std::ranges::count(group.panels, name) > 0) {
            continue;
        }
        group.panels.push_back(name);
        if (group.front.empty() || marks.find('*') != std::string_view::npos) {
            group.front = name;
        }
        if (marks.find('-') != std::string_view::npos) {
            dock.hidden.insert(name);
        }
    }
    if (!group.panels.empty()) {
        dock.columns[column].groups.push_back(std::move(group));
    }
}

/// `next` is the place for a group that `dock` wholly lacks. Returns that for the group after this one.
std::size_t adoptDockGroup(Dock& dock, const DockGroup& group, int column, std::size_t next) {
    std::optional<DockPlace> found;
    for (const std::string& panel : group.panels) {
        found = found ? found : dock.placeOf(panel);
    }
    if (!found) {
        std::vector<DockGroup>& groups = dock.columns[column].groups;
        groups.insert(groups.begin() + static_cast<std::ptrdiff_t>(next), group);
        return next + 1;
    }
    for (const std::string& panel : group.panels) {
        if (!dock.placeOf(panel)) {
            dock.columns[found->column].groups[found->group].panels.push_back(panel);
        }
    }
    return found->column == column ? found->group + 1 : next;
}

} // namespace

std::optional<DockPlace> Dock::placeOf(std::string_view panel) const {
    for (int column = 0; column < std::ssize(columns); ++column) {
        for (std::size_t group = 0; group < columns[column].groups.size(); ++group) {
            if (std::ranges::count(columns[column].groups[group].panels, panel) > 0) {
                return DockPlace{column, group, true};
            }
        }
    }
    return std::nullopt;
}

DockGroup* Dock::groupOf(std::string_view panel) {
    const std::optional<DockPlace> place = placeOf(panel);
    return place ? &columns[place->column].groups[place->group] : nullptr;
}

std::vector<std::string> Dock::tabsOf(const DockGroup& group) const {
    std::vector<std::string> tabs = group.panels;
    std::erase_if(tabs, [this](const std::string& panel) { return hidden.contains(panel); });
    return tabs;
}

std::string Dock::frontOf(const DockGroup& group) const {
    if (!hidden.contains(group.front)) {
        return group.front;
    }
    const std::vector<std::string> tabs = tabsOf(group);
    return tabs.empty() ? "" : tabs.front();
}

void Dock::move(const std::string& panel, DockPlace to) {
    DockGroup alone{{panel}, panel};
    // The caller's name may be one of those that are erased below.
    const std::string name = alone.front;
    if (DockGroup* from = groupOf(name)) {
        std::erase(from->panels, name);
        if (from->panels.empty()) {
            alone.height = from->height;
        } else if (from->front == name) {
            from->front = from->panels.front();
        }
    }
    std::vector<DockGroup>& groups = columns[to.column].groups;
    if (to.asTab && to.group < groups.size()) {
        groups[to.group].panels.push_back(name);
    } else {
        groups.insert(groups.begin() + static_cast<std::ptrdiff_t>(std::min(to.group, groups.size())), alone);
    }
    for (DockColumn& column : columns) {
        std::erase_if(column.groups, [](const DockGroup& group) { return group.panels.empty(); });
    }
    reveal(name);
}

void Dock::reveal(const std::string& panel) {
    if (DockGroup* group = groupOf(panel)) {
        group->front = panel;
        group->folded = false;
        hidden.erase(panel);
    }
}

std::string Dock::toText() const {
    std::vector<std::string> words;
    for (const DockColumn& column : columns) {
        words.push_back(fmt::format("{}{}", words.empty() ? "" : "| ", std::lround(column.width)));
        for (const DockGroup& group : column.groups) {
            std::vector<std::string> names;
            names.reserve(group.panels.size());
            for (const std::string& panel : group.panels) {
                names.push_back(fmt::format("{}{}{}", panel == group.front ? "*" : "",
                                            hidden.contains(panel) ? "-" : "", panel));
            }
            words.push_back(fmt::format("{}:{}{}", joinText(names, "+"), std::lround(group.height),
                                        group.folded ? ":folded" : ""));
        }
    }
    return joinText(words, " ");
}

Dock Dock::fromText(std::string_view text, const Dock& standard) {
    Dock dock;
    std::vector<std::string_view> halves = splitText(text, "|");
    halves.resize(dock.columns.size());
    for (int column = 0; column < std::ssize(dock.columns); ++column) {
        const std::vector<std::string_view> words = splitText(halves[column], " ");
        dock.columns[column].width =
            parseDockLength(words.empty() ? "" : words.front()).value_or(standard.columns[column].width);
        for (const std::string_view word : words) {
            readDockGroup(word, standard, dock, column);
        }
    }
    for (int column = 0; column < std::ssize(dock.columns); ++column) {
        std::size_t next = 0;
        for (const DockGroup& group : standard.columns[column].groups) {
            next = adoptDockGroup(dock, group, column, next);
        }
    }
    return dock;
}

} // namespace tuff
