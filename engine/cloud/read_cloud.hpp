#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/control.hpp"

#include <filesystem>

namespace zoneplate {

/// Throws FileError, naming the file, the place and the cause, unless the file is whole and has a finite point.
PointCloud readCloud(const std::filesystem::path& file, const Control& control = {});

} // namespace zoneplate
