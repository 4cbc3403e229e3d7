#include "engine/core/text.hpp"
#include "engine/platform/memory.hpp"
#include "ui/panels/panels.hpp"
#include "ui/viewport/breaking/break_form.hpp"
#include "ui/viewport/breaking/break_preview.hpp"
#include "ui/viewport/smooth_view.hpp"
#include "ui/viewport/wording.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {
namespace {

constexpr float margin = 12;

/// A rounded window whose `pivot`, from (0, 0) to (1, 1), is at `place`.
template <class Draw>
void card(const char* name, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags flags, Draw draw) {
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
    widgets.drawText(fmt::format("{}…", progress.stage()), corner + ImVec2(0, 8), width, theme::text);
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
    OpenDocument& open = widgets.bench.document();
    const Progress* progress = nullptr;
    for (const Progress* work : {host.fileProgress(), open.progress(), widgets.bench.exportPreview.progress(),
                                 widgets.bench.check.progress(), widgets.bench.smoothView().progress(),
                                 widgets.bench.breaking() ? widgets.bench.breaking()->progress() : nullptr}) {
        progress = progress ? progress : work;
    }
    if (!progress || progress->stage() == std::string_view(waitingForAnswer)) {
        return;
    }
    frame.redrawWithin(refresh);
    std::function<void()> cancel = host.fileProgress() ? host.cancelFileWork : nullptr;
    if (!cancel && open.runner.progress()) {
        cancel = widgets.bench.commands.find("cancel")->run;
    }
    if (progress->seconds() > patience) {
        card("progress", place, {0.5F, 0}, 0, [&] { drawProgress(widgets, *progress, cancel); });
    }
}

void drawBreakFigures(Widgets& widgets, const Form& form, const Trial& trial) {
    constexpr float width = 190;
    const Rgb colour = form.breaking->progress() ? theme::disabledText : theme::text;
    const auto row = [&](const std::vector<bool>& flags, const char* noun, const char* state) {
        const std::string hit = fmt::format(", {} {}", groupDigits(std::ranges::count(flags, true)), state);
        widgets.paragraph(countOf(flags.size(), noun) + (trial.effects.empty() ? "" : hit), colour, width);
    };
    row(trial.fallen, "piece", "loose");
    row(trial.broken, "bond", "broken");
    Workbench& bench = widgets.bench;
    if (form.offersExport) {
        if (widgets.button("break.export", {.label = "Export…", .size = {84, rowHeight}})) {
            widgets.later([&bench, values = form.values] { exportBroken(bench, values); });
        }
        widgets.tooltip("Export a breakable glTF");
    }
    if (form.breaking->options().hit != HitKind::None) {
        if (form.offersExport) {
            ImGui::SameLine();
        }
        if (widgets.button("break.reset",
                           {.label = "Reset",
                            .size = {84, rowHeight},
                            .obstacle = trial.effects.empty() ? "Click the model to hit it first" : ""})) {
            widgets.later([preview = form.breaking] { preview->reset(); });
        }
        widgets.tooltip("Make it whole again");
    }
}

void drawStatistics(Widgets& widgets, const PictureFigures& figures) {
    const auto row = [&](const char* caption, const std::string& value) {
        widgets.paragraph(caption, theme::mutedText, 80);
        ImGui::SameLine(84);
        widgets.paragraph(value, theme::text, 220);
    };
    row("Frame",
        fmt::format("{:.1f} ms, for {:.0f}% of the picture", 1000 * figures.seconds, 100 * figures.share));
    row("Triangles",
        fmt::format("{} in {}", groupDigits(figures.triangles), countOf(figures.drawCalls, "draw")));
    row("Chunks", fmt::format("{}, cells up to {:g} px", groupDigits(figures.chunks), figures.cellPixels));
    row("Memory", fmt::format("{} MB, of which meshes {} MB", groupDigits(residentMemory() >> 20),
                              groupDigits(figures.meshBytes >> 20)));
    widgets.mark("statistics");
}

void drawAlert(Widgets& widgets) {
    widgets.drawIcon(Icon::Alert, ImGui::GetCursorScreenPos() + ImVec2(9, 8), theme::problem);
    ImGui::Dummy({20, 16});
    ImGui::SameLine();
}

/// One below the other, from `place` down. Returns where the next card may go.
ImVec2 drawBanners(Widgets& widgets, ImVec2 place, float textWidth) {
    for (const auto& named : widgets.bench.banners) {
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

void drawViewportCards(Widgets& widgets, GuiFrame& frame, const GuiHost& host) {
    const ImVec2 corner = toImGui(frame.viewport.corner);
    const ImVec2 size = toImGui(frame.viewport.size);
    if (const std::optional<StartScreen>& start = widgets.bench.startScreen) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
        card("start", corner + ImVec2(size.x / 2, size.y / 2), {0.5F, 0.5F}, 0,
             [&] { drawStartScreen(widgets, *start); });
        ImGui::PopStyleVar();
    }
    const Form* form = widgets.bench.form();
    if (const ExportPreview* preview = widgets.bench.exportPreview.output();
        preview && form && form->exports) {
        card("figures", corner + ImVec2(margin, margin), {0, 0}, 0,
             [&, kind = *form->exports] { drawExportFigures(widgets, *preview, kind); });
    }
    if (const Trial* trial = form && form->breaking ? form->breaking->trial() : nullptr) {
        card("pieces", corner + ImVec2(margin, margin), {0, 0}, 0,
             [&] { drawBreakFigures(widgets, *form, *trial); });
        if (form->breaking->moving()) {
            frame.redrawWithin(0);
        }
    }
    if (form && form->generates) {
        card("generated", corner + ImVec2(margin, margin), {0, 0}, 0, [&] {
            widgets.commandButton("view.walk", {.icon = Icon::Walk, .label = "Walk", .size = {76, rowHeight}},
                                  "Try it from its start point");
            if (!form->previewNote.empty()) {
                widgets.paragraph(form->previewNote, theme::mutedText, 110);
            }
        });
    }
    if (const WorldDraft& world = widgets.bench.world(); world.open && !world.hasWorld() && !form) {
        card("unmade", corner + ImVec2(margin, margin), {0, 0}, ImGuiWindowFlags_NoInputs,
             [&] { widgets.paragraph("Generate builds the world here", theme::mutedText, 220); });
    }
    if (widgets.bench.appearance.statistics) {
        card("statistics", corner + ImVec2(margin, size.y - margin), {0, 1}, ImGuiWindowFlags_NoInputs,
             [&] { drawStatistics(widgets, host.figures()); });
    }
    const ImVec2 belowBanners =
        drawBanners(widgets, corner + ImVec2(size.x / 2, margin), std::clamp(size.x - 260, 100.0F, 460.0F));
    drawWork(widgets, belowBanners, frame, host);

    if (const Notice* notice = widgets.bench.notice()) {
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
