#pragma once

#include "ui/tools/icon.hpp"

#include <imgui.h>

#include <set>
#include <string>
#include <vector>

namespace tuff {

/// Inter and the icon font at the screen's resolution. Other scripts are added when a text needs them,
/// from whichever system font has them.
class Fonts {
public:
    /// Makes sure that the characters of a text can be drawn, from the next frame on.
    void require(std::string_view text);
    void require(Icon icon) { stale_ = icons_.insert(static_cast<ImWchar>(icon)).second || stale_; }

    bool stale() const { return stale_; }
    /// Fills the current context's atlas again if needed. Returns whether it did.
    bool rebuild(double pixelRatio);

    ImFont* heading() const { return heading_; }
    ImFont* icons() const { return iconFont_; }

private:
    const ImWchar* keepRanges(const std::set<ImWchar>& characters);
    void addFallbacks(float size);

    std::set<ImWchar> extra_;
    std::set<ImWchar> icons_;
    /// ImGui keeps pointers to these until the atlas is built.
    std::vector<std::vector<ImWchar>> ranges_;
    ImFont* heading_ = nullptr;
    ImFont* iconFont_ = nullptr;
    double pixelRatio_ = 0;
    bool stale_ = true;
};

} // namespace tuff
