#pragma once

#include "ui/panels/widgets.hpp"
#include "ui/render/gl.hpp"

namespace tuff {

/// Draws the open form into the current ImGui window.
class FormPanel {
public:
    void draw(Widgets& widgets, Form& form);

private:
    void drawPicture(const Shared<Image>& picture);

    std::optional<Shared<Image>> uploaded_;
    GlTexture texture_;
    /// Of the rows, as last drawn.
    float height_ = 0;
};

} // namespace tuff
