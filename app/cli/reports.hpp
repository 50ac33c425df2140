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
/// Where parameters were guessed, the file is from elsewhere, and only what it states is listed.
std::string settingsReport(const Project& project, const std::vector<std::string>& guessed, bool json);
std::string devicesReport(bool json);
std::string timingReport(const Timing& timing, bool json);

} // namespace zoneplate::cli
