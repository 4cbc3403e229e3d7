#include "ui/panels/colour/materials_panel.hpp"

#include "engine/parameters/forms.hpp"
#include "ui/panels/colour/material_ball.hpp"
#include "ui/panels/colour/swatch.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr const char* entryOperation = "set-palette-entry";

void drawMaterialRow(Widgets& widgets, const Palette& palette, MaterialId id) {
    ToolSettings& tools = widgets.editor.tools;
    ImGui::PushID(id);
    if (listRow(id == tools.material)) {
        tools.chooseEntry(palette, id);
        widgets.editor.workspace.wake();
    }
    widgets.mark(fmt::format("material.{}", id));
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float width = ImGui::GetItemRectSize().x;
    const std::string surface = describeSurface(palette.entries[id].surface);
    const float surfaceWidth = std::ceil(widgets.widthOf(surface)) + 6;
    drawEntrySwatch(palette.entries[id], corner + ImVec2(4, 4), corner + ImVec2(26, rowHeight - 4));
    widgets.drawText(entryName(palette, id), corner + ImVec2(33, rowHeight / 2), width - surfaceWidth - 37,
                     theme::text);
    widgets.drawText(surface, corner + ImVec2(width - surfaceWidth, rowHeight / 2), surfaceWidth,
                     theme::mutedText);
    ImGui::PopID();
}

void drawMaterialList(Widgets& widgets, const Palette& palette) {
    std::vector<MaterialId> listed;
    std::ranges::copy_if(palette.order, std::back_inserter(listed), [&](MaterialId id) {
        return !palette.entries[id].blank && palette.entries[id].surface != Surface();
    });
    ImGui::Separator();
    if (listed.empty()) {
        widgets.paragraph("Entries with polish, metal, glow or glass are listed here.");
        return;
    }
    // In a low panel the list keeps some rows, and the panel scrolls to them.
    const float least = rowHeight * static_cast<float>(std::min<std::size_t>(listed.size(), 3));
    ImGui::BeginChild("list", {0, std::max(ImGui::GetContentRegionAvail().y, least)});
    drawList("materials", static_cast<int>(listed.size()), std::nullopt,
             [&](int row) { drawMaterialRow(widgets, palette, listed[row]); });
    ImGui::EndChild();
}

} // namespace

void MaterialsPanel::draw(Widgets& widgets) {
    constexpr const char* giveCommand = "model.set-material";
    const Editor& editor = widgets.editor;
    const Palette& palette = *editor.document().store.shown().palette;
    widgets.heading("Materials");
    drawBall(widgets, palette);
    drawFields(widgets, palette.entries[editor.tools.material]);
    if (editor.workspace.commands.find(giveCommand)) {
        widgets.commandButton(giveCommand,
                              {.label = "Give to voxels…", .size = {Widgets::share(1), rowHeight}},
                              "The selection or the layer takes this material, and keeps its colours");
    }
    drawMaterialList(widgets, palette);
}

void MaterialsPanel::drawBall(Widgets& widgets, const Palette& palette) {
    constexpr float side = 80;
    const ToolSettings& tools = widgets.editor.tools;
    const Surface& surface = palette.entries[tools.material].surface;
    const auto pixels = static_cast<int>(std::lround(side * ImGui::GetIO().DisplayFramebufferScale.x));
    if (const std::tuple wanted(tools.colour, surface, pixels); std::exchange(ballShows_, wanted) != wanted) {
        uploadImage(ball_, materialBall(tools.colour, surface, pixels));
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float textWidth = ImGui::GetContentRegionAvail().x - side - 12;
    ImGui::GetWindowDrawList()->AddImage(compat::textureId(ball_.name()), corner,
                                         corner + ImVec2(side, side));
    ImGui::Dummy({side, side});
    widgets.mark("material.preview");

    const std::string kind = describeSurface(surface);
    widgets.drawText(entryName(palette, tools.material), corner + ImVec2(side + 12, 20), textWidth,
                     theme::text);
    widgets.drawText(kind.empty() ? "Matte" : kind, corner + ImVec2(side + 12, 40), textWidth,
                     kind.empty() ? theme::mutedText : theme::accent);
    widgets.drawText(fmt::format("Palette entry {}", tools.material), corner + ImVec2(side + 12, 60),
                     textWidth, theme::mutedText);
}

void MaterialsPanel::drawFields(Widgets& widgets, const PaletteEntry& entry) {
    Values values{{"name", entry.name}, {"liquid", entry.isLiquid()}};
    for (const auto& [name, field] : surfaceFields) {
        values[name] = std::round(entry.surface.*field * 1e4) / 1e4;
    }
    if (edit_ && edit_->call.arguments.at("entry") == Value(std::int64_t{widgets.editor.tools.material})) {
        values[edit_->parameter] = edit_->call.arguments.at(edit_->parameter);
    }
    panel::Items items;
    for (Parameter parameter : widgets.editor.workspace.operations.find(entryOperation)->parameters) {
        const auto found = values.find(parameter.name);
        if (found == values.end() || (parameter.showsWhen && !parameter.showsWhen(values))) {
            continue;
        }
        // The form for an entry may be open too, with fields of the plain names.
        parameter.label = labelOf(parameter);
        parameter.name.insert(0, "material.");
        // Only the name can be left empty.
        const Value empty = parameter.type == ParameterType::Text ? Value(std::string()) : found->second;
        items.emplace_back(panel::Field{parameter, found->second,
                                        [this, &widgets, name = found->first,
                                         empty](const std::optional<Value>& value, panel::Edit state) {
                                            change(widgets, name, value.value_or(empty), state);
                                        }});
    }
    fields_.draw(widgets, items);
    if (fields_.takeFinishedEdit()) {
        commit(widgets);
    }
}

void MaterialsPanel::change(Widgets& widgets, const std::string& parameter, const Value& value,
                            panel::Edit state) {
    Editor& editor = widgets.editor;
    if (edit_ && edit_->parameter != parameter) {
        commit(widgets);
    }
    const bool starts = !edit_;
    if (!edit_) {
        const MaterialId id = editor.tools.material;
        edit_ = Edit{editor.workspace.documentNumber(),
                     parameter,
                     {entryOperation, {editor.document().activeLayer()}, {{"entry", std::int64_t{id}}}}};
        if (editor.document().store.current().palette->entries[id].blank) {
            edit_->call.arguments["colour"] = editor.tools.colour;
        }
    }
    edit_->call.arguments[parameter] = value;
    if (state == panel::Edit::Finished) {
        commit(widgets);
    } else if (state == panel::Edit::Dragging) {
        widgets.later([&editor, starts, call = edit_->call] {
            // Only one edit can be previewed, and a form or a long job comes first.
            if (editor.modes.modal() || editor.document().runner.hasJobs()) {
                return;
            }
            if (starts) {
                editor.workspace.interruptPreview();
            }
            editor.document().runner.preview(call);
        });
    }
}

void MaterialsPanel::commit(Widgets& widgets) {
    if (const std::optional<Edit> edit = std::exchange(edit_, std::nullopt)) {
        widgets.later([&workspace = widgets.editor.workspace, finished = *edit] {
            if (workspace.documentNumber() == finished.document) {
                workspace.run(finished.call);
            }
        });
    }
}

} // namespace tuff
