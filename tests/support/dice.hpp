#pragma once

#include <QtGlobal>

#include <cmath>
#include <cstdint>
#include <random>

namespace zoneplate::test {

/// How many cases a seeded test draws: ZONEPLATE_TEST_CASES, or else `usual`.
inline int caseCount(int usual) {
    const int asked = qEnvironmentVariableIntValue("ZONEPLATE_TEST_CASES");
    return asked > 0 ? asked : usual;
}

/// The seed of a test's first case: ZONEPLATE_TEST_SEED, or else 0. Each further case has the next.
inline int firstSeed() {
    return qEnvironmentVariableIntValue("ZONEPLATE_TEST_SEED");
}

/// Seeded draws.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
    /// Every factor of two is as likely as another.
    double scaleBetween(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }

    template <class Value>
    Value pick(std::initializer_list<Value> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::mt19937_64 random_;
};

} // namespace zoneplate::test
