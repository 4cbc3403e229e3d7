#include "engine/sprite/link.hpp"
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
    if (SpriteLink::of(layer)) {
        return Icon::Image;
    }
    if (const GroupContent* group = layer.asGroup()) {
        return group->flipbook ? Icon::Film : Icon::Folder;
    }
    return layer.asLink() ? Icon::Link : Icon::Cube;
}

ButtonStyle rowButton(Icon icon, Rgb colour) {
    return {.icon = icon, .size = {layerIconWidth, rowHeight}, .flat = true, .colour = colour};
}

void change(Widgets& widgets, LayerId layer, const char* property, const Value& value) {
    widgets.later([&editor = widgets.editor, layer, property, value = value] {
        if (editor.document().store.current().find(layer)) {
            editor.run("set-layer", {{property, value}}, layer);
        } else {
            editor.workspace.messages.inform("That layer is only a preview until the form is applied");
        }
    });
}

void drawSwitches(Widgets& widgets, const Layer& layer, const std::string& name) {
    if (widgets.button(name + ".lock", rowButton(layer.locked ? Icon::Lock : Icon::LockOpen,
                                                 layer.locked ? theme::accent : theme::disabledText))) {
        change(widgets, layer.id, "locked", !layer.locked);
    }
    widgets.tooltip(layer.locked ? "Unlock" : "Lock");
    ImGui::SameLine();
    if (widgets.button(name + ".eye", rowButton(layer.visible ? Icon::Eye : Icon::EyeOff,
                                                layer.visible ? theme::mutedText : theme::disabledText))) {
        change(widgets, layer.id, "visible", !layer.visible);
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
    std::vector<Row> rows;
    listRows(open, GroupContent{open.store.shown().layers}, 0, true, rows);

    if (open.solo) {
        for (Row& row : rows) {
            const std::vector<const Layer*> path = open.store.shown().pathTo(row.layer->id);
            row.shown = row.shown && std::ranges::count(path, open.activeLayer(), &Layer::id) > 0;
        }
    }

    std::optional<int> reveal;
    if (const LayerId active = open.activeLayer(); std::exchange(followed_, active) != active) {
        const auto found = std::ranges::find(rows, active, [](const Row& row) { return row.layer->id; });
        reveal = found == rows.end() ? reveal : static_cast<int>(found - rows.begin());
    }
    drawList("layers", static_cast<int>(rows.size()), reveal, [&](int i) { drawRow(widgets, rows[i]); });
}

void LayersPanel::listRows(const OpenDocument& open, const GroupContent& group, int depth, bool shown,
                           std::vector<Row>& rows) {
    for (int i = 0; i < std::ssize(group.children); ++i) {
        const Layer& layer = *group.children[i];
        const bool inView = shown && layer.visible && (!group.flipbook || i == group.currentFrame);
        rows.push_back({&layer, depth, inView});
        if (layer.asGroup() && !open.foldedGroups.contains(layer.id)) {
            listRows(open, *layer.asGroup(), depth + 1, inView, rows);
        }
    }
}

void LayersPanel::drawRow(Widgets& widgets, const Row& row) {
    const Layer& layer = *row.layer;
    Editor& editor = widgets.editor;
    const std::string name = fmt::format("layer.{}", static_cast<std::uint32_t>(layer.id));
    ImGui::PushID(name.c_str());
    if (listRow(layer.id == editor.document().activeLayer())) {
        widgets.later([&editor, id = layer.id] { editor.workspace.goToLayer(id); });
    }
    widgets.mark(name);
    if (const std::optional<SpriteLink> link =
            ImGui::IsItemHovered() ? SpriteLink::of(layer) : std::nullopt) {
        widgets.tooltip("Follows its picture", {}, cleanText(utf8Of(link->files.at(PictureRole::Main))));
    }
    if (const LinkContent* link = ImGui::IsItemHovered() ? layer.asLink() : nullptr) {
        widgets.tooltip(
            fmt::format("A linked copy of “{}”", editor.document().store.shown().find(link->source)->name),
            {}, "Drawing on either changes both. Duplicate Layer gives one that is independent");
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        editor.document().renaming = layer.id;
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        widgets.later([&editor, id = layer.id] { editor.workspace.goToLayer(id); });
        menuWanted_ = true;
    }
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float right = ImGui::GetItemRectSize().x - 2 * layerIconWidth;
    acceptDrop(widgets, layer);
    // At the press itself, a drag source would keep the click from the buttons on its row.
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(dragType, &layer.id, sizeof(layer.id));
        widgets.paragraph(layer.name, theme::text, 200);
        ImGui::EndDragDropSource();
    }

    const float left = std::min(layerIndent * static_cast<float>(row.depth), right / 2);

    if (layer.asGroup()) {
        ImGui::SetCursorScreenPos(corner + ImVec2(left, 0));
        std::set<LayerId>& folded = editor.document().foldedGroups;
        const bool collapsed = folded.contains(layer.id);
        if (widgets.button(name + ".fold",
                           rowButton(collapsed ? Icon::ChevronRight : Icon::ChevronDown, theme::mutedText))) {
            collapsed ? void(folded.erase(layer.id)) : void(folded.insert(layer.id));
        }
    }
    const float iconAt = left + (layer.asGroup() ? layerIconWidth - 4 : 2);
    widgets.drawIcon(iconOf(layer), corner + ImVec2(iconAt + layerIconWidth / 2, rowHeight / 2),
                     row.shown ? theme::mutedText : theme::disabledText);
    drawName(widgets, row, corner + ImVec2(iconAt + layerIconWidth, 0), right - iconAt - layerIconWidth);

    ImGui::SetCursorScreenPos(corner + ImVec2(right, 0));
    drawSwitches(widgets, layer, name);
    ImGui::PopID();
}

/// The middle of a group's row takes a layer into it. Otherwise it goes above or below the row.
void LayersPanel::acceptDrop(Widgets& widgets, const Layer& layer) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* payload =
            ImGui::AcceptDragDropPayload(dragType, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const float part = (ImGui::GetMousePos().y - from.y) / rowHeight;
        const bool into = layer.asGroup() && part > 0.25F &&
                          (part < 0.75F || !widgets.editor.document().foldedGroups.contains(layer.id));
        const float y = part < 0.5F ? from.y + 1 : to.y - 1;
        compat::addOutline(into ? from : ImVec2(from.x, y - 0.5F), into ? to : ImVec2(to.x, y + 0.5F),
                           ink(theme::accent), into ? 5 : 0);
        if (payload->IsDelivery()) {
            LayerId dragged{};
            std::memcpy(&dragged, payload->Data, sizeof(dragged));
            const char* beside = part < 0.5F ? "above" : "below";
            const Values arguments{{"place", std::string(into ? "into" : beside)},
                                   {"other", fmt::format("#{}", static_cast<std::uint32_t>(layer.id))}};
            widgets.later([&editor = widgets.editor, arguments = arguments, dragged] {
                editor.run("move-layer", arguments, dragged);
            });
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
        ImGui::SetKeyboardFocusHere();
    }
    widgets.textField("layer.name", newName_, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) {
        if (!newName_.empty() && newName_ != row.layer->name) {
            change(widgets, renaming_, "name", newName_);
        }
        widgets.editor.document().renaming = renaming_ = LayerId::None;
        fieldShown_ = false;
    }
}

} // namespace tuff
