#pragma once

#include <QTest>

#include <memory>

// Each folder of tests is one program, and each NAME_test.cpp in it is a test case of that program.
namespace tuff::test {

using MakeTestCase = std::unique_ptr<QObject> (*)();

/// Registers a test case under the stem of its source file's name. Returns true, to initialise a static.
bool addTestCase(const char* sourceFile, MakeTestCase make);

/// Runs the test case that the application's first argument names, and hands the other arguments to Qt Test.
/// Returns the program's exit status.
int runTestCase();

} // namespace tuff::test

// NOLINTBEGIN(bugprone-macro-parentheses): `Class` is a type.
#define TUFF_TEST_CASE(Class)                                                                                \
    static const bool added##Class = ::tuff::test::addTestCase(                                              \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
// NOLINTEND(bugprone-macro-parentheses)
