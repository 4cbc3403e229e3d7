#include "ui/shell/plugins/scripting.hpp"

#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/worker_questions.hpp"

#include <QMainWindow>

namespace tuff {

Scripting::Scripting(const SideFileHost& host, QMainWindow& window, const Toolbox& toolbox,
                     Settings& settings, const Wake& wake)
    : host_(host), toolbox_(toolbox), print_(lines_.printer(wake)), lua_(toolbox, scriptHost()),
      dock_(window, settings, [this](const std::string& text) {
          return run(lua_.callOf(text, host_.editor.document().activeLayer()));
      }) {}

ScriptHost Scripting::scriptHost() {
    const auto ask = [host = host_](Access access, const std::string& suggestion, Progress& progress) {
        const std::function<std::optional<Path>()> choose = [=] {
            const Path start = host.files.folder() / suggestion;
            return access == Access::Read ? askFileToOpen(&host.window, "The Script Wants to Read a File",
                                                          host.files.folder(), {})
                                          : askFileToWrite(&host.window, "The Script Wants to Write a File",
                                                           suggestion.empty() ? start / "" : start);
        };
        std::optional<Path> chosen = askFromWorker(host.window, progress, choose).value_or(std::nullopt);
        progress.start("Running the script");
        return chosen;
    };
    return {.print = print_, .askForFile = ask};
}

void Scripting::addCommands() {
    Commands& commands = host_.editor.workspace.commands;
    commands.add({"script.run", "Run Script…", {}, [this] {
                      if (const std::optional<Path> path = askFileToOpen(
                              &host_.window, "Run Script",
                              lastScript_.empty() ? host_.files.folder() : lastScript_.parent_path(),
                              {{"Lua scripts", {".lua"}}})) {
                          runFile(*path);
                      }
                  }});
    commands.add({"script.again",
                  "Run Script Again",
                  {"F5"},
                  [this] { runFile(lastScript_); },
                  {{[this] { return !lastScript_.empty(); }, "No script has been run yet"}}});
    commands.add({"script.console",
                  "Console",
                  {"F4"},
                  [this] { dock_.toggle(); },
                  {},
                  [this] { return dock_.isVisible(); }});
}

void Scripting::runFile(const Path& path) {
    lastScript_ = path;
    dock_.add("Running " + cleanText(utf8Of(path)), ConsoleDock::Tone::Muted);
    run(scriptCall(toolbox_, scriptHost(), path, {}, host_.editor.document().activeLayer()));
}

bool Scripting::run(OperationCall call) {
    if (const Status free = host_.editor.document().store.checkUnclaimed({}); !free) {
        dock_.add(capitalised(free.error().text()), ConsoleDock::Tone::Problem);
        host_.editor.workspace.messages.report(free.error());
        return false;
    }
    Operation told = *call.own;
    told.run = [inner = told.run, print = print_](OperationContext& context, const Values& arguments) {
        Status status = inner(context, arguments);
        for (const std::string& problem : status ? context.warnings : Warnings{status.error().message()}) {
            print(ScriptLine::Problem, status ? "warning: " + worded(problem) : problem);
        }
        return status;
    };
    call.own = std::make_shared<const Operation>(std::move(told));
    host_.editor.workspace.run(std::move(call));
    return true;
}

void Scripting::showPrinted() {
    if (const std::deque<PrintedLine> lines = lines_.take(); !lines.empty()) {
        dock_.add(lines);
        dock_.show();
    }
}

} // namespace tuff
