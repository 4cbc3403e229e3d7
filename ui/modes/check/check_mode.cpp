#include "ui/modes/check/check_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/parameters/arguments.hpp"

#include <algorithm>
#include <array>

namespace tuff {
namespace {

struct FlawWording {
    const char* heading;
    const char* help;
    const char* operation;
    const char* fix;
};

const FlawWording& wordingOf(FlawKind kind) {
    static constexpr std::array<FlawWording, 3> wordings{
        {{"Floating", "Parts that are not joined to the largest one, and do not stand on its ground",
          "remove-floating", "Remove"},
         {"Cavities", "Sealed spaces, which cost triangles that nobody sees and trap resin in a print",
          "fill-cavities", "Fill"},
         {"Edge contacts", "Voxels that touch only along an edge, where a print falls apart", "join-edges",
          "Join"}}};
    return wordings[static_cast<int>(kind)];
}

} // namespace

void CheckMode::update() {
    const Document& current = editor_.document().store.current();
    work_.follow(ModelCheck::Request{current.layers, forPrint_ ? FlawRules::inPrint()
                                                               : FlawRules::onScreen(*current.palette)});
}

const Flaw* CheckMode::shownFlaw() const {
    return result() && chosen_ ? result()->find(chosen_->first, chosen_->second) : nullptr;
}

void CheckMode::show(FlawKind kind, Int3 at) {
    // Enough of its surroundings to see where it is.
    constexpr int margin = 6;
    chosen_.emplace(kind, at);
    if (const Flaw* flaw = shownFlaw()) {
        const Placement& grid = result()->grid;
        for (Viewport* view : editor_.views.shown()) {
            view->frame(WorldBox::of(flaw->cells.cells().bounds().grown(margin), grid), grid.voxelSize);
        }
    }
}

void CheckMode::addToOverlay(Overlay& overlay, const Viewport&) const {
    if (const Flaw* flaw = shownFlaw()) {
        result()->draw(*flaw, overlay);
    }
}

panel::Button CheckMode::fixButton(FlawKind kind, const Flaw* flaw, const std::string& row) const {
    const FlawWording& wording = wordingOf(kind);
    const Operation& operation = *editor_.workspace.operations.find(wording.operation);
    Values arguments = flaw ? Values{{"at", flaw->at}} : Values{{"current_frame", true}};
    if (forPrint_) {
        arguments.merge(
            valuesFor(operation.parameters, {{"joined_by", std::string("faces")}, {"behind_glass", true}}));
    }
    const auto fix = [&editor = editor_, call = OperationCall{operation.name, {}, arguments}] {
        // A selection would confine the fix to one layer.
        if (!editor.document().store.current().selection.empty()) {
            editor.workspace.commands.find("select.none")->run();
        }
        editor.workspace.run(call);
    };
    return {.name = row + ".fix",
            .label = fmt::format("{}{}", wording.fix, flaw ? "" : " all"),
            .press = fix,
            .help = operation.help,
            .disabledReason = progress() ? "Wait for the check to end" : ""};
}

/// A click lists the flaws of its kind.
panel::Row CheckMode::kindRow(FlawKind kind) {
    const Inspection& inspection = result()->inspection;
    const FlawWording& wording = wordingOf(kind);
    const std::uint64_t count = inspection.counts[static_cast<int>(kind)];
    panel::Row row{.name = fmt::format("check.{}", wording.operation),
                   .text = fmt::format("{}: {}", wording.heading, count == 0 ? "none" : groupDigits(count)),
                   .tone = count == 0 ? panel::Tone::Muted : panel::Tone::Accent,
                   .help = wording.help};
    if (count > Inspection::mostListed) {
        row.help += fmt::format(". {} of them are listed", Inspection::mostListed);
    }
    if (count > 0) {
        row.choose = [this, kind, at = std::ranges::find(inspection.flaws, kind, &Flaw::kind)->at] {
            show(kind, at);
        };
        row.button = fixButton(kind, nullptr, row.name);
    }
    return row;
}

panel::Row CheckMode::flawRow(const Flaw& flaw, int index) {
    const std::string size =
        flaw.kind == FlawKind::EdgeContact ? groupDigits(flaw.size) + " long" : countOf(flaw.size, "voxel");
    panel::Row row{.name = fmt::format("check.{}", index),
                   .text = fmt::format("{} at {}, {}, {}", size, flaw.at.x, flaw.at.y, flaw.at.z),
                   .choose = [this, kind = flaw.kind, at = flaw.at] { show(kind, at); },
                   .selected = shownFlaw() == &flaw};
    if (row.selected) {
        row.text = size;
        row.button = fixButton(flaw.kind, &flaw, row.name);
    }
    return row;
}

ModePanel CheckMode::makePanel() {
    ModePanel made{.title = progress() ? "Checking…" : "Check",
                   .titleButtons = {{.name = "check.close", .icon = Icon::Close}},
                   .besideToolOptions = true};
    if (!result()) {
        made.header = {
            panel::Text{work_.result() ? describeError(work_.result()->error()) : "", panel::Tone::Problem}};
        return made;
    }
    const Inspection& inspection = result()->inspection;
    const char* subject =
        longestFlipbook(editor_.document().store.current()) > 1 ? "This frame" : "The model";
    constexpr int kinds = 3;
    made.header = {
        panel::Text{inspection.parts == 0
                        ? "There are no visible voxels."
                        : fmt::format("{} is in {}.", subject, countOf(inspection.parts, "part"))},
        panel::ButtonRow{{{.name = "check.print",
                           .label = "For 3D printing",
                           .help = "Only faces join voxels, and spaces behind glass are cavities too"}}},
        panel::List{"kinds", kinds, [this](int kind) { return kindRow(static_cast<FlawKind>(kind)); },
                    kinds}};
    if (inspection.flaws.empty()) {
        return made;
    }
    const FlawKind listed = chosen_ && inspection.counts[static_cast<int>(chosen_->first)] > 0
                                ? chosen_->first
                                : inspection.flaws.front().kind;
    const auto flaws = std::ranges::equal_range(inspection.flaws, listed, {}, &Flaw::kind);
    made.body = {panel::Text{wordingOf(listed).heading},
                 panel::List{"flaws", static_cast<int>(flaws.size()),
                             [this, flaws](int i) { return flawRow(flaws[i], i); }}};
    return made;
}

void addCheckMode(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    ModeSwitcher& modes = editor.modes;
    const auto forPrint = std::make_shared<bool>();
    const auto running = [&modes] { return modes.as<CheckMode>() != nullptr; };
    const auto toggle = [=, &editor, &modes] {
        running() ? modes.cancel() : modes.enter<CheckMode>(std::ref(editor), std::cref(*forPrint));
    };
    commands.add({"model.check", "Check Panel", {}, toggle, {}, running});
    commands.add(switchCommand("check.print", "Check for 3D Printing", {}, *forPrint));
    commands.add({"check.close",
                  "Close Check Panel",
                  {},
                  [&modes] { modes.cancel(); },
                  {{running, "The Check panel is not open"}}});
}

} // namespace tuff
