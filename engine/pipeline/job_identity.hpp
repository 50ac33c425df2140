#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/parameters.hpp"
#include "zoneplate/pipeline/workers.hpp"

// Private. What a hologram depends on, as lines that are fit for a message, to tell whether two runs or ranks make
// the same one.
namespace zoneplate {

/// The parameters apart from the machine's, the program's version and the calibration files.
std::string identityOf(const Parameters& parameters);
std::string identityOf(const PointCloud& cloud);

/// The first line in which two identities differ, from each.
std::pair<std::string, std::string> firstDifference(std::string_view one, std::string_view other);

/// Every rank calls it. Throws on those whose identity is not the leader's.
void checkSameJob(Workers& workers, const std::string& identity, const Control& control);

} // namespace zoneplate
