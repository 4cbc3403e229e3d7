#include "tests/support/test_case.hpp"
#include "ui/shell/window/application.hpp"

#include <QApplication>

int main(int argc, char** argv) {
    tuff::prepareQt();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication qt(argc, argv);
    return tuff::checkOpenGl() ? tuff::test::runTestCase() : 1;
}
