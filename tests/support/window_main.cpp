#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QApplication>

int main(int argc, char** argv) {
    tuff::prepareQt();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication qt(argc, argv);
    tuff::test::WindowRig::composites = false;
    return tuff::checkOpenGl() ? tuff::test::runTestCase() : 1;
}
