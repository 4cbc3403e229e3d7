#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "ui/panels/panels.hpp"
#include "ui/workspace/every_frame.hpp"

namespace tuff {
namespace {

constexpr float scrollBarHeight = 7;

/// Where the blocks of the frames lie. If they would be too thin to hit, only some show, and they scroll.
struct FrameStrip {
    int count = 0;
    float step = 0;
    float width = 0;
    float scroll = 0;

    static FrameStrip of(int count, float room) {
        constexpr float thinnest = 8;
        const float fitting = std::min(room / static_cast<float>(count), 30.0F);
        const float numbered = std::max(ImGui::CalcTextSize(std::to_string(count).c_str()).x + 12, 24.0F);
        return fitting >= thinnest ? FrameStrip{count, fitting, fitting * static_cast<float>(count)}
                                   : FrameStrip{count, std::round(numbered), room};
    }

    float length() const { return step * static_cast<float>(count); }
    bool scrolls() const { return length() > width; }
    float height() const { return rowHeight - (scrolls() ? scrollBarHeight : 0); }
    float leftOf(int frame) const { return std::round(step * static_cast<float>(frame) - scroll); }
    /// A place beyond an end counts as just beyond it, so a drag there scrolls on.
    int frameAt(float x) const {
        return std::clamp(static_cast<int>((std::clamp(x, -step, width + step) + scroll) / step), 0,
                          count - 1);
    }
};

/// The strip follows the wheel, its scroll bar, and the frame on show when that changes.
void scrollFrames(Widgets& widgets, FrameStrip& strip, ImVec2 corner, int shown) {
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    float scroll = memory.GetFloat(ImGui::GetID("scroll"));
    if (memory.GetInt(ImGui::GetID("followed"), -1) != shown) {
        const float left = strip.step * static_cast<float>(shown);
        scroll = std::max(std::min(scroll, left), left + strip.step - strip.width);
    }
    if (ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect(corner, corner + ImVec2(strip.width, rowHeight))) {
        scroll -= 3 * strip.step * ImGui::GetIO().MouseWheel;
    }
    const float thumb =
        std::min(std::max(strip.width * strip.width / strip.length(), 24.0F), strip.width / 2);
    const float travel = (strip.length() - strip.width) / (strip.width - thumb);
    const ImVec2 bar = corner + ImVec2(0, strip.height());
    ImGui::SetCursorScreenPos(bar);
    ImGui::InvisibleButton("scroll bar", {strip.width, scrollBarHeight});
    widgets.mark("frames.scroll");
    if (ImGui::IsItemActive()) {
        scroll = (ImGui::GetMousePos().x - bar.x - thumb / 2) * travel;
    }
    strip.scroll = std::clamp(scroll, 0.0F, strip.length() - strip.width);
    memory.SetFloat(ImGui::GetID("scroll"), strip.scroll);
    memory.SetInt(ImGui::GetID("followed"), shown);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = std::round(strip.scroll / travel);
    list.AddRectFilled(bar + ImVec2(0, 2), bar + ImVec2(strip.width, scrollBarHeight), ink(theme::well), 2);
    list.AddRectFilled(
        bar + ImVec2(left, 2), bar + ImVec2(left + thumb, scrollBarHeight),
        ink(ImGui::IsItemHovered() || ImGui::IsItemActive() ? theme::mutedText : theme::disabledText), 2);
    ImGui::SetCursorScreenPos(corner);
}

void drawBlocks(Widgets& widgets, const FrameStrip& strip, ImVec2 corner, int shown) {
    ImGui::PushClipRect(corner, corner + ImVec2(strip.width, rowHeight), true);
    for (int frame = strip.frameAt(0); frame <= strip.frameAt(strip.width); ++frame) {
        const ImVec2 from = corner + ImVec2(strip.leftOf(frame), 0);
        const std::string number = std::to_string(frame + 1);
        const float numberWidth = ImGui::CalcTextSize(number.c_str()).x;
        ImGui::GetWindowDrawList()->AddRectFilled(from, from + ImVec2(strip.step - 2, strip.height()),
                                                  ink(frame == shown ? theme::accent : theme::control), 3);
        if (numberWidth + 5 < strip.step) {
            widgets.drawText(number, from + ImVec2((strip.step - 2 - numberWidth) / 2, strip.height() / 2),
                             strip.step, frame == shown ? theme::onAccent : theme::mutedText);
        }
    }
    ImGui::PopClipRect();
}

/// A block for each frame, which a click or a drag goes to.
void drawFrames(Widgets& widgets, const GroupContent& group, int shown, float width) {
    FrameStrip strip = FrameStrip::of(static_cast<int>(group.children.size()), width);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();
    if (strip.scrolls()) {
        scrollFrames(widgets, strip, corner, shown);
    }
    drawBlocks(widgets, strip, corner, shown);
    ImGui::InvisibleButton("frames", {strip.width, strip.height()});
    widgets.mark("frames");
    const int under = strip.frameAt(ImGui::GetMousePos().x - corner.x);
    if (!widgets.editor.document().runner.editing() &&
        (ImGui::IsItemActivated() || (ImGui::IsItemActive() && under != shown))) {
        widgets.later([&editor = widgets.editor, frame = group.children[under]->id] {
            const OpenDocument& open = editor.document();
            editor.workspace.goToLayer(layerToEditIn(open.store.current(), frame, open.activeLayer()));
        });
    }
    ImGui::EndGroup();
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
