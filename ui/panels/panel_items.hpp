#pragma once

#include "ui/editor/mode_panel.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/render/gl.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// Draws the items of a mode's panel into the current ImGui window.
class PanelItems {
public:
    /// A card has no width of its own, so its items bring theirs.
    enum class Place { Panel, Card };

    void draw(Widgets& widgets, const panel::Items& items, Place place = Place::Panel);
    static void drawButton(Widgets& widgets, const panel::Button& button, ButtonStyle style);
    static void drawButtons(Widgets& widgets, const std::vector<panel::Button>& buttons, float height);
    static Rgb colourOf(panel::Tone tone);

    /// Call it once a frame, after all items. Returns whether a drag or the typing in a field has just ended.
    bool takeFinishedEdit();

private:
    struct Texture {
        std::optional<Shared<Image>> uploaded;
        GlTexture name;
    };

    void drawField(Widgets& widgets, const panel::Field& field);
    void drawPicture(Widgets& widgets, const panel::Picture& picture);

    /// By the pictures' names.
    std::map<std::string, Texture> textures_;
    /// The parameter whose edit is not over, if any, and whether its field was active in this frame.
    std::string editing_;
    bool stillActive_ = false;
};

} // namespace tuff
