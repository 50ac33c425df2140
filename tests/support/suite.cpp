#include "support/suite.hpp"

#include <QTest>

#include <map>
#include <string>

namespace zoneplate::test {
namespace {

std::map<std::string, SuiteFactory>& suites() {
    static std::map<std::string, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const char* name, SuiteFactory factory) {
    return suites().emplace(name, std::move(factory)).second;
}

int runSuites(int argc, char** argv) {
    if (argc < 2) {
        int failures = 0;
        for (const auto& [name, make] : suites()) {
            failures += QTest::qExec(make().get(), 1, argv);
        }
        return failures == 0 ? 0 : 1;
    }
    const auto suite = suites().find(argv[1]);
    if (suite == suites().end()) {
        qCritical("There is no suite named %s.", argv[1]);
        return 2;
    }
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}

} // namespace zoneplate::test
