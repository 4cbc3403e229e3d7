#include "ui/shell/plugins/console_dock.hpp"

#include "engine/script/script.hpp"
#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QMainWindow>
#include <QScreen>
#include <QScrollBar>
#include <QToolButton>

namespace tuff {

ConsoleDock::ConsoleDock(QMainWindow& window, Settings& settings, std::function<bool(const std::string&)> run)
    : QDockWidget(&window), settings_(settings), run_(std::move(run)) {
    setObjectName("console");
    setFeatures(QDockWidget::NoDockWidgetFeatures);
    toggleViewAction()->setVisible(false);

    auto* bar = new QWidget();
    bar->setObjectName("consoleBar");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 3, 6, 3);
    row->addWidget(new QLabel("Console"), 1);
    const auto addButton = [&](const char* label, const std::function<void()>& press) {
        auto* button = new QToolButton();
        button->setText(label);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, press);
        row->addWidget(button);
    };
    addButton("Clear", [this] { output_.clear(); });
    addButton("Close", [this] { toggle(); });
    setTitleBarWidget(bar);

    auto* body = new QWidget();
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    column->setSpacing(0);
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(theme::fontSize);
    for (QPlainTextEdit* field : {&output_, &input_}) {
        field->setFont(font);
        field->setFrameShape(QFrame::NoFrame);
        field->setTabStopDistance(4 * QFontMetricsF(font).horizontalAdvance(' '));
        column->addWidget(field);
    }
    output_.setObjectName("consoleOutput");
    output_.setReadOnly(true);
    output_.setMaximumBlockCount(PrintedLines::mostLines);
    input_.setObjectName("consoleInput");
    input_.setPlaceholderText(
        "Lua, such as document:layer():count()     Enter runs it, and Up brings back earlier lines");
    input_.installEventFilter(this);
    connect(&input_, &QPlainTextEdit::blockCountChanged, this, [this] { fitInput(); });
    fitInput();
    setWidget(body);
    window.addDockWidget(Qt::BottomDockWidgetArea, this);
    window.resizeDocks({this}, {std::clamp(window.screen()->availableSize().height() / 6, 130, 220)},
                       Qt::Vertical);
    hide();
}

void ConsoleDock::fitInput() {
    input_.setFixedHeight(std::min(input_.blockCount(), 6) * input_.fontMetrics().lineSpacing() + 16);
}

void ConsoleDock::add(std::string_view text, Tone tone) {
    const Rgb colour = std::array{theme::text, theme::mutedText, theme::problem}[static_cast<int>(tone)];
    QTextCharFormat format;
    format.setForeground(QColor(colour.r, colour.g, colour.b));
    QTextCursor end(output_.document());
    end.movePosition(QTextCursor::End);
    end.insertText((output_.document()->isEmpty() ? "" : "\n") + toQt(text), format);
    output_.verticalScrollBar()->setValue(output_.verticalScrollBar()->maximum());
}

void ConsoleDock::add(const std::deque<PrintedLine>& lines) {
    // A run of lines goes in at once, as laying out each would take long.
    for (auto first = lines.begin(); first != lines.end();) {
        const ScriptLine kind = first->kind;
        std::vector<std::string> run;
        for (; first != lines.end() && first->kind == kind; ++first) {
            run.push_back(first->text);
        }
        add(joinText(run, "\n"), std::array{Tone::Plain, Tone::Problem, Tone::Muted}[static_cast<int>(kind)]);
    }
}

void ConsoleDock::toggle() {
    setVisible(!isVisible());
    (isVisible() ? &input_ : dynamic_cast<QMainWindow*>(parentWidget())->centralWidget())->setFocus();
}

bool ConsoleDock::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key && event->type() == QEvent::ShortcutOverride && input_.document()->isEmpty() &&
        (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
        // With nothing typed, these are meant for the document.
        event->ignore();
        return true;
    }
    return (key && event->type() == QEvent::KeyPress && takeKey(*key)) ||
           QDockWidget::eventFilter(watched, event);
}

bool ConsoleDock::takeKey(const QKeyEvent& key) {
    const int line = input_.textCursor().blockNumber();
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
        const bool goesOn = key.modifiers().testFlag(Qt::ShiftModifier) ||
                            ScriptConsole::isUnfinished(input_.toPlainText().toStdString());
        goesOn ? input_.textCursor().insertBlock() : submit();
    } else if (key.key() == Qt::Key_Up && line == 0) {
        recall(1);
    } else if (key.key() == Qt::Key_Down && line == input_.blockCount() - 1) {
        recall(-1);
    } else {
        return false;
    }
    return true;
}

void ConsoleDock::submit() {
    const QString text = input_.toPlainText().trimmed();
    if (text.isEmpty()) {
        return;
    }
    add(("> " + QString(text).replace("\n", "\n  ")).toStdString(), Tone::Muted);
    if (run_(text.toStdString())) {
        settings_.addConsoleLine(text);
        input_.clear();
        recalled_ = 0;
    }
}

void ConsoleDock::recall(int direction) {
    const QStringList history = settings_.consoleLines();
    unsent_ = recalled_ == 0 ? input_.toPlainText() : unsent_;
    recalled_ = std::clamp<qsizetype>(recalled_ + direction, 0, history.size());
    input_.setPlainText(recalled_ == 0 ? unsent_ : history[recalled_ - 1]);
    input_.moveCursor(QTextCursor::End);
}

} // namespace tuff
