#include "app/cli/commands.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/edit/flaws.hpp"

namespace tuff::cli {
namespace {

struct Wording {
    const char* kind;
    const char* key;
    const char* heading;
    const char* operation;
    const char* flagsForPrint;
};

/// By FlawKind.
constexpr std::array<Wording, 3> wordings{
    {{"floating", "floating_parts", "floating parts", "remove-floating", " --joined-by faces"},
     {"cavity", "sealed_cavities", "sealed cavities", "fill-cavities", " --behind-glass"},
     {"edge_contact", "edge_contacts", "edge-only contacts", "join-edges", ""}}};

std::string inspectionAsJson(const Inspection& inspection) {
    std::string text = fmt::format(R"({{"parts": {})", inspection.parts);
    for (std::size_t kind = 0; kind < wordings.size(); ++kind) {
        text += fmt::format(R"(, "{}": {})", wordings[kind].key, inspection.counts[kind]);
    }
    std::vector<std::string> findings;
    for (const Flaw& flaw : inspection.flaws) {
        const Box box = flaw.cells.cells().bounds();
        findings.push_back(
            fmt::format(R"({{"kind": "{}", "voxels": {}, "at": [{}], "min": [{}], "max": [{}]}})",
                        wordings[static_cast<int>(flaw.kind)].kind, flaw.size, formatValue(flaw.at),
                        formatValue(box.min), formatValue(box.max - 1)));
    }
    return fmt::format("{}, \"findings\": [{}]}}\n", text, joinText(findings, ", "));
}

std::string inspectionAsText(const Inspection& inspection, bool forPrint) {
    constexpr std::uint64_t mostShown = 10;
    std::string text = fmt::format("parts: {}\n", inspection.parts);
    for (int kind = 0; kind < std::ssize(wordings); ++kind) {
        const std::uint64_t count = inspection.counts[kind];
        text +=
            fmt::format("{}: {}{}\n", wordings[kind].heading, count,
                        count == 0 ? ""
                                   : fmt::format(" (to fix: tuff-cli apply {}{})", wordings[kind].operation,
                                                 forPrint ? wordings[kind].flagsForPrint : ""));
        std::uint64_t shown = 0;
        for (const Flaw& flaw : inspection.flaws) {
            if (static_cast<int>(flaw.kind) == kind && shown++ < mostShown) {
                text += fmt::format("  {} at {}\n", countOf(flaw.size, "voxel"), formatValue(flaw.at));
            }
        }
        text += count > mostShown ? fmt::format("  and {} more\n", groupDigits(count - mostShown)) : "";
    }
    return text;
}

} // namespace

Status runCheck(const CheckCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(loaded, loadInput(command.files, toolbox, terminal));
    const int frames = longestFlipbook(loaded.document);
    if (command.frame.value_or(0) >= frames) {
        return inFile<void>(command.files.input,
                            failUsage("--frame counts from 0, and there {} only {}",
                                      frames == 1 ? "is" : "are", countOf(frames, "frame")));
    }
    if (frames > 1 && !command.frame) {
        terminal.warn(command.files.input,
                      {fmt::format("checked only the first of {} frames; --frame chooses another", frames)});
    }
    showFrames(loaded.document, [&](const GroupContent& flipbook) {
        return command.frame.value_or(0) % static_cast<int>(flipbook.children.size());
    });
    TUFF_TRY(flat, inFile(command.files.input, flatten(loaded.document, Terminal::progress())));
    terminal.warn(command.files.input, flat.warnings);
    const FlawRules rules =
        command.forPrint ? FlawRules::inPrint() : FlawRules::onScreen(*loaded.document.palette);
    TUFF_TRY(inspection, inFile(command.files.input, inspect(flat.volume, Terminal::progress(), rules)));
    TUFF_CHECK(terminal.printResult(command.json ? inspectionAsJson(inspection)
                                                 : inspectionAsText(inspection, command.forPrint)));
    return command.files.strict && !inspection.flaws.empty()
               ? inFile<void>(command.files.input, fail("the check found flaws"))
               : Status();
}

} // namespace tuff::cli
