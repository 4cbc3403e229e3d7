#pragma once

#include "ui/shell/plugins/printed_lines.hpp"
#include "ui/shell/window/settings.hpp"

#include <QDockWidget>
#include <QPlainTextEdit>

class QMainWindow;

namespace tuff {

/// What scripts have printed, and a field for Lua with a history, below the viewport.
class ConsoleDock : public QDockWidget {
public:
    enum class Tone { Plain, Muted, Problem };

    /// `run` gets what was typed, and returns whether it could begin.
    ConsoleDock(QMainWindow& window, Settings& settings, std::function<bool(const std::string&)> run);

    void add(std::string_view text, Tone tone);
    void add(const std::deque<PrintedLine>& lines);
    /// Shows it with the keyboard in its field, or hides it.
    void toggle();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& key);
    void submit();
    void recall(int direction);
    void fitInput();

    Settings& settings_;
    std::function<bool(const std::string&)> run_;
    QPlainTextEdit output_;
    QPlainTextEdit input_;
    /// How far back in the history the field is, and what it held before that.
    qsizetype recalled_ = 0;
    QString unsent_;
};

} // namespace tuff
