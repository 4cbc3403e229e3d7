#pragma once

#include "ui/library/library.hpp"
#include "ui/panels/widgets.hpp"
#include "ui/render/gl.hpp"

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace tuff {

/// The editor's Library as a grid of pictures. It draws into the current ImGui window.
class LibraryPanel {
public:
    void draw(Widgets& widgets);

private:
    /// The grid of one frame.
    struct Grid {
        int columns = 1;
        ImVec2 cell;
        /// The part of the scrolled content that shows.
        float top = 0;
        float bottom = 0;
        std::vector<LibraryItem> inSight;
    };

    bool folded(const Library& library, const LibrarySection& section) const;
    /// Returns the y at which the next section starts.
    float drawSection(Widgets& widgets, Library& library, const LibrarySection& section, Grid& grid, float y);
    void drawSectionTitle(Widgets& widgets, Library& library, const LibrarySection& section);
    void drawItem(Widgets& widgets, Library& library, const LibraryItem& item, ImVec2 size);
    void drawPicture(ImDrawList& list, const LibraryItem& item, const Image& image, ImVec2 centre,
                     float side);
    void drag(Widgets& widgets, Library& library, const LibraryItem& item);

    std::map<LibraryItem, GlTexture> textures_;
    std::set<Path> folded_;
    /// The item on which the left button went down, while that is held.
    std::optional<LibraryItem> pressed_;
    /// The last press on an item was a plain click. After a drag, the next is no double click, however soon.
    bool clicked_ = false;
    bool menuWanted_ = false;
    bool hovered_ = false;
};

} // namespace tuff
