#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/control.hpp"

#include <filesystem>

namespace zoneplate {

inline constexpr std::size_t kMostPoints = 2'000'000'000;

/// Reads a cloud in any known format, recognised by its content; kSampleSceneName gives the sample scene.
/// Throws FileError, naming the file, the place and the cause, unless the file is whole and has a finite point.
PointCloud readCloud(const std::filesystem::path& file, const Control& control = {});

} // namespace zoneplate
