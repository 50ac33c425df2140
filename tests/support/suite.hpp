#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace zoneplate::test {

using SuiteFactory = std::function<std::unique_ptr<QObject>()>;

bool registerSuite(const char* name, SuiteFactory factory);

/// Runs the suite named by the first argument, passing the rest on to Qt Test; with no arguments, runs them all.
int runSuites(int argc, char** argv);

} // namespace zoneplate::test

/// Makes a Qt Test class runnable as `<program> <name>`, where its file is `<name>_test.cpp`.
#define ZONEPLATE_SUITE(name, Class)                                                                                   \
    static const bool kRegistered##Class =                                                                             \
        zoneplate::test::registerSuite(#name, [] { return std::make_unique<Class>(); });
