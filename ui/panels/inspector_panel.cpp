#include "ui/panels/inspector_panel.hpp"

#include "engine/core/text.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/tools/typed_numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

struct InspectorRow {
    const char* name;
    const char* label;
    const char* help;
};

/// In the order of ObjectProperty.
constexpr std::array<InspectorRow, 5> inspectorRows{{
    {"position", "Position", "Where its pivot lies in its parent, in voxels"},
    {"rotation", "Rotation", "In degrees about its pivot. No voxel changes"},
    {"scale", "Scale", "About its pivot. No voxel changes"},
    {"size", "Size", "In voxels, along its own axes. Typing a size sets the scale"},
    {"pivot", "Pivot", "In voxels from its lowest corner. The Object tool drags it too"},
}};

std::string inspectorTitle(const Document& document, const ChosenObjects& chosen) {
    if (chosen.each.size() > 1) {
        return countOf(chosen.each.size(), "layer");
    }
    const ChosenObject& object = chosen.each.front();
    return document.find(object.id)->name + (object.transform.axes.mirrors() ? "  (flipped)" : "");
}

void drawInspectorButtons(Widgets& widgets) {
    const ImVec2 size(Widgets::share(4), rowHeight);
    for (const auto& [command, label] : {std::pair("layer.pivot", "Pivot…"),
                                         {"object.drop", "Drop"},
                                         {"object.straighten", "Reset"},
                                         {"object.bake", "Bake"}}) {
        widgets.commandButton(command, {.label = label, .size = size});
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

} // namespace

void InspectorPanel::draw(Widgets& widgets) {
    constexpr float labelWidth = 58;
    widgets.heading("Inspector");
    const OpenDocument& open = widgets.editor.document();
    const ChosenObjects& chosen = open.chosenObjects();
    if (chosen.each.empty()) {
        widgets.paragraph("Click a layer to see its position, rotation and size.");
        return;
    }
    const float width = ImGui::GetContentRegionAvail().x;
    widgets.drawText(inspectorTitle(open.store.shown(), chosen), ImGui::GetCursorScreenPos() + ImVec2(0, 8),
                     width, theme::text);
    ImGui::Dummy({width, 16});
    for (std::size_t i = 0; i < inspectorRows.size(); ++i) {
        widgets.drawText(inspectorRows[i].label,
                         ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetFrameHeight() / 2), labelWidth,
                         theme::mutedText);
        ImGui::Dummy({labelWidth - 4, ImGui::GetFrameHeight()});
        widgets.tooltip(inspectorRows[i].help);
        ImGui::SameLine();
        const float field = Widgets::share(3);
        for (int axis = 0; axis < 3; ++axis) {
            ImGui::SetNextItemWidth(field);
            drawField(widgets, static_cast<ObjectProperty>(i), axis);
            ImGui::SameLine();
        }
        ImGui::NewLine();
    }
    drawInspectorButtons(widgets);
}

void InspectorPanel::drawField(Widgets& widgets, ObjectProperty property, int axis) {
    const ChosenObjects& chosen = widgets.editor.document().chosenObjects();
    const double first = chosen.each.front().valueOf(property)[axis];
    const bool same = std::ranges::all_of(chosen.each, [&](const ChosenObject& object) {
        return std::abs(object.valueOf(property)[axis] - first) < 1e-6;
    });
    const std::string shown = same ? describeNumber(first) : "…";

    std::string text = shown;
    const std::string name =
        fmt::format("inspector.{}.{}", inspectorRows[static_cast<int>(property)].name, "xyz"[axis]);
    if (widgets.textField(name, text, ImGuiInputTextFlags_AutoSelectAll)) {
        typed_ = text;
        edited_ = chosen;
    }
    markAxis(axis);
    if (ImGui::IsItemActivated()) {
        widgets.later([&editor = widgets.editor] { editor.document().playhead.stop(); });
    }
    // Esc puts the old text back.
    if (!ImGui::IsItemDeactivatedAfterEdit() || edited_.each.empty() ||
        compat::keyPressed(PanelKey::Escape) || typed_ == shown) {
        return;
    }
    widgets.later([&workspace = widgets.editor.workspace, objects = edited_, typed = typed_, property, axis] {
        const std::optional<double> number = evaluateArithmetic(typed);
        const bool resizes = property == ObjectProperty::Scale || property == ObjectProperty::Size;
        if (!number) {
            workspace.messages.inform(fmt::format("“{}” is not a number", typed), Notice::Kind::Problem);
        } else if (resizes && *number <= 0) {
            workspace.messages.inform(fmt::format("That must be above 0. {} flips a layer",
                                                  workspace.describe(fmt::format("flip.{}", "xyz"[axis]))),
                                      Notice::Kind::Problem);
        } else {
            workspace.run(objects.callToSet(workspace.operations, property, axis, *number));
        }
    });
}

} // namespace tuff
