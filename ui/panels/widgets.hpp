#pragma once

#include "ui/panels/gui.hpp"
#include "ui/panels/text/fonts.hpp"
#include "ui/panels/theme.hpp"

namespace tuff {

class RasterCache;
class StandIns;

inline constexpr float rowHeight = 26;

inline ImU32 ink(Rgb colour, float opacity = 1) {
    return IM_COL32(colour.r, colour.g, colour.b, static_cast<int>(opacity * 255));
}
inline ImU32 inkOf(Overlay::Colour colour) {
    return ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, colour.a});
}

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 toImGui(Real2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

void applyTheme(ImGuiStyle& style);

/// Each point is scaled by `scale`, and then counts from `corner`.
void drawShapes(ImDrawList& list, const ScreenShapes& shapes, Real2 corner, Real2 scale = Real2(1));

/// How a button looks.
struct ButtonStyle {
    Icon icon = Icon::None;
    std::string_view label;
    ImVec2 size{rowHeight, rowHeight};
    bool selected = false;
    /// The button has no background until it is hovered.
    bool flat = false;
    /// Why it cannot be pressed, which its tooltip then says. Empty if it can.
    std::string_view disabledReason;
    Rgb colour = theme::text;
};

/// What a docked panel last gave to Widgets::heading, which its dock draws for it.
struct PanelHeading {
    std::string text;
    std::vector<std::pair<std::string, Icon>> commands;
    /// The name of a button that was pressed and is no command, until the panel opens that popup.
    std::string popupToOpen;
};

/// What panels draw with, for one frame. Text that comes from users is never read as a format or as an ImGui
/// id.
class Widgets {
public:
    Widgets(Editor& owner, Fonts& fonts, RasterCache& pictures, StandIns& standIns, GuiFrame& frame)
        : editor(owner), fonts_(fonts), pictures_(pictures), standIns_(standIns), frame_(frame) {}

    /// Names the last item, so that it can be found on the screen while its middle is in sight.
    void mark(const std::string& name);
    void mark(const std::string& name, const ScreenRect& place) { frame_.controls[name] = place; }
    /// Does something once the frame is drawn, when the document may change and dialogs may open.
    void later(std::function<void()> action) { frame_.actions.push_back(std::move(action)); }
    /// The same, unless the mode has ended by then. `action` may be null.
    void laterInMode(const std::function<void()>& action);

    /// Loads the glyphs of text that is drawn without these functions.
    void requireGlyphs(std::string_view text) { fonts_.require(text); }
    void drawIcon(Icon icon, ImVec2 centre, Rgb colour);
    /// Draws one line, elided to `width`. `left` is the middle of its left edge.
    void drawText(std::string_view text, ImVec2 left, float width, Rgb colour);
    void paragraph(std::string_view text, Rgb colour = theme::mutedText, float width = 0);
    /// Gives the last item a tooltip.
    void tooltip(std::string_view title, std::string_view shortcut = {}, std::string_view help = {});

    bool button(const std::string& name, const ButtonStyle& style);
    /// A button that runs a command, shows its state, and names it and its shortcut in a tooltip.
    void commandButton(const std::string& command, ButtonStyle style, std::string_view help = {});
    /// A panel's title, with commands at its right end. A name that is no command opens that popup.
    /// A docked panel's first one goes into its title bar.
    void heading(std::string_view text, std::initializer_list<std::pair<const char*, Icon>> commands = {});
    /// Has the next heading stored there and not drawn. It may be null.
    void dockHeading(PanelHeading* heading) { dockedHeading_ = heading; }
    ImFont* headingFont() const { return fonts_.heading(); }
    /// A title that leaves room for so many buttons of the style below.
    void title(std::string_view text, std::size_t buttons);
    static ButtonStyle titleButton(Icon icon);
    /// Starts a row with a label, and sizes the next item to fill the rest.
    void label(std::string_view text, std::string_view help = {});
    bool textField(const std::string& name, std::string& text, ImGuiInputTextFlags flags = 0);
    /// The popup of that name, if it is open, with `items` as `commandsIn` reads them.
    void commandMenu(const char* name, std::string_view items);

    /// The width that `drawText` needs, in any script.
    float widthOf(std::string_view text) const;
    /// For ImGui to draw: the text, cut short with an ellipsis if it is wider than `width`.
    static std::string elided(std::string_view text, float width);
    /// The height of a paragraph of that width.
    float heightOf(std::string_view text, float width);
    /// The width of each of `count` items that share the rest of the row.
    static float share(int count);

    Editor& editor;
    /// Gives the keyboard to the next text field that is drawn.
    bool focusNextField = false;

private:
    Fonts& fonts_;
    RasterCache& pictures_;
    StandIns& standIns_;
    GuiFrame& frame_;
    PanelHeading* dockedHeading_ = nullptr;
    /// Why the last item is disabled, if the pointer is on it.
    std::string disabledReason_;
};

/// A saturation and value square with a hue bar, and a field for the hex code. Returns whether it changed.
/// With a `second` colour it is for the colours in hand, and `caption` is written on the first. A click on
/// that opens the square, so `height` may then be 0.
bool colourPicker(Widgets& widgets, const std::string& name, Rgb& colour, float height,
                  std::optional<Rgb> second = {}, std::string_view caption = {});

/// A swatch that fills the rest of the row, and opens a picker. Returns whether it changed.
bool colourSwatch(Widgets& widgets, const std::string& name, Rgb& colour);
/// A row of swatches that can be changed, added and removed. Returns whether they changed.
bool colourList(Widgets& widgets, const std::string& name, std::vector<Rgb>& colours);

/// Underlines the last item in the colour of an axis.
void markAxis(int axis);

/// A row for each parameter. Returns whether a value changed.
bool drawParameters(Widgets& widgets, std::span<const Parameter> parameters, Values& values);

} // namespace tuff
