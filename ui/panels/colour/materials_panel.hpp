#pragma once

#include "ui/panels/panel_items.hpp"

namespace tuff {

/// Edits the surface of the palette entry in hand, and lists the entries that have one.
class MaterialsPanel {
public:
    void draw(Widgets& widgets);

private:
    /// A value that is being dragged or typed, which becomes one undo step when that ends.
    struct Edit {
        int document = 0;
        std::string parameter;
        OperationCall call;
    };

    void drawBall(Widgets& widgets, const Palette& palette);
    void drawFields(Widgets& widgets, const PaletteEntry& entry);
    void change(Widgets& widgets, const std::string& parameter, const Value& value, panel::Edit state);
    void commit(Widgets& widgets);

    PanelItems fields_;
    std::optional<Edit> edit_;
    GlTexture ball_;
    /// The colour, surface and size in pixels that `ball_` shows.
    std::tuple<Rgb, Surface, int> ballShows_;
};

} // namespace tuff
