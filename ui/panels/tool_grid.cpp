#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float toolCaptionHeight = 18;
constexpr float toolButtonHeight = 26;
constexpr float toolGroupGap = 8;
/// The widest group has this many buttons, and so have two that share a row.
constexpr float toolColumns = 9;

struct ToolButton {
    const Tool* tool;
    std::string command;
    /// It shows the tool's title, and is as wide as several others.
    bool titled = false;

    float cells() const { return titled ? 3.5F : 1; }
};

struct ToolGroup {
    const char* caption;
    std::vector<ToolButton> buttons;
};

std::vector<ToolGroup> groupedTools(const ToolSettings& tools) {
    // In the order of Tool::Family.
    std::vector<ToolGroup> groups{{"Arrange"}, {"Build"}, {"Paint"}, {"Sculpt"}, {"Select"}};
    std::vector<ToolButton> moving;
    for (const Tool& tool : builtinTools()) {
        (tool.gesture == startMove ? moving : groups[static_cast<int>(tool.family)].buttons)
            .push_back({&tool, "tool." + tool.name});
    }
    // Move works on the selection, but is looked for beside the first tool that arranges. Those two stand
    // out.
    std::vector<ToolButton>& arranging = groups.front().buttons;
    arranging.insert(arranging.begin() + (arranging.empty() ? 0 : 1), moving.begin(), moving.end());
    for (std::size_t i = 0; i < std::min<std::size_t>(2, arranging.size()); ++i) {
        arranging[i].titled = true;
    }
    groups.push_back({"Plugins"});
    for (const Tool& tool : tools.added) {
        groups.back().buttons.push_back({&tool, "plugin-tool." + tool.name});
    }
    std::erase_if(groups, [](const ToolGroup& group) { return group.buttons.empty(); });
    return groups;
}

/// Two Latin letters, or one of a wider script.
std::string_view monogramOf(std::string_view title) {
    const std::string_view two = shortened(title, 2);
    return two.empty() ? shortened(title, 4) : two;
}

void drawToolButton(Widgets& widgets, const ToolButton& button, float width) {
    const Tool& tool = *button.tool;
    ButtonStyle style{.icon = tool.icon, .size = {width, toolButtonHeight}, .flat = !button.titled};
    if (button.titled) {
        style.label = tool.title;
        style.size.x -= 3;
    } else if (button.command.starts_with("plugin")) {
        // Those of plugins have no icons of their own.
        style.icon = Icon::None;
        style.label = monogramOf(tool.title);
    }
    widgets.commandButton(button.command, style, tool.help);
}

} // namespace

void drawToolGrid(Widgets& widgets) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float room = ImGui::GetContentRegionAvail().x;
    const float cell = std::clamp(std::floor((room - toolGroupGap) / toolColumns), 20.0F, 30.0F);
    // The left of the next group, and the top of the captions in its row.
    ImVec2 next(0, 0);
    float bottom = 0;
    for (const ToolGroup& group : groupedTools(widgets.editor.tools)) {
        float width = 0;
        for (const ToolButton& button : group.buttons) {
            width += std::floor(button.cells() * cell);
        }
        width = std::max(width, widgets.widthOf(group.caption) + 3);
        if (next.x > 0 && next.x + width > room) {
            next = {0, bottom};
        }
        widgets.drawText(group.caption, corner + next + ImVec2(3, toolCaptionHeight / 2), room,
                         theme::mutedText);
        ImVec2 place = next + ImVec2(0, toolCaptionHeight);
        for (const ToolButton& button : group.buttons) {
            const float own = std::floor(button.cells() * cell);
            if (place.x + own > room) {
                place = {0, place.y + toolButtonHeight};
            }
            ImGui::SetCursorScreenPos(corner + place);
            drawToolButton(widgets, button, own);
            place.x += own;
        }
        bottom = std::max(bottom, place.y + toolButtonHeight);
        next.x += std::ceil(width) + toolGroupGap;
    }
}

} // namespace tuff
