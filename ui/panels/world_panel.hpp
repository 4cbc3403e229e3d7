#pragma once

#include "ui/panels/widgets.hpp"
#include "ui/render/gl.hpp"

// Each draws into the current ImGui window.
namespace tuff {

/// The strata of the recipe, and the settings of the one that is chosen.
void drawWorldPanel(Widgets& widgets);

/// The recipe's cross-section, in which a click chooses a stratum.
class SectionPanel {
public:
    void draw(Widgets& widgets);

private:
    std::optional<Shared<Image>> uploaded_;
    GlTexture texture_;
};

} // namespace tuff
