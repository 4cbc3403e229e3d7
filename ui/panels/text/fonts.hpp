#pragma once

#include <imgui.h>

#include <set>
#include <string>
#include <vector>

namespace tuff {

/// Inter at the screen's resolution, for the text that ImGui draws itself.
class Fonts {
public:
    /// Whether a text has more than Latin letters and common signs, and so is one for the Rasterizer.
    static bool needsShaping(std::string_view text);
    /// Lets ImGui's own controls show such a text, unshaped, from the next frame on. Its characters come from
    /// whichever system font has them.
    void require(std::string_view text);

    bool stale() const { return stale_; }
    /// Fills the current context's atlas again if needed. Returns whether it did.
    bool rebuild(double pixelRatio);

    ImFont* heading() const { return heading_; }

private:
    const ImWchar* keepRanges(const std::set<ImWchar>& characters);
    void addFallbacks(float size);

    std::set<ImWchar> extra_;
    /// ImGui keeps pointers to these until the atlas is built.
    std::vector<std::vector<ImWchar>> ranges_;
    ImFont* heading_ = nullptr;
    double pixelRatio_ = 0;
    bool stale_ = true;
};

} // namespace tuff
