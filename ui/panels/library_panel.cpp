#include "ui/panels/library_panel.hpp"

#include "ui/panels/imgui_compat.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

constexpr float narrowestLibraryCell = 64;
constexpr float libraryNameHeight = 18;
constexpr float libraryTitleHeight = 24;

void drawLibrarySearch(Widgets& widgets, Library& library) {
    std::string search = library.search();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (widgets.textField("library.search", search)) {
        library.setSearch(search);
    }
    if (search.empty() && !ImGui::IsItemActive()) {
        const ImVec2 left = ImGui::GetItemRectMin() + ImVec2(0, ImGui::GetItemRectSize().y / 2);
        widgets.drawIcon(Icon::Search, left + ImVec2(14, 0), theme::disabledText);
        widgets.drawText("Search", left + ImVec2(27, 0), ImGui::GetItemRectSize().x, theme::disabledText);
    }
}

/// `thumbnail` may be null.
std::string libraryItemHelp(const Result<Thumbnail>* thumbnail) {
    const std::string use = "Drag it into a view, or double-click to add it beside what is there.";
    if (!thumbnail) {
        return {};
    }
    if (!*thumbnail) {
        return capitalised(thumbnail->error().text()) + ".";
    }
    const Thumbnail& shown = **thumbnail;
    if (shown.box.empty()) {
        return shown.image.pixels.empty() ? "It is too large to draw here, or has no voxels. " + use
                                          : "A picture. Double-click to import it as a sprite.";
    }
    const Real3 size = glm::round((shown.box.max - shown.box.min) / shown.voxelSize.metres());
    return fmt::format("{:.0f} × {:.0f} × {:.0f} voxels. {}", size.x, size.y, size.z, use);
}

} // namespace

void LibraryPanel::draw(Widgets& widgets) {
    Library* library = Library::of(widgets.editor);
    if (!library) {
        return;
    }
    widgets.heading("Library", {{"library.stamp", Icon::Stamp}, {"library.add-folder", Icon::Plus}});
    drawLibrarySearch(widgets, *library);
    // Files that have come or changed show once the user turns to the panel.
    if (const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows);
        !std::exchange(hovered_, hovered) && hovered) {
        library->refreshUnlessRecent();
    }

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    // The width of a scroll bar that came and went would change the height that decides it.
    ImGui::BeginChild("library items", {0, 0}, {}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float width = std::max(ImGui::GetContentRegionAvail().x, 16.0F);
    const float columns = std::max(1.0F, std::floor(width / narrowestLibraryCell));
    const float side = std::floor(width / columns);
    Grid grid{static_cast<int>(columns),
              {side, side + libraryNameHeight},
              ImGui::GetScrollY(),
              ImGui::GetScrollY() + ImGui::GetWindowHeight()};
    float y = 0;
    int number = 0;
    for (const LibrarySection& section : library->sections()) {
        ImGui::PushID(number++);
        y = drawSection(widgets, *library, section, grid, y);
        ImGui::PopID();
    }
    ImGui::SetCursorPos({0, y});
    if (library->sections().empty() && !library->search().empty()) {
        widgets.paragraph("No model has that name", theme::disabledText);
    }
    ImGui::Dummy({0, 0});
    ImGui::EndChild();
    ImGui::PopStyleVar();

    if (std::exchange(menuWanted_, false)) {
        ImGui::OpenPopup("library.menu");
    }
    widgets.commandMenu("library.menu", "library.import library.stamp - library.add-folder library.refresh");
    if (const std::optional<LibraryItem> item = pressed_) {
        grid.inSight.insert(grid.inSight.begin(), *item);
        drag(widgets, *library, *item);
    }
    std::erase_if(textures_,
                  [&](const auto& entry) { return std::ranges::count(grid.inSight, entry.first) == 0; });
    library->show(std::move(grid.inSight));
}

bool LibraryPanel::folded(const Library& library, const LibrarySection& section) const {
    return library.search().empty() && folded_.contains(section.folder);
}

float LibraryPanel::drawSection(Widgets& widgets, Library& library, const LibrarySection& section, Grid& grid,
                                float y) {
    const float titleHeight = libraryTitleHeight + (section.remark.empty() ? 0 : libraryNameHeight);
    if (y + titleHeight > grid.top && y < grid.bottom) {
        ImGui::SetCursorPos({0, y});
        drawSectionTitle(widgets, library, section);
    }
    y += titleHeight;
    const int count = folded(library, section) ? 0 : static_cast<int>(section.items.size());
    const int rows = (count + grid.columns - 1) / grid.columns;
    const int firstRow = std::max(0, static_cast<int>((grid.top - y) / grid.cell.y));
    const int endRow = static_cast<int>(std::ceil((grid.bottom - y) / grid.cell.y));
    for (int i = firstRow * grid.columns; i < std::min(count, endRow * grid.columns); ++i) {
        const int row = i / grid.columns;
        ImGui::SetCursorPos(
            {grid.cell.x * static_cast<float>(i % grid.columns), y + grid.cell.y * static_cast<float>(row)});
        ImGui::PushID(i);
        drawItem(widgets, library, grid.inSight.emplace_back(section.items[i]), grid.cell);
        ImGui::PopID();
    }
    return y + grid.cell.y * static_cast<float>(rows);
}

void LibraryPanel::drawSectionTitle(Widgets& widgets, Library& library, const LibrarySection& section) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width =
        std::max(1.0F, ImGui::GetContentRegionAvail().x - (section.removable ? libraryTitleHeight : 0));
    if (ImGui::InvisibleButton("title", {width, libraryTitleHeight}) && folded_.erase(section.folder) == 0) {
        folded_.insert(section.folder);
    }
    widgets.mark("library.section." + section.title);
    const Rgb colour = ImGui::IsItemHovered() ? theme::text : theme::mutedText;
    widgets.tooltip(section.title, {}, cleanText(utf8Of(section.folder)));
    const ImVec2 left = corner + ImVec2(0, libraryTitleHeight / 2);
    widgets.drawIcon(folded(library, section) ? Icon::ChevronRight : Icon::ChevronDown, left + ImVec2(8, 0),
                     colour);
    widgets.drawText(section.title, left + ImVec2(19, 0), width - 19, colour);
    widgets.drawText(section.remark, left + ImVec2(19, libraryNameHeight + 1), width - 19,
                     theme::disabledText);
    if (section.removable) {
        ImGui::SameLine(0, 0);
        if (widgets.button("library.remove." + section.title, Widgets::titleButton(Icon::Close))) {
            widgets.later([&library, folder = section.folder] { library.removeFolder(folder); });
        }
        widgets.tooltip("Remove from the library", {}, "The files stay where they are.");
    }
}

void LibraryPanel::drawItem(Widgets& widgets, Library& library, const LibraryItem& item, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string name = item.name();
    ImGui::InvisibleButton("item", size);
    widgets.mark("library.item." + name);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered && ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) > 1 && std::exchange(clicked_, false)) {
        widgets.later([&library, path = item.path] { library.host.import(path, {}); });
    } else if (ImGui::IsItemActivated()) {
        library.chosen = item.path;
        pressed_ = item;
    } else if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        library.chosen = item.path;
        menuWanted_ = true;
    }
    const std::shared_ptr<const Result<Thumbnail>> thumbnail = library.thumbnail(item);
    if (hovered) {
        widgets.tooltip(cleanText(utf8Of(item.path.filename())), {}, libraryItemHelp(thumbnail.get()));
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool chosen = library.chosen == item.path;
    const ImVec2 from = corner + ImVec2(2, 2);
    const ImVec2 to = corner + ImVec2(size.x - 2, size.x - 2);
    list.AddRectFilled(from, to, ink(hovered ? theme::hovered : theme::control), 5);
    const ImVec2 centre = corner + ImVec2(size.x / 2, size.x / 2);
    if (thumbnail && !*thumbnail) {
        widgets.drawIcon(Icon::Alert, centre, theme::problem);
    } else if (thumbnail && (*thumbnail)->image.pixels.empty()) {
        widgets.drawIcon(Icon::Cube, centre, theme::mutedText);
    } else if (thumbnail) {
        drawPicture(list, item, (*thumbnail)->image, centre, size.x - 10);
    }
    if (chosen) {
        compat::addOutline(from, to, ink(theme::accent), 5);
    }
    const float nameWidth = std::min(ImGui::CalcTextSize(name.c_str()).x, size.x - 2);
    widgets.drawText(
        name, corner + ImVec2(std::floor((size.x - nameWidth) / 2), size.x + libraryNameHeight / 2 - 2),
        nameWidth, chosen ? theme::accent : theme::text);
}

void LibraryPanel::drawPicture(ImDrawList& list, const LibraryItem& item, const Image& image, ImVec2 centre,
                               float side) {
    const Real2 pixels(image.width, image.height);
    const double longest = std::max(pixels.x, pixels.y);
    const auto [texture, fresh] = textures_.try_emplace(item);
    if (fresh) {
        uploadImage(texture->second, image);
        if (longest > side) {
            smoothBoundTexture();
        }
    }
    const ImVec2 half = toImGui(pixels * (side / longest / 2));
    list.AddImage(compat::textureId(texture->second.name()), centre - half, centre + half);
}

void LibraryPanel::drag(Widgets& widgets, Library& library, const LibraryItem& item) {
    constexpr float leastDistance = 6;
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 pointer = io.MousePos;
    const bool moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > leastDistance * leastDistance;
    clicked_ = !moved;
    const bool overView = library.carry(item, moved ? Real2(pointer.x, pointer.y) : nowhere, io.KeyCtrl);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        pressed_.reset();
        if (std::function<void()> add = library.letGo()) {
            widgets.later(std::move(add));
        }
        return;
    }
    if (!moved) {
        return;
    }
    constexpr float side = 44;
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const std::string hint =
        overView ? fmt::format("Ctrl snaps to {} voxels", kitModule) : "Drop it in a view";
    const ImVec2 corner = pointer + ImVec2(22, 22);
    list.AddRectFilled(corner, corner + ImVec2(side + ImGui::CalcTextSize(hint.c_str()).x + 14, side),
                       ink(theme::chrome, 0.85F), 5);
    if (const auto thumbnail = library.thumbnail(item);
        thumbnail && *thumbnail && !(*thumbnail)->image.pixels.empty()) {
        drawPicture(list, item, (*thumbnail)->image, corner + ImVec2(side / 2, side / 2), side - 6);
    }
    list.AddText(corner + ImVec2(side + 4, (side - ImGui::GetFontSize()) / 2),
                 ink(overView && io.KeyCtrl ? theme::accent : theme::mutedText), hint.c_str());
}

} // namespace tuff
