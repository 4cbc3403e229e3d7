#include "ui/render/gl.hpp"

// glad, above, must come before Qt's OpenGL headers.
#include "engine/core/version.hpp"
#include "engine/platform/crash_report.hpp"
#include "engine/platform/private_files.hpp"
#include "ui/shell/dialogs/crash_dialog.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>
#include <cxxabi.h>

#include <cstdlib>

namespace tuff {
namespace {

constexpr std::size_t longestReport = 1 << 16;

Path crashFile() {
    return stateFolder() / "crash.txt";
}

/// "/opt/tuff/bin/tuff(_ZN4tuff3runEv+0x1d)[0x55d0]" becomes "tuff: tuff::run() +0x1d".
std::string readableFrame(const std::string& line) {
    static const QRegularExpression frame(R"(^(?:.*/)?([^/]*)\((\w*)([-+]\w+)\) ?(?:\[\w+\])?$)");
    const QRegularExpressionMatch parts = frame.match(toQt(line));
    if (!parts.hasMatch()) {
        return line.starts_with('/') ? line.substr(line.rfind('/') + 1) : line;
    }
    const std::string symbol = parts.captured(2).toStdString();
    const std::unique_ptr<char, void (*)(void*)> name(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
        std::free);
    return fmt::format("  {}: {}{}{}", parts.captured(1).toStdString(), name ? name.get() : symbol,
                       symbol.empty() ? "" : " ", parts.captured(3).toStdString());
}

} // namespace

void watchForCrashes() {
    if (isAbsolute(stateFolder()) && makePrivateFolder(stateFolder())) {
        recordCrashesIn(crashFile(),
                        fmt::format("Tuff {}\nSystem: {} on {}, with Qt {} and {}\nDriver: {}\n", version(),
                                    QSysInfo::prettyProductName().toStdString(),
                                    QSysInfo::currentCpuArchitecture().toStdString(), qVersion(),
                                    QGuiApplication::platformName().toStdString(), graphicsDriver().name));
    }
}

std::optional<std::string> takeCrashReport() {
    const Bytes written = isAbsolute(stateFolder()) ? readFileStart(crashFile(), longestReport) : Bytes();
    if (written.empty()) {
        return std::nullopt;
    }
    removeEntry(crashFile());
    std::string report;
    for (const std::string_view line : splitText(textOf(written), "\n")) {
        report += readableFrame(cleanText(line)) + '\n';
    }
    return report;
}

void showCrashReport(QWidget& window, const std::string& report) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Tuff has crashed");
    auto* label =
        new QLabel("Tuff crashed the last time that it ran. This report helps to find the cause, so please "
                   "copy it into a bug report. It holds nothing of your work, and Tuff sends it nowhere.");
    label->setWordWrap(true);
    auto* text = new QPlainTextEdit(toQt(report));
    text->setReadOnly(true);
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton("Copy Report", QDialogButtonBox::ActionRole);
    QObject::connect(copy, &QPushButton::clicked, [=] {
        QGuiApplication::clipboard()->setText(text->toPlainText());
        copy->setText("Copied");
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{label, text, buttons}) {
        layout->addWidget(part);
    }
    dialog->resize(720, 440);
    dialog->show();
}

} // namespace tuff
