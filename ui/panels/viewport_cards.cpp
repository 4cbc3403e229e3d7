#include "engine/core/text.hpp"
#include "engine/platform/memory.hpp"
#include "ui/panels/panels.hpp"
#include "ui/workspace/background_jobs.hpp"

namespace tuff {
namespace {

constexpr float margin = 12;

/// A rounded window whose `pivot`, from (0, 0) to (1, 1), is at `place`.
template <class Draw>
void card(const char* name, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags flags, const Draw& draw) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    draw();
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void drawProgress(Widgets& widgets, const Progress& progress, const std::function<void()>& cancel) {
    constexpr float width = 180;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    widgets.drawText(fmt::format("{}… {}", progress.stage(), describeTimeLeft(progress.secondsLeft())),
                     corner + ImVec2(0, 8), width, theme::text);
    // Work of unknown length shows a runner that goes to and fro.
    const auto fraction = static_cast<float>(progress.fraction());
    const float from = fraction < 0 ? 0.375F * (1 + static_cast<float>(std::sin(ImGui::GetTime() * 3))) : 0;
    const float to = fraction < 0 ? from + 0.25F : fraction;
    ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(0, 21), corner + ImVec2(width, 25),
                                              ink(theme::hovered), 2);
    ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(width * from, 21),
                                              corner + ImVec2(width * to, 25), ink(theme::accent), 2);
    ImGui::Dummy({width, rowHeight});
    if (cancel) {
        ImGui::SameLine(0, 12);
        if (widgets.button("progress.cancel", {.label = "Cancel", .size = {68, rowHeight}})) {
            widgets.later(cancel);
        }
    }
}

/// Shows the file work if there is any, or else the document's. Work that ends quickly is never shown.
void drawWork(Widgets& widgets, ImVec2 place, GuiFrame& frame, const GuiHost& host) {
    constexpr double patience = 0.3;
    constexpr double refresh = 0.1;
    const OpenDocument& open = widgets.editor.document();
    const Progress* progress = host.fileProgress() ? host.fileProgress() : widgets.editor.progress();
    if (!progress || progress->stage() == std::string_view(waitingForAnswer)) {
        return;
    }
    frame.redrawWithin(refresh);
    std::function<void()> cancel = host.fileProgress() ? host.cancelFileWork : nullptr;
    if (!cancel && open.runner.progress()) {
        cancel = [&editor = widgets.editor] {
            OperationRunner& runner = editor.document().runner;
            runner.hasJobs() ? runner.cancelJobs() : editor.workspace.commands.find("cancel")->run();
        };
    }
    for (const std::unique_ptr<Visualizer>& visualizer : widgets.editor.visualizers) {
        cancel = visualizer->progress() == progress ? visualizer->canceller() : cancel;
    }
    if (progress->seconds() > patience) {
        card("progress", place, {0.5F, 0}, 0, [&] { drawProgress(widgets, *progress, cancel); });
    }
}

void drawStatistics(Widgets& widgets, const FrameStats& stats) {
    const auto row = [&](const char* caption, const std::string& value) {
        widgets.paragraph(caption, theme::mutedText, 80);
        ImGui::SameLine(84);
        widgets.paragraph(value, theme::text, 220);
    };
    row("Frame",
        fmt::format("{:.1f} ms, for {:.0f}% of the picture", 1000 * stats.seconds, 100 * stats.share));
    row("Triangles", fmt::format("{} in {}", groupDigits(stats.triangles), countOf(stats.drawCalls, "draw")));
    row("Chunks", fmt::format("{}, cells up to {:g} px", groupDigits(stats.chunks), stats.cellPixels));
    row("Memory", fmt::format("{} MB, of which meshes {} MB", groupDigits(residentMemory() >> 20),
                              groupDigits(stats.meshBytes >> 20)));
    widgets.mark("statistics");
}

void drawAlert(Widgets& widgets) {
    widgets.drawIcon(Icon::Alert, ImGui::GetCursorScreenPos() + ImVec2(9, 8), theme::problem);
    ImGui::Dummy({20, 16});
    ImGui::SameLine();
}

/// One below the other, from `place` down. Returns where the next card may go.
ImVec2 drawBanners(Widgets& widgets, ImVec2 place, float textWidth) {
    for (const auto& named : widgets.editor.workspace.messages.banners) {
        card(("banner." + named.first).c_str(), place, {0.5F, 0}, 0, [&] {
            drawAlert(widgets);
            ImGui::BeginGroup();
            widgets.paragraph(named.second.text, theme::text, textWidth);
            for (const Banner::Choice& choice : named.second.choices) {
                if (widgets.button(fmt::format("banner.{}.{}", named.first, choice.label),
                                   {.label = choice.label, .size = {92, rowHeight}})) {
                    widgets.later(choice.take);
                }
                ImGui::SameLine();
            }
            ImGui::EndGroup();
            place.y += ImGui::GetWindowHeight() + margin / 2;
        });
    }
    return place;
}

} // namespace

void drawModeCard(Widgets& widgets, const ScreenRect& area, const std::function<void()>& drawItems) {
    // In a split window it leaves the view's name in sight.
    const float top = widgets.editor.views.split() == Split::One ? margin : margin + rowHeight;
    card("mode card", toImGui(area.corner) + ImVec2(margin, top), {0, 0}, 0, drawItems);
}

void drawViewportCards(Widgets& widgets, GuiFrame& frame, const GuiHost& host) {
    const ImVec2 corner = toImGui(frame.views.corner);
    const ImVec2 size = toImGui(frame.views.size);
    if (const std::optional<StartScreen>& start = widgets.editor.workspace.messages.startScreen) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
        card("start", corner + ImVec2(size.x / 2, size.y / 2), {0.5F, 0.5F}, 0,
             [&] { drawStartScreen(widgets, *start); });
        ImGui::PopStyleVar();
    }
    if (widgets.editor.views.appearance.statistics) {
        card("statistics", corner + ImVec2(margin, size.y - margin), {0, 1}, ImGuiWindowFlags_NoInputs,
             [&] { drawStatistics(widgets, host.stats()); });
    }
    const ImVec2 belowBanners =
        drawBanners(widgets, corner + ImVec2(size.x / 2, margin), std::clamp(size.x - 260, 100.0F, 460.0F));
    drawWork(widgets, belowBanners, frame, host);

    if (const Notice* notice = widgets.editor.workspace.messages.notice()) {
        frame.redrawWithin(
            std::chrono::duration<double>(notice->expiry - std::chrono::steady_clock::now()).count());
        card("notice", corner + ImVec2(size.x / 2, size.y - 2 * margin), {0.5F, 1}, ImGuiWindowFlags_NoInputs,
             [&] {
                 if (notice->kind == Notice::Kind::Problem) {
                     drawAlert(widgets);
                 }
                 widgets.paragraph(notice->text, theme::text, std::clamp(size.x - 100, 100.0F, 560.0F));
             });
    }
}

} // namespace tuff
