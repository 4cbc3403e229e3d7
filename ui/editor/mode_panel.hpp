#pragma once

#include "engine/core/shared.hpp"
#include "engine/image/image.hpp"
#include "engine/parameters/parameter.hpp"
#include "ui/tools/icon.hpp"
#include "ui/viewport/screen_shapes.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// A mode describes its panel as data, anew for each frame, and ui/panels draws that. Callbacks may refer to
// the mode: none is called once it has ended.

namespace tuff {

namespace panel {

enum class Tone { Muted, Plain, Accent, Stale, Problem };

/// With no `press` it runs the command of that name, and shows that command's state.
struct Button {
    std::string name;
    std::string label;
    std::function<void()> press;
    std::string help;
    Icon icon = Icon::None;
    bool selected = false;
    /// Empty if it can be pressed.
    std::string disabledReason;
};

struct Heading {
    std::string text;
};

/// A paragraph, perhaps with a button at its right.
struct Text {
    std::string text;
    Tone tone = Tone::Muted;
    std::optional<Button> button;
};

/// A caption and a value, side by side.
struct Figure {
    std::string caption;
    std::string value;
    Tone tone = Tone::Plain;
};

struct ButtonRow {
    std::vector<Button> buttons;
};

/// Whether more changes to a field will follow. If so, ModePanel::finishEdit is called after the last.
enum class Edit { Finished, Dragging, Typing };

/// The control for one parameter, below the heading of its group if it has one.
struct Field {
    Parameter parameter;
    /// Nothing shows the default.
    std::optional<Value> value;
    /// Called during the frame, so it must neither end the mode nor open a dialog.
    std::function<void(const std::optional<Value>&, Edit)> change;
};

struct Row {
    std::string name;
    std::string text;
    std::function<void()> choose;
    bool selected = false;
    Tone tone = Tone::Plain;
    bool indented = false;
    /// A dot before the text marks the row.
    bool dotted = false;
    /// At the right end, if there is no button.
    std::string detail;
    std::string help;
    std::optional<Button> button;
    /// A square of this colour comes before the text.
    std::optional<Rgb> swatch;
};

/// Only the rows that are in sight are asked for.
struct List {
    std::string name;
    int count = 0;
    std::function<Row(int)> row;
    /// Beyond this many rows it scrolls. With 0 it fills the rest of the panel.
    int mostRows = 0;
};

/// Places in a picture run from (0, 0) at its top left to (1, 1).
struct Picture {
    /// A part that has a tooltip and can be clicked.
    struct Area {
        Real2 from;
        Real2 to;
        std::string title;
        std::string help;
        std::function<void()> choose;
        bool selected = false;
    };

    /// A few letters in the top left corner of a part. They are left out if they do not fit it.
    struct Label {
        Real2 from;
        Real2 to;
        std::string text;
    };

    std::string name;
    Shared<Image> image;
    /// It is enlarged by a whole factor over a chequerboard. Any other picture fills the panel.
    bool pixelArt = false;
    bool faded = false;
    ScreenShapes shapes;
    std::vector<Area> areas;
    std::vector<Label> labels;
    /// The space that pixel art gets. A side of 0 fills the panel.
    Real2 room{0, 112};
    /// Called during the frame while the left button is held, and once more when it is let go.
    std::function<void(Real2 from, Real2 to, bool finished)> drag;
    std::string help;
};

using Item = std::variant<Heading, Text, Figure, ButtonRow, Field, List, Picture>;
using Items = std::vector<Item>;

/// Adds a field for each parameter. `change` also gets the parameter's name.
void addFields(Items& items, std::vector<Parameter> parameters, const Values& values,
               const std::function<void(const std::string&, const std::optional<Value>&, Edit)>& change);
/// Puts an item right below a parameter's field. It is left out if there is no such field.
void insertBelow(Items& items, std::string_view parameter, Item item);

} // namespace panel

struct TimelinePanel;

struct ModePanel {
    std::string title;
    /// Icons at the right of the title.
    std::vector<panel::Button> titleButtons;
    /// Commands for a menu button in the title, as `commandsIn` reads them.
    std::string menu;

    /// These stay in place above the body.
    panel::Items header;
    /// These scroll.
    panel::Items body;
    /// What is typed in a field stays with the body of this number.
    int bodyId = 0;
    /// Shown above the footer.
    panel::Text status;
    /// Always at the foot of the window.
    std::vector<panel::Button> footer;
    /// The current tool's options stay on show, and the panel goes into the other column.
    bool besideToolOptions = false;

    /// These float over the views.
    panel::Items card;
    /// If there are any, they get a panel at the top of the other column.
    panel::Items side;
    /// If there is one, it lies below the views.
    std::shared_ptr<const TimelinePanel> timeline;

    std::function<void()> finishEdit;
    /// The mode is showing something in motion, and needs another frame at once.
    bool animated = false;
};

} // namespace tuff
