#include "engine/core/version.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/shell/dialogs/crash_dialog.hpp"

#include <QClipboard>
#include <QDialog>

#include <cstdlib>

using namespace tuff;
using namespace tuff::test;

/// Runs itself as the program that crashes.
class CrashReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void victim() {
        if (!qEnvironmentVariableIsSet("TUFF_CRASH")) {
            return;
        }
        watchForCrashes();
        std::abort();
    }

    static void theNextStartOffersAReport() {
        WindowRig editor;
        QVERIFY(!takeCrashReport());
        setVariable("TUFF_CRASH", "1");
        const Run crashed = run(QCoreApplication::applicationFilePath().toStdString(),
                                {"crash_report_test", "victim", "-nocrashhandler"});
        qunsetenv("TUFF_CRASH");
        QVERIFY(crashed.status != 0);

        const QString report = QString::fromStdString(takeCrashReport().value_or(""));
        QVERIFY(report.startsWith(QString::fromStdString(fmt::format("Tuff {}\n", version()))));
        QVERIFY(report.contains(QString::fromStdString(graphicsDriver().name)) &&
                report.contains("OpenGL 3"));
        QVERIFY2(report.contains("Cause: abort") && report.count("shell_tests") > 2, qPrintable(report));
        QVERIFY(!report.contains(QCoreApplication::applicationDirPath()) && !takeCrashReport());

        showCrashReport(editor.window(), report.toStdString());
        pressLater(*editor.window().findChild<QDialog*>(), "Copy Report");
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), report);
    }
};

TUFF_TEST_CASE(CrashReportTest)
#include "crash_report_test.moc"
