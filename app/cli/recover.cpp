#include "app/cli/commands.hpp"
#include "engine/storage/journal/recovery.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace tuff::cli {
namespace {

std::string timeOf(const JournalState& state) {
    // The year 10,000 and beyond can come only from a damaged record.
    constexpr std::int64_t latest = 253'402'300'799;
    const std::time_t seconds =
        std::clamp<std::int64_t>(state.time.time_since_epoch().count() / 1000, 0, latest);
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(seconds));
}

std::string journalsAsText(const std::vector<Recoverable>& found) {
    std::string text;
    for (const Recoverable& work : found) {
        const std::string file = work.state ? cleanText(utf8Of(work.state->origin.path)) : "";
        text += work.state
                    ? fmt::format("{}  {}  {}{}\n", cleanText(work.slot.name()), timeOf(*work.state),
                                  file.empty() ? "(never saved)" : file,
                                  work.state->beforeDamage ? fmt::format("  ({})", damagedJournalRemark) : "")
                    : fmt::format("{}  {}\n", cleanText(work.slot.name()), work.state.error().text());
    }
    return text;
}

std::string journalsAsJson(const std::vector<Recoverable>& found) {
    nlohmann::json list = nlohmann::json::array();
    for (const Recoverable& work : found) {
        nlohmann::json item{{"id", cleanText(work.slot.name())}};
        if (work.state) {
            item["time"] = timeOf(*work.state);
            item["file"] = cleanText(utf8Of(work.state->origin.path));
            if (work.state->beforeDamage) {
                item["warning"] = damagedJournalRemark;
            }
        } else {
            item["error"] = work.state.error().text();
        }
        list.push_back(std::move(item));
    }
    return list.dump() + "\n";
}

} // namespace

Status runRecover(const RecoverCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    if (!command.journal.empty() && command.output.empty() && !command.discard) {
        return failUsage("name the .tuff file to write, or give --discard");
    }
    if (!command.output.empty() && extensionOf(command.output) != ".tuff") {
        return inFile<void>(command.output,
                            failUsage("the name must end in .tuff, as no other format keeps everything"));
    }
    if (pathExists(command.output)) {
        return inFile<void>(command.output,
                            fail("it exists, and recovered work replaces no file; choose another name"));
    }
    TUFF_TRY(found, findRecoverable(journalFolder(), Terminal::progress()));
    if (command.journal.empty()) {
        return terminal.printResult(command.json ? journalsAsJson(found) : journalsAsText(found));
    }
    const auto chosen =
        std::ranges::find(found, command.journal, [](const Recoverable& work) { return work.slot.name(); });
    if (chosen == found.end()) {
        return fail("there is no journal \"{}\", or an editor is using it; `tuff-cli recover` lists them",
                    command.journal);
    }
    if (!command.output.empty()) {
        TUFF_TRY(state, chosen->state);
        if (state.beforeDamage) {
            terminal.warn(command.output,
                          {fmt::format("it is the work as of {}; {}", timeOf(state), damagedJournalRemark)});
        }
        TUFF_CHECK(saveOutput({.output = command.output}, terminal, state.document,
                              {toolbox.formats.find(nativeFormat)}));
    }
    if (command.discard) {
        chosen->slot.discard();
    }
    return {};
}

} // namespace tuff::cli
