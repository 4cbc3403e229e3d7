#pragma once

#include "engine/script/plugins/plugin.hpp"
#include "engine/script/script.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/text.hpp"

#include <mutex>

namespace tuff::test {

/// Runs scripts and plugins from text, and keeps what they print.
struct ScriptRig {
    Toolbox toolbox;
    TemporaryFolder folder;
    std::mutex mutex;
    std::string printed;
    std::string traceback;
    ScriptHost host{[this](ScriptLine kind, std::string_view text) {
        const std::scoped_lock lock(mutex);
        (kind == ScriptLine::Output ? printed : traceback) += std::string(text) + "\n";
    }};
    std::vector<Plugin> plugins;

    Result<Outcome> run(std::string_view text, const Document& document, Progress& progress) const {
        writeText(folder / "a.lua", text);
        return runOperation(toolbox.operations,
                            scriptCall(toolbox, host, folder / "a.lua", {}, LayerId::None), document,
                            progress);
    }
    Result<Outcome> run(std::string_view text, const Document& document = Document::withVolume({})) const {
        Progress progress;
        return run(text, document, progress);
    }

    /// What it prints, or else its error.
    std::string output(std::string_view text, const Document& document = Document::withVolume({})) {
        printed.clear();
        const Result<Outcome> outcome = run(text, document);
        return outcome ? printed.substr(0, printed.size() - 1) : outcome.error().message();
    }

    /// By file name, in place of those before.
    void install(const std::map<std::string, std::string>& files) {
        std::vector<Plugin> fresh;
        for (const auto& [name, text] : files) {
            writeText(folder / name, text);
            fresh.push_back(loadPlugin(folder / name, toolbox, host.print, Progress()));
        }
        plugins = installPlugins(toolbox, fresh, plugins);
    }

    Result<Document> apply(const Document& document, std::string name, Values arguments = {}) const {
        Progress progress;
        return runOperation(toolbox.operations, {std::move(name), {}, std::move(arguments)}, document,
                            progress)
            .map(&Outcome::document);
    }
};

} // namespace tuff::test
