#include "engine/core/version.hpp"
#include "engine/platform/process.hpp"
#include "ui/shell/dialogs/crash_dialog.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/application.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QApplication>
#include <QCommandLineParser>

namespace {

constexpr std::string_view help = R"(Usage: tuff [FILE...]

A voxel editor. Each file opens in a window of its own, and F1 there opens the manual.

Options:
  -h, --help                  Say what it takes
  -v, --version               Print the version

tuff-cli does the same work in scripts, and needs no display.
)";

/// Qt ends a program that has no display, so these come before it starts. Returns the exit status if that is
/// all.
std::optional<int> answerWithoutWindow(const std::vector<std::string>& arguments) {
    bool ownPlatform = qEnvironmentVariableIsSet("QT_QPA_PLATFORM");
    for (const std::string_view word : arguments) {
        if (word == "--") {
            break;
        }
        if (word == "-h" || word == "--help" || word == "-v" || word == "--version") {
            tuff::writeTo(tuff::Stream::Output, word.find('h') == std::string::npos
                                                    ? fmt::format("tuff {}\n", tuff::version())
                                                    : std::string(help));
            return 0;
        }
        ownPlatform = ownPlatform || word.ends_with("-platform") || word.ends_with("-display");
    }
    if (!ownPlatform && !tuff::hasDisplay()) {
        tuff::writeTo(tuff::Stream::Error,
                      "tuff: there is no display to open a window on; tuff-cli needs none\n");
        return 1;
    }
    return std::nullopt;
}

} // namespace

int main(int argc, char** argv) {
    if (const std::optional<int> exitStatus = answerWithoutWindow(tuff::programArguments(argc, argv))) {
        return *exitStatus;
    }
    tuff::prepareQt();
    const QApplication qt(argc, argv);
    QCommandLineParser parser;
    if (!parser.parse(QApplication::arguments())) {
        tuff::writeTo(tuff::Stream::Error, fmt::format("tuff: there is no option \"{}\"; see tuff --help\n",
                                                       parser.unknownOptionNames().value(0).toStdString()));
        return 2;
    }

    const std::optional<std::string> lastCrash = tuff::takeCrashReport();
    tuff::watchForCrashes();
    tuff::Application application;
    if (const tuff::Status graphics = tuff::checkOpenGl(); !graphics) {
        tuff::writeTo(tuff::Stream::Error, fmt::format("tuff: {}\n", graphics.error().message()));
        tuff::showError(nullptr, "Tuff cannot start", graphics.error());
        return 1;
    }
    // The driver is known now.
    tuff::watchForCrashes();
    for (const QString& file : parser.positionalArguments()) {
        application.newWindow().files().open(tuff::toPath(file));
    }
    if (parser.positionalArguments().empty()) {
        application.newWindow().files().showStartScreen();
    }
    if (lastCrash) {
        tuff::showCrashReport(*tuff::Application::windows().back(), *lastCrash);
    }
    tuff::Application::windows().back()->offerRecovery();
    return QApplication::exec();
}
