#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "ui/panels/panels.hpp"
#include "ui/workspace/every_frame.hpp"

namespace tuff {
namespace {

/// A block for each frame, which a click or a drag goes to.
void drawFrames(Widgets& widgets, const GroupContent& group, int shown, float width) {
    const auto count = static_cast<int>(group.children.size());
    const float step = std::min(width / static_cast<float>(count), 30.0F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    for (int frame = 0; frame < count; ++frame) {
        const ImVec2 from = corner + ImVec2(std::round(step * static_cast<float>(frame)), 0);
        const std::string number = std::to_string(frame + 1);
        const float numberWidth = ImGui::CalcTextSize(number.c_str()).x;
        ImGui::GetWindowDrawList()->AddRectFilled(from, from + ImVec2(std::max(step - 2, 1.0F), rowHeight),
                                                  ink(frame == shown ? theme::accent : theme::control), 3);
        if (numberWidth + 5 < step) {
            widgets.drawText(number, from + ImVec2((step - 2 - numberWidth) / 2, rowHeight / 2), step,
                             frame == shown ? theme::onAccent : theme::mutedText);
        }
    }
    ImGui::InvisibleButton("frames", {step * static_cast<float>(count), rowHeight});
    widgets.mark("frames");
    // With no pointer, ImGui gives a position that no int can hold.
    const auto under = static_cast<int>(
        std::clamp((ImGui::GetMousePos().x - corner.x) / step, 0.0F, static_cast<float>(count - 1)));
    if (!widgets.editor.document().runner.editing() &&
        (ImGui::IsItemActivated() || (ImGui::IsItemActive() && under != shown))) {
        widgets.later([&editor = widgets.editor, frame = group.children[under]->id] {
            const OpenDocument& open = editor.document();
            editor.workspace.goToLayer(layerToEditIn(open.store.current(), frame, open.activeLayer()));
        });
    }
}

void drawDuration(Widgets& widgets, const Layer& frame) {
    ImGui::SetNextItemWidth(48);
    std::string text = std::to_string(frame.frameMilliseconds);
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    if (widgets.textField("frame.duration", text, ImGuiInputTextFlags_AutoSelectAll)) {
        memory.SetInt(ImGui::GetID("typed"), parseNumber<int>(text).value_or(frame.frameMilliseconds));
    }
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        widgets.later(
            [&editor = widgets.editor, id = frame.id, typed = memory.GetInt(ImGui::GetID("typed"))] {
                editor.run("set-layer", {{"duration", std::int64_t{typed}}}, id);
            });
    }
    widgets.tooltip("How long this frame shows");
    ImGui::SameLine();
    widgets.drawText("ms", ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), 24, theme::mutedText);
}

} // namespace

const Layer* flipbookInHand(const OpenDocument& open) {
    const Result<Outcome>* preview = open.runner.previewed();
    const Document& shown = open.store.shown();
    return flipbookAround(shown, preview && *preview ? (*preview)->layer : open.activeLayer());
}

void drawFrameBar(Widgets& widgets, const Layer& flipbook) {
    constexpr float roomAtEnd = 228;
    const OpenDocument& open = widgets.editor.document();
    const GroupContent& group = *flipbook.asGroup();
    const bool editable = !widgets.editor.modes.modal();
    widgets.commandButton("frame.previous", {.icon = Icon::Previous, .flat = true});
    ImGui::SameLine(0, 0);
    widgets.commandButton("frame.play",
                          {.icon = open.playhead.playing() ? Icon::Pause : Icon::Play, .flat = true});
    ImGui::SameLine(0, 0);
    widgets.commandButton("frame.next", {.icon = Icon::Next, .flat = true});
    ImGui::SameLine(0, 10);
    const int shown = open.shownPosed().find(flipbook.id)->asGroup()->currentFrame;
    drawFrames(widgets, group, shown, std::max(ImGui::GetContentRegionAvail().x - roomAtEnd, 20.0F));
    if (editable) {
        ImGui::SameLine();
        widgets.commandButton("frame.duplicate",
                              {.icon = Icon::Plus, .flat = true, .colour = theme::mutedText});
        ImGui::SameLine(0, 0);
        widgets.commandButton("frame.delete",
                              {.icon = Icon::Delete, .flat = true, .colour = theme::mutedText});
        ImGui::SameLine();
        widgets.commandButton("frame.all", {.label = "All frames", .size = {80, rowHeight}},
                              "What you add, erase or paint goes into every frame, at the same place");
        ImGui::SameLine(0, 8);
        drawDuration(widgets, *group.children[group.currentFrame]);
    }
}

} // namespace tuff
