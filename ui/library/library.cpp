#include "ui/library/library.hpp"

#include "engine/document/flatten.hpp"
#include "engine/formats/load.hpp"
#include "engine/image/picture.hpp"
#include "ui/library/dropping.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tuff {
namespace {

constexpr std::size_t mostThumbnailsInMemory = 500;
constexpr std::size_t mostThumbnailsOnDisk = 5000;

Result<std::vector<LibrarySection>> scanLibrary(const Path& kit, const std::vector<Path>& folders,
                                                const FormatRegistry& formats, const Progress& progress) {
    std::vector<std::string> extensions = readableExtensions(formats);
    addNewLines(extensions, pictureExtensions());
    TUFF_TRY(sections, scanFolder(kit, "Starter kit", extensions, progress));
    for (const Path& folder : folders) {
        TUFF_TRY(own,
                 scanFolder(folder, cleanText(utf8Of(folder.has_filename() ? folder.filename() : folder)),
                            extensions, progress));
        own.front().removable = true;
        std::ranges::move(own, std::back_inserter(sections));
    }
    return std::move(sections);
}

} // namespace

Library::Library(Editor& editor, const FormatRegistry& formats, LibraryHost ownHost)
    : host(std::move(ownHost)), editor_(editor), formats_(formats),
      scan_(
          [&formats, kit = host.kitFolder, cache = host.cacheFolder](const ScanRequest& request,
                                                                     Progress& progress) {
              if (request.number == 0) {
                  pruneThumbnails(cache, mostThumbnailsOnDisk);
              }
              return scanLibrary(kit, request.folders, formats, progress);
          },
          editor.workspace.wake) {}

Library* Library::of(const Editor& editor) {
    for (const std::unique_ptr<Visualizer>& visualizer : editor.visualizers) {
        if (auto* library = dynamic_cast<Library*>(visualizer.get())) {
            return library;
        }
    }
    return nullptr;
}

void Library::setSearch(const std::string& search) {
    search_ = search;
    found_ = searchSections(scan_.output() ? *scan_.output() : std::vector<LibrarySection>(), search_);
}

void Library::show(std::vector<LibraryItem> inSight) {
    inSight_ = std::move(inSight);
    if (std::exchange(stale_, false)) {
        request_ = {host.folders(), request_ ? request_->number + 1 : 0};
        scan_.follow(request_);
    }
    drawNextThumbnail();
}

std::shared_ptr<const Result<Thumbnail>> Library::thumbnail(const LibraryItem& item) const {
    const auto found = thumbnails_.find(item);
    return found == thumbnails_.end() ? nullptr : found->second;
}

void Library::refreshUnlessRecent() {
    using namespace std::chrono_literals;
    stale_ = stale_ || (!scan_.progress() && std::chrono::steady_clock::now() - scanned_ > 3s);
}

void Library::addFolder(const Path& folder) {
    const Path normal = folderOf(folder / "");
    if (std::vector<Path> folders = host.folders(); std::ranges::count(folders, normal) == 0) {
        folders.push_back(normal);
        host.setFolders(folders);
    }
    setSearch("");
    refresh();
}

void Library::removeFolder(const Path& folder) {
    std::vector<Path> folders = host.folders();
    std::erase(folders, folder);
    host.setFolders(folders);
    refresh();
}

void Library::update() {
    const bool scanning = scan_.progress() != nullptr;
    scan_.follow(request_);
    if (scanning && !scan_.progress()) {
        scanned_ = std::chrono::steady_clock::now();
        setSearch(search_);
    }
    if (drawing_ && drawing_->finished()) {
        if (!drawing_->progress().cancelled()) {
            thumbnails_[beingDrawn_] = std::make_shared<const Result<Thumbnail>>(drawing_->take());
        }
        drawing_.reset();
    }
    drawNextThumbnail();
}

void Library::drawNextThumbnail() {
    const auto outOfSight = [this](const LibraryItem& item) {
        return std::ranges::count(inSight_, item) == 0;
    };
    if (drawing_) {
        if (outOfSight(beingDrawn_)) {
            drawing_->progress().cancel();
        }
        return;
    }
    const auto next = std::ranges::find_if(
        inSight_, [this](const LibraryItem& item) { return !thumbnails_.contains(item); });
    if (next == inSight_.end()) {
        return;
    }
    if (thumbnails_.size() > mostThumbnailsInMemory) {
        std::erase_if(thumbnails_, [&](const auto& entry) { return outOfSight(entry.first); });
    }
    beingDrawn_ = *next;
    drawing_ = std::make_unique<Task<Thumbnail>>(
        [item = *next, &formats = formats_, cache = host.cacheFolder](Progress& progress) {
            return thumbnailOf(item, formats, cache, progress);
        },
        editor_.workspace.wake);
}

bool Library::carry(const LibraryItem& item, Real2 point, bool snap) {
    const Viewport* view = viewUnder(editor_.views, point);
    carried_.reset();
    if (!view) {
        return false;
    }
    Carried& carried = carried_.emplace(Carried{item.path, landingUnder(*view, point)});
    const std::shared_ptr<const Result<Thumbnail>> known = thumbnail(item);
    if (!carried.landing || !known || !*known || (*known)->box.empty()) {
        return true;
    }
    // As import-model does, a model with no size of its own takes that of the voxels that are there.
    const Thumbnail& model = **known;
    const std::vector<PlacedVolume> present = placeVisibleLayers(editor_.document().store.current());
    const Length size =
        model.statesVoxelSize || WorldBox::of(present).empty() ? model.voxelSize : finestVoxelSize(present);
    const double scale = size.metres() / model.voxelSize.metres();
    const WorldBox box{model.box.min * scale, model.box.max * scale};

    LandingSpot& landing = *carried.landing;
    Real3 step = stepToRest(box, landing, size);
    if (const bool isTile = model.tileSize != Int3(0); snap || isTile) {
        const Real3 module = isTile ? Real3(model.tileSize) : Real3(kitModule);
        // A tile with holes rests on its own box, and not on its voxels.
        const Int3 free = isTile ? landing.normal * Int3(0, 1, 0) : landing.normal;
        step = glm::mix(step, glm::round(step / module) * module, glm::equal(free, Int3(0)));
        landing.point = restingPointOf(box, landing.normal) + step * size.metres();
        step = stepToRest(box, landing, size);
    }
    carried.box = {box.min + step * size.metres(), box.max + step * size.metres()};
    return true;
}

std::function<void()> Library::letGo() {
    const std::optional<Carried> carried = std::exchange(carried_, std::nullopt);
    if (!carried) {
        return {};
    }
    return [this, path = carried->path, landing = carried->landing] {
        host.import(path, argumentsToLand(editor_.document().store.current(), landing));
    };
}

void Library::addToOverlay(Overlay& overlay, const Viewport& /*viewport*/) const {
    const Carried carried = carried_.value_or(Carried());
    if (!carried.landing || carried.box.empty()) {
        return;
    }
    const glm::vec3 colour(1, 0.68, 0.32);
    overlay.addOutline(carried.box, {colour, 1}, 0.35F);
    // The side that it rests on is filled.
    const Int3 normal = carried.landing->normal;
    const int axis = mainAxis(normal);
    const int side = normal[axis] > 0 ? 0 : 1 << axis;
    const int across = 1 << ((axis + 1) % 3);
    const int along = 1 << ((axis + 2) % 3);
    const std::array<Real3, 8> corners = carried.box.corners();
    overlay.faces.push_back(
        {{corners[side], corners[side | across], corners[side | across | along], corners[side | along]},
         {colour, 0.35F}});
}

void addLibrary(Editor& editor, const FormatRegistry& formats, LibraryHost host) {
    auto made = std::make_unique<Library>(editor, formats, std::move(host));
    Library& library = *made;
    editor.visualizers.push_back(std::move(made));

    Commands& commands = editor.workspace.commands;
    const Preconditions hasItem{
        {[&library] { return !library.chosen.empty(); }, "Click a model in the library"}};
    commands.add({"library.import",
                  "Add Library Model",
                  {},
                  [&library] { library.host.import(library.chosen, {}); },
                  hasItem});
    commands.add({"library.stamp",
                  "Stamp with Library Model",
                  {},
                  [&library] { library.host.stampWith(library.chosen); },
                  hasItem});
    commands.add({"library.add-folder", "Add Folder to Library…", {}, [&library] {
                      if (const std::optional<Path> folder = library.host.askForFolder()) {
                          library.addFolder(*folder);
                      }
                  }});
    commands.add({"library.refresh", "Refresh Library", {}, [&library] { library.refresh(); }});
}

} // namespace tuff
