#pragma once

#include "engine/core/progress.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tuff::cli {

/// Standard error: warnings, errors and, on a terminal, a progress bar. While it lives, Ctrl+C cancels.
class Terminal {
public:
    explicit Terminal(bool quiet);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    static Progress& progress();
    bool quiet() const { return quiet_; }

    void warn(const std::string& file, const Warnings& warnings);
    /// For what an operation says of its own success.
    void note(const std::string& file, const Warnings& notes);
    /// For an error that does not end the command.
    void complain(const Error& error);
    /// Writes lines to standard error.
    void printAside(std::string_view text);
    /// Writes to standard output while the work goes on.
    Status printLine(std::string_view text);
    /// Ends the bar and writes a command's result to standard output.
    Status printResult(std::string_view text);

private:
    void tell(const char* kind, const std::string& file, const Warnings& lines);
    void drawUntilStopped(const std::stop_token& stop);
    void eraseBar();

    bool quiet_;
    bool barShown_ = false;
    std::mutex mutex_;
    std::jthread drawer_;
};

/// "--tile-size" for the parameter tile_size.
std::string flagOf(std::string_view parameter);

/// Prints an error, and returns the exit status that goes with it.
int report(const Error& error);

} // namespace tuff::cli
