#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <string_view>

namespace zoneplate {

/// Stands for the built-in scene wherever the path of a cloud is expected.
inline constexpr std::string_view kSampleSceneName = ":sample";

/// A coloured model with depth to focus through: y up, z toward the viewer.
PointCloud sampleScene();

} // namespace zoneplate
