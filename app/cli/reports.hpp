#pragma once

#include "zoneplate/pipeline/files.hpp"

#include <string>

// What the commands print on standard output, as text or as JSON.
namespace zoneplate::cli {

struct Timing {
    std::vector<double> milliseconds; ///< Of each run, in ascending order.
    Device device;
    std::size_t points = 0;
    Report report;
};

std::string cloudReport(const PointCloud& cloud, bool json);
/// Leaves out the `unknown` parameters.
std::string settingsReport(const Project& project, const std::vector<std::string>& unknown, bool json);
std::string devicesReport(bool json);
std::string timingReport(const Timing& timing, bool json);

} // namespace zoneplate::cli
