#include "tuff/core/version.hpp"
#include "tuff/shell/application.hpp"
#include "tuff/shell/dialogs.hpp"
#include "tuff/shell/qt_text.hpp"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    tuff::prepareQt();
    const QApplication qt(argc, argv);
    QApplication::setApplicationVersion(tuff::toQt(tuff::version()));

    QCommandLineParser parser;
    parser.setApplicationDescription("A voxel editor.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "Files to open, each in its own window.", "[FILE...]");
    parser.process(qt);

    tuff::Application application;
    if (const tuff::Status graphics = tuff::checkOpenGl(); !graphics) {
        fmt::print(stderr, "tuff: {}\n", graphics.error().message());
        tuff::showError(nullptr, "Tuff cannot start", graphics.error());
        return 1;
    }
    for (const QString& file : parser.positionalArguments()) {
        application.newWindow().files().open(tuff::toPath(file));
    }
    if (parser.positionalArguments().empty()) {
        application.newWindow().files().showStartScreen();
    }
    tuff::Application::windows().back()->offerRecovery();
    return QApplication::exec();
}
