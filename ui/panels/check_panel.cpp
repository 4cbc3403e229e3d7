#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/parameters/arguments.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

struct Wording {
    const char* heading;
    const char* help;
    const char* operation;
    const char* fix;
};

/// By FlawKind.
constexpr std::array<Wording, 3> wordings{
    {{"Floating", "Parts that are not joined to the largest one, and do not stand on its ground",
      "remove-floating", "Remove"},
     {"Cavities", "Sealed spaces, which cost triangles that nobody sees and trap resin in a print",
      "fill-cavities", "Fill"},
     {"Edge contacts", "Voxels that touch only along an edge, where a print falls apart", "join-edges",
      "Join"}}};

/// A heading if it has no flaw.
struct Row {
    FlawKind kind;
    const Flaw* flaw;
};

void drawFixButton(Widgets& widgets, const Row& row, const std::string& name) {
    constexpr float width = 78;
    Workbench& bench = widgets.bench;
    const Wording& wording = wordings[static_cast<int>(row.kind)];
    ImGui::SetCursorScreenPos({ImGui::GetItemRectMax().x - width, ImGui::GetItemRectMin().y + 2});
    const std::string label = fmt::format("{}{}", wording.fix, row.flaw ? "" : " all");
    if (widgets.button(name + ".fix",
                       {.label = label,
                        .size = {width, rowHeight - 4},
                        .obstacle = bench.check.progress() ? "Wait for the check to end" : ""})) {
        Values arguments = row.flaw ? Values{{"at", row.flaw->at}} : Values{{"current_frame", true}};
        if (bench.checkingForPrint) {
            const Values forPrint{{"joined_by", std::string("faces")}, {"behind_glass", true}};
            arguments.merge(valuesFor(bench.operations.find(wording.operation)->parameters, forPrint));
        }
        widgets.later([&bench, call = OperationCall{wording.operation, LayerId::None, arguments}] {
            // A selection would confine the fix to one layer.
            if (!bench.document().store.current().selection.empty()) {
                bench.commands.find("select.none")->run();
            }
            bench.run(call);
        });
    }
    widgets.tooltip(bench.operations.find(wording.operation)->help);
}

/// A click lists the flaws of its kind.
void drawHeading(Widgets& widgets, Viewport& viewport, FlawKind kind, const Inspection& inspection) {
    const Wording& wording = wordings[static_cast<int>(kind)];
    const std::uint64_t count = inspection.counts[static_cast<int>(kind)];
    const std::string name = fmt::format("check.{}", wording.operation);
    const float top = ImGui::GetCursorPosY();
    ImGui::PushID(name.c_str());
    if (listRow(false) && count > 0) {
        widgets.later([&viewport, kind, at = std::ranges::find(inspection.flaws, kind, &Flaw::kind)->at] {
            viewport.showFlaw(kind, at);
        });
    }
    widgets.mark(name);
    widgets.tooltip(
        wording.help, {},
        count > Inspection::mostListed ? fmt::format("{} of them are listed.", Inspection::mostListed) : "");
    widgets.drawText(fmt::format("{}: {}", wording.heading, count == 0 ? "none" : groupDigits(count)),
                     ImGui::GetItemRectMin() + ImVec2(0, rowHeight / 2),
                     ImGui::GetItemRectSize().x - (count == 0 ? 0.0F : 80.0F),
                     count == 0 ? theme::mutedText : theme::accent);
    if (count > 0) {
        drawFixButton(widgets, {kind, nullptr}, name);
    }
    ImGui::PopID();
    ImGui::SetCursorPosY(top + rowHeight);
}

void drawFlaw(Widgets& widgets, Viewport& viewport, const Row& row, const std::string& name) {
    const bool shown = widgets.bench.shownFlaw() == row.flaw;
    if (listRow(shown)) {
        widgets.later([&viewport, kind = row.kind, at = row.flaw->at] { viewport.showFlaw(kind, at); });
    }
    widgets.mark(name);
    const std::string size = row.kind == FlawKind::EdgeContact ? groupDigits(row.flaw->size) + " long"
                                                               : countOf(row.flaw->size, "voxel");
    const Int3 at = row.flaw->at;
    widgets.drawText(shown ? size : fmt::format("{} at {}, {}, {}", size, at.x, at.y, at.z),
                     ImGui::GetItemRectMin() + ImVec2(10, rowHeight / 2),
                     ImGui::GetItemRectSize().x - (shown ? 90.0F : 12.0F), theme::text);
    if (shown) {
        drawFixButton(widgets, row, name);
    }
}

} // namespace

void drawCheckPanel(Widgets& widgets, Viewport& viewport) {
    const auto& work = widgets.bench.check;
    widgets.heading(work.progress() ? "Checking…" : "Check", {{"check.close", Icon::Close}});
    const ModelCheck* check = work.output();
    if (!check) {
        widgets.paragraph(work.result() ? capitalised(cleanText(work.result()->error().cause)) : "",
                          theme::problem);
        return;
    }
    const Inspection& inspection = check->inspection;
    widgets.paragraph(inspection.parts == 0
                          ? "There are no visible voxels."
                          : fmt::format("{} is in {}.",
                                        longestFlipbook(widgets.bench.document().store.current()) > 1
                                            ? "This frame"
                                            : "The model",
                                        countOf(inspection.parts, "part")));
    widgets.commandButton("check.print",
                          {.label = "For 3D printing", .size = {ImGui::GetContentRegionAvail().x, rowHeight}},
                          "Only faces join voxels, and spaces behind glass are cavities too");
    for (const FlawKind kind : {FlawKind::Floating, FlawKind::Cavity, FlawKind::EdgeContact}) {
        drawHeading(widgets, viewport, kind, inspection);
    }
    ImGui::Separator();
    if (inspection.flaws.empty()) {
        return;
    }
    const auto& chosen = widgets.bench.chosenFlaw;
    const FlawKind listed = chosen && inspection.counts[static_cast<int>(chosen->first)] > 0
                                ? chosen->first
                                : inspection.flaws.front().kind;
    const auto flaws = std::ranges::equal_range(inspection.flaws, listed, {}, &Flaw::kind);
    widgets.paragraph(wordings[static_cast<int>(listed)].heading);
    drawList("flaws", static_cast<int>(flaws.size()), std::nullopt, [&](int i) {
        ImGui::PushID(i);
        drawFlaw(widgets, viewport, {listed, &flaws[i]}, fmt::format("check.{}", i));
        ImGui::PopID();
    });
}

} // namespace tuff
