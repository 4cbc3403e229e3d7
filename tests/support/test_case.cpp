#include "tests/support/test_case.hpp"

#include <QCoreApplication>
#include <QFileInfo>
#include <QMap>

namespace tuff::test {
namespace {

QMap<QString, MakeTestCase>& testCases() {
    static QMap<QString, MakeTestCase> cases;
    return cases;
}

} // namespace

bool addTestCase(const char* sourceFile, MakeTestCase make) {
    testCases().insert(QFileInfo(sourceFile).baseName(), make);
    return true;
}

int runTestCase() {
    QStringList arguments = QCoreApplication::arguments();
    const MakeTestCase make = arguments.size() > 1 ? testCases().value(arguments.takeAt(1)) : nullptr;
    if (!make) {
        qCritical("Name one of these first: %s", qPrintable(testCases().keys().join(' ')));
        return 2;
    }
    return QTest::qExec(make().get(), arguments);
}

} // namespace tuff::test
