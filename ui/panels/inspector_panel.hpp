#pragma once

#include "ui/panels/widgets.hpp"

#include <string>

namespace tuff {

/// Shows and takes the numbers of the chosen layers.
class InspectorPanel {
public:
    void draw(Widgets& widgets);

private:
    void drawField(Widgets& widgets, ObjectProperty property, int axis);

    /// The text of the field that is being edited, and the layers that it was begun for.
    std::string typed_;
    ChosenObjects edited_;
};

} // namespace tuff
