#include "app/cli/terminal.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/process.hpp"

#include <algorithm>

namespace tuff::cli {
namespace {

Progress commandProgress;

void printError(const std::string& text) {
    writeTo(Stream::Error, text);
}

std::string barOf(const Progress& progress) {
    constexpr int width = 30;
    const double fraction = progress.fraction();
    if (fraction < 0) {
        return fmt::format("{}...", progress.stage());
    }
    return fmt::format("{:<16}[{:<{}}] {:3.0f}% {}", progress.stage(),
                       std::string(static_cast<std::size_t>(fraction * width), '#'), width, fraction * 100,
                       describeTimeLeft(progress.secondsLeft()));
}

} // namespace

Terminal::Terminal(bool quiet) : quiet_(quiet) {
    onTerminationSignal([] { commandProgress.cancel(); });
    surviveFileSizeLimit();
    if (!quiet && standardErrorIsTerminal()) {
        drawer_ = std::jthread([this](const std::stop_token& stop) { drawUntilStopped(stop); });
    }
}

Terminal::~Terminal() = default;

Progress& Terminal::progress() {
    return commandProgress;
}

void Terminal::warn(const std::string& file, const Warnings& warnings) {
    tell("warning", file, warnings);
}

void Terminal::note(const std::string& file, const Warnings& notes) {
    tell("note", file, notes);
}

void Terminal::tell(const char* kind, const std::string& file, const Warnings& lines) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& line : quiet_ ? Warnings() : lines) {
        eraseBar();
        printError(fmt::format("tuff-cli: {}: {}: {}\n", kind, cleanText(file), worded(line, flagOf)));
    }
}

void Terminal::complain(const Error& error) {
    const std::scoped_lock lock(mutex_);
    eraseBar();
    report(error);
}

void Terminal::printAside(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    eraseBar();
    printError(fmt::format("{}\n", text));
}

Status Terminal::printResult(std::string_view text) {
    drawer_ = {};
    return printLine(text);
}

Status Terminal::printLine(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    eraseBar();
    if (!writeTo(Stream::Output, text)) {
        return fail("standard output cannot be written");
    }
    return {};
}

void Terminal::drawUntilStopped(const std::stop_token& stop) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (
        !timer.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); })) {
        printError("\r" + barOf(commandProgress) + "\x1b[K");
        barShown_ = true;
    }
    eraseBar();
}

void Terminal::eraseBar() {
    if (std::exchange(barShown_, false)) {
        printError("\r\x1b[K");
    }
}

std::string flagOf(std::string_view parameter) {
    std::string flag = "--" + std::string(parameter);
    std::ranges::replace(flag, '_', '-');
    return flag;
}

int report(const Error& error) {
    printError(fmt::format("tuff-cli: {}\n", cleanText(error.message(flagOf))));
    return error.kind == Error::Kind::Usage ? 2 : 1;
}

} // namespace tuff::cli
