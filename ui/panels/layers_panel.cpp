#include "ui/panels/layers_panel.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/object_motion.hpp"
#include "engine/document/reference.hpp"
#include "engine/sprite/links/link.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/menu_plans.hpp"
#include "ui/panels/panels.hpp"

#include <cstring>

namespace tuff {
namespace {

constexpr float layerIconWidth = 24;
constexpr float layerIndent = 14;
constexpr const char* dragType = "layer";

Icon iconOf(const Layer& layer) {
    if (SpriteLink::of(layer) || Reference::of(layer)) {
        return Icon::Image;
    }
    if (isMarker(layer)) {
        return Icon::Flag;
    }
    if (const GroupContent* group = layer.asGroup()) {
        return group->flipbook ? Icon::Film : Icon::Folder;
    }
    return layer.asLink() ? Icon::Link : Icon::Cube;
}

void drawLayerIcon(Widgets& widgets, const Layer& layer, bool shown, ImVec2 centre) {
    if (widgets.editor.document().pictureProblems.contains(layer.id)) {
        widgets.drawIcon(Icon::Alert, centre, theme::problem);
    } else {
        widgets.drawIcon(iconOf(layer), centre, shown ? theme::mutedText : theme::disabledText);
    }
}

ButtonStyle rowButton(Icon icon, Rgb colour) {
    return {.icon = icon, .size = {layerIconWidth, rowHeight}, .flat = true, .colour = colour};
}

/// What a switch or a drag on a row is meant for: all chosen layers if it is one of them, top first.
std::vector<LayerId> layersMeantBy(const OpenDocument& open, LayerId row) {
    return std::ranges::count(open.chosenLayers(), row) > 0
               ? inListOrder(open.store.current(), open.chosenLayers())
               : std::vector{row};
}

void change(Widgets& widgets, const std::vector<LayerId>& layers, const char* property, const Value& value) {
    widgets.later([&editor = widgets.editor, layers = layers, property, value = value] {
        if (editor.document().store.current().find(layers.front())) {
            editor.workspace.run({"set-layer", layers, {{property, value}}});
        } else {
            editor.workspace.messages.inform("That layer is only a preview until the form is applied");
        }
    });
}

void describeRow(Widgets& widgets, const Layer& layer) {
    const std::map<LayerId, std::string>& problems = widgets.editor.document().pictureProblems;
    if (const auto problem = problems.find(layer.id); problem != problems.end()) {
        widgets.tooltip("Its picture cannot be read", {},
                        problem->second + ". The Layer menu links it to another picture, or unlinks it");
    } else if (const std::optional<SpriteLink> link = SpriteLink::of(layer)) {
        widgets.tooltip("Follows its picture", {}, cleanText(utf8Of(link->files.at(PictureRole::Main))));
    } else if (layer.asLink()) {
        widgets.tooltip(
            fmt::format("A linked copy of “{}”",
                        widgets.editor.document().store.shown().find(layer.asLink()->source)->name),
            {}, "Drawing on either changes both. Duplicate Layer gives one that is independent");
    }
}

void drawFoldArrow(Widgets& widgets, const Layer& layer, const std::string& name) {
    std::set<LayerId>& folded = widgets.editor.document().foldedGroups;
    const bool collapsed = folded.contains(layer.id);
    if (widgets.button(name + ".fold",
                       rowButton(collapsed ? Icon::ChevronRight : Icon::ChevronDown, theme::mutedText))) {
        collapsed ? void(folded.erase(layer.id)) : void(folded.insert(layer.id));
    }
}

void dropLayers(Widgets& widgets, LayerId dragged, LayerPosition position, LayerId other) {
    const Values arguments{
        {"place", std::string(std::array{"above", "below", "into"}[static_cast<int>(position)])},
        {"other", layerNumber(other)}};
    std::vector<LayerId> layers = layersMeantBy(widgets.editor.document(), dragged);
    // Each lands right at that place, and pushes the earlier ones away from it.
    if (position != LayerPosition::Above) {
        std::ranges::reverse(layers);
    }
    widgets.later([&workspace = widgets.editor.workspace,
                   call = OperationCall{"move-layer", layers, arguments}] { workspace.run(call); });
}

void drawSwitches(Widgets& widgets, const Layer& layer, const std::string& name) {
    if (widgets.button(name + ".lock", rowButton(layer.locked ? Icon::Lock : Icon::LockOpen,
                                                 layer.locked ? theme::accent : theme::disabledText))) {
        change(widgets, layersMeantBy(widgets.editor.document(), layer.id), "locked", !layer.locked);
    }
    widgets.tooltip(layer.locked ? "Unlock" : "Lock");
    ImGui::SameLine();
    if (widgets.button(name + ".eye", rowButton(layer.visible ? Icon::Eye : Icon::EyeOff,
                                                layer.visible ? theme::mutedText : theme::disabledText))) {
        change(widgets, layersMeantBy(widgets.editor.document(), layer.id), "visible", !layer.visible);
    }
    widgets.tooltip(layer.visible ? "Hide" : "Show");
}

} // namespace

void LayersPanel::draw(Widgets& widgets) {
    const OpenDocument& open = widgets.editor.document();
    if (const int number = widgets.editor.workspace.documentNumber();
        std::exchange(documentNumber_, number) != number) {
        renaming_ = followed_ = LayerId::None;
        fieldShown_ = false;
    }
    widgets.heading("Layers", {{"layer.add", Icon::Plus},
                               {"layer.group", Icon::Folder},
                               {"layer.solo", Icon::Star},
                               {"layer.delete", Icon::Delete},
                               {"layer.menu", Icon::Dots}});
    if (std::exchange(menuWanted_, false)) {
        ImGui::OpenPopup("layer.menu");
    }
    widgets.commandMenu("layer.menu", layerMenu);
    if (const Layer* layer = open.store.shown().find(open.renaming); layer && layer->id != renaming_) {
        renaming_ = layer->id;
        newName_ = layer->name;
        followed_ = LayerId::None;
    }
    drawSearch(widgets);
    rows_.clear();
    listRows(open, GroupContent{open.shownPosed().layers}, 0, true);
    anyFolds_ = std::ranges::any_of(rows_, [](const Row& row) { return !row.layer->children().empty(); });
    if (open.solo) {
        for (Row& row : rows_) {
            const std::vector<const Layer*> path = open.store.shown().pathTo(row.layer->id);
            row.shown = row.shown && std::ranges::count(path, open.activeLayer(), &Layer::id) > 0;
        }
    }
    std::optional<int> reveal;
    if (const LayerId active = open.activeLayer(); std::exchange(followed_, active) != active) {
        reveal = rowOf(active);
    }
    // An empty row at the end gives a rectangle somewhere to start.
    const auto count = static_cast<int>(rows_.size());
    drawList("layers", count + 1, reveal,
             [&](int i) { i < count ? drawRow(widgets, i) : drawBlank(widgets); });
}

void LayersPanel::drawSearch(Widgets& widgets) {
    std::string& search = widgets.editor.document().layerSearch;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(search.empty() ? -FLT_MIN : -layerIconWidth - 4);
    widgets.textField("layer.search", search);
    if (search.empty()) {
        widgets.drawIcon(Icon::Search, corner + ImVec2(ImGui::GetItemRectSize().x - 14, rowHeight / 2),
                         theme::disabledText);
        widgets.drawText("Search", corner + ImVec2(8, rowHeight / 2), 80, theme::disabledText);
        return;
    }
    ImGui::SameLine();
    if (widgets.button("layer.search.clear", rowButton(Icon::Close, theme::mutedText))) {
        search.clear();
        followed_ = LayerId::None;
    }
}

void LayersPanel::listRows(const OpenDocument& open, const GroupContent& group, int depth, bool shown) {
    for (int i = 0; i < std::ssize(group.children); ++i) {
        const Layer& layer = *group.children[i];
        const bool inView = shown && layer.visible && (!group.flipbook || i == group.currentFrame);
        const bool matches = open.searchFinds(layer);
        rows_.push_back({&layer, depth, inView, matches});
        const std::size_t next = rows_.size();
        if (!open.layerSearch.empty() || !open.foldedGroups.contains(layer.id)) {
            listRows(open, layer.asGroup() ? *layer.asGroup() : GroupContent{layer.attached}, depth + 1,
                     inView);
        }
        // A search keeps the parents of what it finds.
        if (!matches && rows_.size() == next) {
            rows_.pop_back();
        }
    }
}

std::optional<int> LayersPanel::rowOf(LayerId layer) const {
    const auto found = std::ranges::find(rows_, layer, [](const Row& row) { return row.layer->id; });
    return found == rows_.end() ? std::nullopt : std::optional(static_cast<int>(found - rows_.begin()));
}

void LayersPanel::chooseRows(Widgets& widgets, int from, int to, std::vector<LayerId> chosen) const {
    for (int i = std::max(std::min(from, to), 0); i <= std::max(from, to) && i < std::ssize(rows_); ++i) {
        if (rows_[i].matches && std::ranges::count(chosen, rows_[i].layer->id) == 0) {
            chosen.push_back(rows_[i].layer->id);
        }
    }
    if (chosen != widgets.editor.document().chosenLayers()) {
        widgets.later([&editor = widgets.editor, chosen = std::move(chosen)] {
            editor.document().chooseLayers(chosen);
        });
    }
}

void LayersPanel::clickRow(Widgets& widgets, int index) const {
    const LayerId id = rows_[index].layer->id;
    std::vector<LayerId> chosen = widgets.editor.document().chosenLayers();
    if (ImGui::GetIO().KeyShift) {
        chooseRows(widgets, index, chosen.empty() ? index : rowOf(chosen.front()).value_or(index), chosen);
    } else if (ImGui::GetIO().KeyCtrl) {
        if (std::erase(chosen, id) == 0) {
            chosen.insert(chosen.begin(), id);
        }
        chooseRows(widgets, -1, -1, chosen);
    } else {
        widgets.later([&editor = widgets.editor, id] { editor.workspace.goToLayer(id); });
    }
}

void LayersPanel::dragBand(Widgets& widgets, int index) {
    if (ImGui::IsItemActivated()) {
        const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
        chosenBeforeBand_.reset();
        if (adds || index == std::ssize(rows_)) {
            chosenBeforeBand_ = adds ? widgets.editor.document().chosenLayers() : std::vector<LayerId>();
        }
    }
    if (chosenBeforeBand_ && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        const ImVec2 mouse = ImGui::GetMousePos();
        const ImVec2 start = ImGui::GetIO().MouseClickedPos[0];
        ImGui::GetWindowDrawList()->AddRect({std::min(start.x, mouse.x), std::min(start.y, mouse.y)},
                                            {std::max(start.x, mouse.x), std::max(start.y, mouse.y)},
                                            ink(theme::accent));
        chooseRows(widgets, index,
                   index + static_cast<int>(std::floor((mouse.y - ImGui::GetItemRectMin().y) / rowHeight)),
                   *chosenBeforeBand_);
    }
}

void LayersPanel::drawBlank(Widgets& widgets) {
    const float height = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() + ImGui::GetScrollY();
    ImGui::InvisibleButton("blank",
                           {std::max(1.0F, ImGui::GetContentRegionAvail().x), std::max(height, rowHeight)});
    widgets.mark("layer.blank");
    dragBand(widgets, static_cast<int>(rows_.size()));
}

void LayersPanel::drawRow(Widgets& widgets, int index) {
    const Row& row = rows_[index];
    const Layer& layer = *row.layer;
    Editor& editor = widgets.editor;
    const std::string name = fmt::format("layer.{}", static_cast<std::uint32_t>(layer.id));
    const bool chosen = std::ranges::count(editor.document().chosenLayers(), layer.id) > 0;
    ImGui::PushID(name.c_str());
    if (listRow(chosen)) {
        clickRow(widgets, index);
    }
    widgets.mark(name);
    dragBand(widgets, index);
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (layer.id == editor.document().activeLayer()) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(0, 5), corner + ImVec2(3, rowHeight - 5),
                                                  ink(theme::accent), 2);
    }
    if (ImGui::IsItemHovered()) {
        describeRow(widgets, layer);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !chosenBeforeBand_) {
            editor.document().renaming = layer.id;
        }
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            widgets.later(
                [&editor, id = layer.id, chosen] { chosen ? void() : editor.workspace.goToLayer(id); });
            menuWanted_ = true;
        }
    }
    const float right = ImGui::GetItemRectSize().x - 2 * layerIconWidth;
    acceptDrop(widgets, layer);
    // At the press itself, a drag source would keep the click from the buttons on its row.
    if (!chosenBeforeBand_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(dragType, &layer.id, sizeof(layer.id));
        const std::size_t count = layersMeantBy(editor.document(), layer.id).size();
        widgets.paragraph(count > 1 ? countOf(count, "layer") : layer.name, theme::text, 200);
        ImGui::EndDragDropSource();
    }

    const float left = std::min(layerIndent * static_cast<float>(row.depth), right / 2);
    if (!layer.children().empty()) {
        ImGui::SetCursorScreenPos(corner + ImVec2(left, 0));
        drawFoldArrow(widgets, layer, name);
    }
    const float iconAt = left + (anyFolds_ ? layerIconWidth - 4 : 2);
    drawLayerIcon(widgets, layer, row.shown, corner + ImVec2(iconAt + layerIconWidth / 2, rowHeight / 2));
    drawName(widgets, row, corner + ImVec2(iconAt + layerIconWidth, 0), right - iconAt - layerIconWidth);

    ImGui::SetCursorScreenPos(corner + ImVec2(right, 0));
    drawSwitches(widgets, layer, name);
    ImGui::PopID();
}

/// The middle of a row takes a layer as its child. Otherwise it goes above or below the row.
void LayersPanel::acceptDrop(Widgets& widgets, const Layer& layer) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* payload =
            ImGui::AcceptDragDropPayload(dragType, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const float part = (ImGui::GetMousePos().y - from.y) / rowHeight;
        // Below an open parent's row lies its first child.
        const bool open =
            !layer.children().empty() && !widgets.editor.document().foldedGroups.contains(layer.id);
        const float margin = layer.asGroup() ? 0.25F : 0.35F;
        const bool into = part > margin && (part < 1 - margin || open);
        const float y = part < 0.5F ? from.y + 1 : to.y - 1;
        compat::addOutline(into ? from : ImVec2(from.x, y - 0.5F), into ? to : ImVec2(to.x, y + 0.5F),
                           ink(theme::accent), into ? 5 : 0);
        if (payload->IsDelivery()) {
            LayerId dragged{};
            std::memcpy(&dragged, payload->Data, sizeof(dragged));
            const LayerPosition beside = part < 0.5F ? LayerPosition::Above : LayerPosition::Below;
            dropLayers(widgets, dragged, into ? LayerPosition::Into : beside, layer.id);
        }
    }
    ImGui::EndDragDropTarget();
}

void LayersPanel::drawName(Widgets& widgets, const Row& row, ImVec2 corner, float width) {
    if (renaming_ != row.layer->id) {
        widgets.drawText(row.layer->name, corner + ImVec2(3, rowHeight / 2), width - 4,
                         row.shown ? theme::text : theme::disabledText);
        return;
    }
    // The field waits for the double click to end, or it would lose the focus to the row.
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !fieldShown_) {
        return;
    }
    ImGui::SetCursorScreenPos(corner - ImVec2(4, 0));
    ImGui::SetNextItemWidth(width);
    if (!std::exchange(fieldShown_, true)) {
        widgets.focusNextField = true;
    }
    widgets.textField("layer.name", newName_, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) {
        if (!newName_.empty() && newName_ != row.layer->name) {
            change(widgets, {renaming_}, "name", newName_);
        }
        widgets.editor.document().renaming = renaming_ = LayerId::None;
        fieldShown_ = false;
    }
}

} // namespace tuff
