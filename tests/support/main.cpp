#include "tests/support/test_case.hpp"

#include <QCoreApplication>

#include <clocale>

int main(int argc, char** argv) {
    const QCoreApplication qt(argc, argv);
    // Qt has just adopted the user's locale, which tuff-cli never does.
    std::setlocale(LC_ALL, "C");
    return tuff::test::runTestCase();
}
