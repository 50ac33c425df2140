#pragma once

#include "zoneplate/core/control.hpp"

#include <vector>

// Times are milliseconds.
namespace zoneplate::bench {

using Run = std::function<void()>;

double timeOnce(const Run& run);

/// Repeats for so long, and at least so often. The times are in ascending order.
std::vector<double> timeRepeatedly(const Run& run, double milliseconds, std::size_t fewestRuns, const Control& control);

double medianOf(const std::vector<double>& sorted);

/// The median after one run to warm up. Long runs are repeated less, and one of several seconds stands by itself.
double warmTime(const Run& run, double milliseconds, const Control& control);

} // namespace zoneplate::bench
