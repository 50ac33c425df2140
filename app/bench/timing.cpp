#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>

namespace zoneplate::bench {

double timeOnce(const Run& run) {
    const auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> timeRepeatedly(const Run& run, double milliseconds, std::size_t fewestRuns,
                                   const Control& control) {
    std::vector<double> times;
    for (double spent = 0; spent < milliseconds || times.size() < fewestRuns; spent += times.back()) {
        control.advance(
            std::min(spent / milliseconds, static_cast<double>(times.size()) / static_cast<double>(fewestRuns)));
        times.push_back(timeOnce(run));
    }
    std::ranges::sort(times);
    return times;
}

double medianOf(const std::vector<double>& sorted) {
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

double warmTime(const Run& run, double milliseconds, const Control& control) {
    const double first = timeOnce(run);
    return first > 5000 ? first : medianOf(timeRepeatedly(run, milliseconds, first > 400 ? 1 : 3, {control.stop}));
}

} // namespace zoneplate::bench
