#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/document/landing.hpp"
#include "ui/editor/editor.hpp"
#include "ui/library/thumbnails.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// The starter kit's parts are made to this many voxels.
inline constexpr int kitModule = 16;

/// What the library needs from the window around it.
struct LibraryHost {
    Path kitFolder;
    Path cacheFolder;
    /// The user's folders, which all windows share.
    std::function<std::vector<Path>()> folders;
    std::function<void(const std::vector<Path>&)> setFolders;
    std::function<std::optional<Path>()> askForFolder;
    /// Reads a file, and runs import-model with those further arguments.
    std::function<void(const Path&, const Values&)> import;
    std::function<void(const Path&)> stampWith;
};

/// The starter kit and the user's folders of models. Workers scan and draw, but only once a panel shows it.
/// It reports no progress, as nobody waits for it.
class Library : public Visualizer {
public:
    /// The formats must outlive it.
    Library(Editor& editor, const FormatRegistry& formats, LibraryHost ownHost);

    /// The one that `addLibrary` gave an editor, or null.
    static Library* of(const Editor& editor);

    const FormatRegistry& formats() const { return formats_; }

    /// Those with items that match the search, or all if that is empty.
    const std::vector<LibrarySection>& sections() const { return found_; }
    const std::string& search() const { return search_; }
    void setSearch(const std::string& search);

    /// A panel calls it for each frame. Thumbnails are made for these items alone, in this order.
    void show(std::vector<LibraryItem> inSight);
    /// Null until it is made. For a bad file it holds the error.
    std::shared_ptr<const Result<Thumbnail>> thumbnail(const LibraryItem& item) const;
    bool busy() const { return scan_.progress() || drawing_; }

    /// These take effect at the next `show`.
    void refresh() { stale_ = true; }
    void refreshUnlessRecent();
    void addFolder(const Path& folder);
    void removeFolder(const Path& folder);

    /// Shows where an item would land if it were let go at a point of the window. With `snap` it keeps to the
    /// kit's module, and a tile always keeps to its own size. Returns whether that is over a view.
    bool carry(const LibraryItem& item, Real2 point, bool snap);
    /// Ends that, and gives what adds the item there. It is null if the item was not over a view.
    std::function<void()> letGo();

    void update() override;
    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override;

    /// The item that the commands work on. Empty if there is none.
    Path chosen;
    const LibraryHost host;

private:
    struct ScanRequest {
        std::vector<Path> folders;
        int number = 0;

        bool operator==(const ScanRequest&) const = default;
    };
    struct Carried {
        Path path;
        /// Nothing over the sky.
        std::optional<LandingSpot> landing;
        /// Empty while the item's size is not known.
        WorldBox box;
    };

    void drawNextThumbnail();

    Editor& editor_;
    const FormatRegistry& formats_;
    std::string search_;
    std::vector<LibrarySection> found_;
    bool stale_ = true;
    std::chrono::steady_clock::time_point scanned_;
    std::optional<ScanRequest> request_;
    LatestWork<ScanRequest, std::vector<LibrarySection>> scan_;
    std::vector<LibraryItem> inSight_;
    std::map<LibraryItem, std::shared_ptr<const Result<Thumbnail>>> thumbnails_;
    LibraryItem beingDrawn_;
    std::unique_ptr<Task<Thumbnail>> drawing_;
    std::optional<Carried> carried_;
};

/// Gives an editor a library, and its commands.
void addLibrary(Editor& editor, const FormatRegistry& formats, LibraryHost host);

} // namespace tuff
