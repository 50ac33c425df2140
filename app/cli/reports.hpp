#pragma once

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/pipeline/files.hpp"

#include <string>

// What the commands print on standard output, as text or as JSON.
namespace zoneplate::cli {

struct Timing {
    std::vector<double> milliseconds; ///< Of each run, in ascending order.
    Device device;
    std::size_t points = 0;
    Report report;
    std::vector<double> encodingMilliseconds; ///< Likewise; empty unless an encoding was asked for.
    std::vector<Quality> quality;
    std::string panel; ///< See panelKind().
};

std::string cloudReport(const PointCloud& cloud, const CloudOrigin& origin, bool json);
/// Where parameters were guessed, the file is from elsewhere, and only what it states is listed.
std::string settingsReport(const Project& project, const std::vector<std::string>& guessed, bool json);
std::string devicesReport(bool json);
std::string displaysReport(bool json);
std::string timingReport(const Timing& timing, bool json);

// These go to standard error.

/// A line for each frame; none where there is only one power, and so no ratio.
std::vector<std::string> powerNotices(const std::vector<std::vector<double>>& powers, const Parameters& parameters);
std::vector<std::string> irisNotices(const Parameters& parameters);
std::vector<std::string> qualityNotices(const std::vector<Quality>& quality, const Parameters& parameters);

} // namespace zoneplate::cli
